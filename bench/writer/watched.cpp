/* watched.cpp - how much a reader slows the writer. */
#include "bench/writer/writer.h"

#include <csignal>
#include <unistd.h>

namespace
{
pid_t reader;
double (*run_as_is)(void *, uint64_t);

double run_watched(void *context, uint64_t operations)
{
	kill(reader, SIGCONT);

	double cost = run_as_is(context, operations);

	kill(reader, SIGSTOP);
	return cost;
}
} // namespace

void bench_watched()
{
	static auto counters = make_counters("watched");
	static auto timers = make_timers("watched_timer");
	const std::string pid = std::to_string(getpid());
	const char *const argv[] = { "perfstat", "sample", "-p",   pid.c_str(), "-i",
				     "10ms",	 "-o",	   "json", "watched*",	nullptr };
	auto update = [](size_t metric) {
		PERFDATA_SCOPE(timers[metric]);
		perfdata_inc(counters[metric]);
	};

	bench_heading("A reader at 100 Hz");
	Entrant alone("a span and a count, alone", update);
	Entrant watched("a span and a count, under perfstat sample -i 10ms", update);

	reader = bench_start(argv, nullptr);
	run_as_is = watched.run;
	watched.run = run_watched;
	race(2000000, watched, alone);
	kill(reader, SIGCONT);
	bench_stop(reader);
	bench_at_most("watched against alone", bench_ratio(&watched, &alone), 1.02, 0);
}
