/* mmv.cpp - sets up PCP's memory-mapped values. */
#include "bench/writer/writer.h"

#include <pcp/pmapi.h>

#include <pcp/mmv_stats.h>
#include <sys/stat.h>

Mmv::Mmv()
{
	static Handles<std::string> counter_names;
	static Handles<std::string> interval_names;
	const std::string directory = bench_directory();

	mkdir((directory + "/mmv").c_str(), 0700);
	setenv("PCP_TMP_DIR", directory.c_str(), 1);

	mmv_registry_t *registry = mmv_stats_registry("bench", 1, mmv_stats_flags_t{});
	int item = 0;

	for (size_t metric = 0; metric < metric_count; metric++) {
		counter_names[metric] = "counter" + std::to_string(metric);
		interval_names[metric] = "interval" + std::to_string(metric);
		mmv_stats_add_metric(registry, counter_names[metric].c_str(), ++item, MMV_TYPE_U64,
				     MMV_SEM_COUNTER, pmUnits{}, 0, "", "");
		mmv_stats_add_metric(registry, interval_names[metric].c_str(), ++item,
				     MMV_TYPE_ELAPSED, MMV_SEM_COUNTER, pmUnits{}, 0, "", "");
	}
	base = mmv_stats_start(registry);
	if (!base)
		bench_fail("cannot make an MMV file in %s", directory.c_str());
	for (size_t metric = 0; metric < metric_count; metric++) {
		counters[metric] =
			mmv_lookup_value_desc(base, counter_names[metric].c_str(), nullptr);
		intervals[metric] =
			mmv_lookup_value_desc(base, interval_names[metric].c_str(), nullptr);
	}
}
