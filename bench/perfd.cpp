/* perfd.cpp - what perfd costs with 100 programs of 1,000 series, and with a tenth of that.
 *
 * An argument sets the seconds for which it is watched. */
#include "bench/perfd/fleet.h"

#include <prometheus/counter.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <cstdlib>
#include <string>
#include <unistd.h>

namespace
{

constexpr int programs = 100;
constexpr int series = programs * METRICS_PER_PROGRAM * SERIES_PER_METRIC;
constexpr unsigned scrape_every_seconds = 15;
constexpr double mebibyte = 1 << 20;

using families = std::vector<prometheus::MetricFamily>;

/* The same names and labels as perfd serves. Collecting them is not timed. */
families collect_peer()
{
	prometheus::Registry registry;

	for (int metric = 0; metric < METRICS_PER_PROGRAM; metric++) {
		auto &family = prometheus::BuildCounter()
				       .Name("service_requests" + std::to_string(metric) + "_total")
				       .Help("Requests served")
				       .Register(registry);

		for (int i = 0; i < programs * SERIES_PER_METRIC; i++)
			family.Add({ { "route", std::to_string(i % SERIES_PER_METRIC) },
				     { "region", "worker" },
				     { "region_instance", std::to_string(i / SERIES_PER_METRIC) },
				     { "user", "root" } })
				.Increment(3000 + i % 1000);
	}
	return registry.Collect();
}

double serialise_peer(void *collected, uint64_t)
{
	if (prometheus::TextSerializer().Serialize(*static_cast<families *>(collected)).empty())
		bench_fail("prometheus-cpp wrote nothing");
	return 0;
}

/* After a new sample, since scrapes of the same one share a page. */
double scrape(void *watched, uint64_t)
{
	usleep(1100000);

	double start = bench_now_ns();

	fleet_scrape(static_cast<fleet *>(watched));
	return bench_now_ns() - start;
}

struct usage {
	double percent_of_core;
	double small_percent_of_core;
	double resident_bytes;
};

usage watch(const fleet &large, const fleet &small, unsigned seconds)
{
	child_cost large_before = bench_cost_so_far(large.perfd);
	child_cost small_before = bench_cost_so_far(small.perfd);

	for (unsigned passed = 0; passed < seconds; passed += scrape_every_seconds) {
		sleep(scrape_every_seconds);
		fleet_scrape(&large);
		fleet_scrape(&small);
	}

	double percent = 100 / (bench_now_ns() - large_before.wall_ns);

	return { (bench_cost_so_far(large.perfd).cpu_ns - large_before.cpu_ns) * percent,
		 (bench_cost_so_far(small.perfd).cpu_ns - small_before.cpu_ns) * percent,
		 fleet_resident_bytes(&large) };
}

} /* namespace */

int main(int argc, char **argv)
{
	if (argc > 1 && std::string(argv[1]) == FLEET_PROGRAM)
		fleet_be_program();

	unsigned seconds = argc > 1 ? static_cast<unsigned>(strtoul(argv[1], nullptr, 10)) : 90;
	const char *directory = bench_directory();
	fleet large = fleet_start(directory, programs);
	fleet small = fleet_start(directory, programs / 10);

	bench_heading("perfd: 100 programs of 1,000 series, history on, a scrape every 15 s");

	usage early = watch(large, small, seconds / 2);
	usage late = watch(large, small, seconds / 2);

	bench_at_most("percent of one core", late.percent_of_core, 5, 0);
	bench_at_most("peak MiB", bench_cost_so_far(large.perfd).peak_bytes / mebibyte, 100, 0);
	bench_at_most("memory, at the end against halfway",
		      late.resident_bytes / early.resident_bytes, 1.1, 0);
	bench_at_most("CPU, second half against first",
		      late.percent_of_core / early.percent_of_core, 1.3, 0);
	bench_at_most("CPU, against a tenth of the series",
		      late.percent_of_core / late.small_percent_of_core, 13, 0);

	families collected = collect_peer();
	contender ours = {};
	contender tenth = {};
	contender peer = {};
	contender *const field[] = { &ours, &tenth, &peer };

	ours.name = "perfd, over loopback";
	ours.run = scrape;
	ours.context = &large;
	tenth = ours;
	tenth.name = "the same for a tenth of the series";
	tenth.context = &small;
	peer.name = "prometheus-cpp, serialising only";
	peer.run = serialise_peer;
	peer.context = &collected;

	bench_heading(("perfd: one scrape of " + std::to_string(series) + " series").c_str());
	bench_race(7, 1, field, 3);
	bench_at_least("times faster than prometheus-cpp", bench_ratio(&peer, &ours), 5, 0);
	bench_at_most("against a tenth of the series", bench_ratio(&ours, &tenth), 13, 0);
	bench_stop(large.perfd);
	bench_stop(small.perfd);
	return bench_status();
}
