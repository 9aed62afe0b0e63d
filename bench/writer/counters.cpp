/* counters.cpp - adding one to a counter. */
#include "bench/writer/writer.h"

#include <pcp/pmapi.h>

#include <pcp/mmv_stats.h>
#include <prometheus/counter.h>
#include <prometheus/registry.h>

namespace
{
thread_local Handles<uint64_t> plain_cells;

struct {
	Handles<size_t> plain;
	Handles<perfdata_counter> ours;
	Handles<pmAtomValue *> mmv;
	void *mmv_base;
	Handles<prometheus::Counter *> prometheus;
} handles;
} // namespace

void bench_counters(const Mmv &mmv)
{
	prometheus::Registry registry;

	handles.ours = make_counters("counter");
	handles.mmv_base = mmv.base;
	handles.prometheus = make_handles("counter", [&](const char *name) {
		return &prometheus::BuildCounter().Name(name).Register(registry).Add({});
	});
	for (size_t metric = 0; metric < metric_count; metric++) {
		handles.plain[metric] = metric;
		handles.mmv[metric] = static_cast<pmAtomValue *>(mmv.counters[metric]);
	}

	auto add_plain = [](size_t metric) { plain_cells[handles.plain[metric]]++; };
	auto add_ours = [](size_t metric) { perfdata_inc(handles.ours[metric]); };
	auto add_mmv = [](size_t metric) { mmv_inc(handles.mmv_base, handles.mmv[metric]); };
	auto add_prometheus = [](size_t metric) { handles.prometheus[metric]->Increment(); };
	auto count_ours = sum_of(handles.ours, perfdata_counter_get);
	auto count_mmv = sum_of(handles.mmv, [](pmAtomValue *value) { return value->ull; });
	auto count_prometheus = sum_of(
		handles.prometheus, [](prometheus::Counter *counter) { return counter->Value(); });

	for (unsigned threads = 1; threads <= 2; threads++) {
		bench_heading(threads == 1 ? "Counters, one thread"
					   : "Counters, two threads on the same");

		Entrant fixed(
			"plain add to thread-local memory, at a fixed address",
			[](size_t metric) { plain_cells[metric]++; }, nullptr, threads);
		Entrant plain("plain add to thread-local memory, by a handle", add_plain, nullptr,
			      threads);
		Entrant ours("perfdata_inc", add_ours, count_ours, threads);
		Entrant theirs("MMV mmv_inc", add_mmv, count_mmv, threads);
		Entrant prometheus("prometheus-cpp Counter::Increment", add_prometheus,
				   count_prometheus, threads);

		race(threads == 1 ? 1000000 : 400000, fixed, plain, ours, theirs, prometheus);
		bench_at_most("perfdata_inc against a plain add", bench_ratio(&ours, &plain), 3,
			      1.5);
		bench_figure("... against one at a fixed address", bench_ratio(&ours, &fixed), "x");
		bench_at_least("times faster than MMV", bench_ratio(&theirs, &ours), 4, 0);
		bench_at_least("times faster than prometheus-cpp", bench_ratio(&prometheus, &ours),
			       7, 0);
	}
	bench_heading("Counters: the cost of sharing");
	race_sharing(1000000, std::array{ handles.ours, make_counters("apart") },
		     [](perfdata_counter counter) { perfdata_inc(counter); });
}
