/* jstat.c - perfstat jstat and jps against the JDK's own, on a JVM that this starts. */
#include "bench/support/bench.h"

#include <perfdata_reader.h>

#include <stdio.h>
#include <unistd.h>

#define ROUNDS 21
#define START_POLLS 3000
#define START_POLL_MICROSECONDS 10000

/* A command, timed from its fork to its end. */
struct tool {
	const char *const *argv;
	double peaks[ROUNDS];
	size_t runs;
};

static double run_tool(void *context, uint64_t operations)
{
	struct tool *tool = context;
	double wall_ns = 0;

	while (operations--) {
		struct child_cost cost = bench_run(tool->argv, NULL);

		tool->peaks[tool->runs++ % ROUNDS] = cost.peak_bytes;
		wall_ns += cost.wall_ns;
	}
	return wall_ns;
}

static pid_t start_jvm(void)
{
	const char *classes = bench_directory();

	bench_run((const char *[]){ "javac", "-d", classes, "tests/jvm/Idle.java", NULL }, NULL);

	pid_t jvm = bench_start((const char *[]){ "java", "-cp", classes, "Idle", "forever", NULL },
				NULL);
	perfdata_source *source;

	for (int polls = 0; perfdata_attach_jvm(jvm, &source, NULL) != 0; polls++) {
		if (polls == START_POLLS)
			bench_fail("the JVM did not start");
		usleep(START_POLL_MICROSECONDS);
	}
	perfdata_detach(source);
	return jvm;
}

/* Ours as a multiple of the JDK's. */
struct advantage {
	double speed;
	double memory;
};

/* Without its first word, @argv is the JDK's command. */
static struct advantage compare(const char *const *argv)
{
	struct tool our_tool = { .argv = argv };
	struct tool their_tool = { .argv = argv + 1 };
	struct contender ours = { .name = "perfstat's", .run = run_tool, .context = &our_tool };
	struct contender theirs = { .name = "the JDK's", .run = run_tool, .context = &their_tool };

	bench_heading(argv[1]);
	BENCH_RACE(ROUNDS, 1, &ours, &theirs);

	double our_peak = bench_median(our_tool.peaks, ROUNDS);
	double their_peak = bench_median(their_tool.peaks, ROUNDS);

	bench_figure("perfstat's peak memory", our_peak / (1 << 20), "MiB");
	bench_figure("the JDK's peak memory", their_peak / (1 << 20), "MiB");
	return (struct advantage){ bench_ratio(&theirs, &ours), our_peak / their_peak };
}

int main(void)
{
	pid_t jvm = start_jvm();
	char pid[16];

	snprintf(pid, sizeof(pid), "%d", jvm);

	struct advantage jstat =
		compare((const char *[]){ "perfstat", "jstat", "-gcutil", pid, NULL });

	bench_at_least("times faster than jstat", jstat.speed, 40, 0);
	bench_at_most("memory against jstat", jstat.memory, 0.1, 0);

	struct advantage jps = compare((const char *[]){ "perfstat", "jps", "-l", NULL });

	bench_figure("faster than jps", jps.speed, "times");
	bench_stop(jvm);
	return bench_status();
}
