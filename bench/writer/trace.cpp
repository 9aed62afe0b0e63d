/* trace.cpp - what trace costs, off and on. */
#include "bench/writer/writer.h"

namespace
{
/* One function for both, so that only the metrics differ and not the code. */
auto adding_to(const Handles<perfdata_counter> &counters)
{
	return [handles = counters.data()](size_t metric) { perfdata_inc(handles[metric]); };
}

auto timing(const Handles<perfdata_timer> &timers)
{
	return [handles = timers.data()](size_t metric) {
		perfdata_stop(perfdata_start(handles[metric]));
	};
}
} // namespace

void bench_trace()
{
	static auto never = make_counters("never");
	static auto once = make_counters("trace.once");
	static auto traced = make_counters("trace.on");
	static auto never_timers = make_timers("never_timer");
	static auto once_timers = make_timers("trace.once_timer");
	static auto traced_timers = make_timers("trace.on_timer");
	static auto events = make_handles("trace.on_event", [](const char *name) {
		return perfdata_event_new(
			(name + std::string("{size,used,free,cached,flags}")).c_str(), nullptr);
	});

	perfdata_trace("trace.*", true);
	update_in_turn(adding_to(once), metric_count);
	update_in_turn(timing(once_timers), metric_count);
	perfdata_trace("trace.once*", false);

	bench_heading("Trace that is off: there is no test for it, so this is after it was on");
	Entrant plain("perfdata_inc, never traced", adding_to(never));
	Entrant off("perfdata_inc, traced and then not", adding_to(once));

	race(2000000, plain, off);
	bench_at_most("a counter, against one never traced", bench_ratio(&off, &plain), 1.05, 0);

	Entrant plain_timer("start + stop, never traced", timing(never_timers));
	Entrant off_timer("start + stop, traced and then not", timing(once_timers));
	Entrant on_timer("start + stop, traced", timing(traced_timers));
	Entrant clock("two bare clock reads", [](size_t) {
		read_bare_clock();
		read_bare_clock();
	});
	Entrant on("perfdata_inc, traced", adding_to(traced));
	Entrant emit("PERFDATA_EMIT with five fields",
		     [](size_t metric) { PERFDATA_EMIT(events[metric], 1, 2, 3, 4, metric); });

	bench_heading("Trace");
	race(100000, plain_timer, off_timer, on_timer, clock, on, emit);
	bench_at_most("a timer with trace off, against one never traced",
		      bench_ratio(&off_timer, &plain_timer), 1.05, 0);
	bench_at_most("a counter's event against two clock reads", bench_ratio(&on, &clock), 1, 0);
	bench_at_most("a custom event against two clock reads", bench_ratio(&emit, &clock), 1, 0);
	bench_at_most("what a span's event adds, against two clock reads",
		      bench_ratio(&on_timer, &clock) - bench_ratio(&plain_timer, &clock), 1, 0);
	perfdata_trace("trace.*", false);
}
