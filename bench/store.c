/* store.c - what recordings cost: space, seeking, and a whole machine's history. */
#include "bench/support/bench.h"
#include "common/clock.h"
#include "tests/store/clocks.h"
#include "tests/support/random.h"
#include "toolkit/store/reader.h"
#include "toolkit/store/writer.h"

#include <limits.h>
#include <malloc.h>
#include <stdlib.h>

#define SECOND ((int64_t)NS_PER_SECOND)
#define START_NS (1767607200 * SECOND)
#define HOUR_SECONDS 3600
#define DAY_SECONDS (24 * HOUR_SECONDS)
#define SOUGHT_SERIES 100
#define MACHINE_RUNS 100
#define MACHINE_SERIES 1000
#define PERIOD_SECONDS 600
#define PERIODS 4

/* A program all of whose counters grow every second, each at its own rate, with noise. */
struct program {
	perfdata_region region;
	char uuid[40];
	uint64_t totals[MACHINE_SERIES];
};

struct file {
	char path[PATH_MAX];
	int64_t seconds;
};

static perfdata_problem problem;
static struct random dice = { 1 };

static int checked(int status)
{
	if (status < 0)
		bench_fail("%s", problem.text);
	return status;
}

static perfdata_catalog *make_catalog(size_t count)
{
	perfdata_catalog *catalog = perfdata_catalog_new();

	for (size_t index = 0; index < count; index++) {
		char route[32];
		perfdata_label label = { "route", route };

		snprintf(route, sizeof(route), "/api/%zu", index);
		perfdata_catalog_add(catalog, &(perfdata_series){ .size = sizeof(perfdata_series),
								  .name = "http.requests",
								  .help = "Requests served",
								  .labels = &label,
								  .label_count = 1 });
	}
	checked(perfdata_catalog_seal(catalog));
	return catalog;
}

static void start_program(struct program *program, unsigned number)
{
	*program = (struct program){
		.region = { .size = sizeof(perfdata_region), .name = "shop", .uuid = program->uuid }
	};
	snprintf(program->uuid, sizeof(program->uuid), "%u", number);
}

static perfdata_snapshot *sample(struct program *program, perfdata_catalog *catalog, size_t count)
{
	perfdata_builder *builder = perfdata_builder_new(catalog, &program->region, clocks_now(),
							 (uint64_t)(clocks_now() - START_NS));
	perfdata_snapshot *snapshot;

	for (size_t index = 0; index < count; index++) {
		program->totals[index] += 1 + index + random_below(&dice, 1 + index / 4);
		perfdata_builder_set(builder, index,
				     (perfdata_value){ .counter = program->totals[index] });
	}
	checked(perfdata_builder_finish(builder, &snapshot));
	return snapshot;
}

static struct recorder *start_file(struct file *file, const char *directory, enum recorder_use use)
{
	struct recorder *recorder;

	snprintf(file->path, sizeof(file->path), "%s/%lld.db", directory, (long long)file->seconds);
	clocks_stop_at(START_NS);
	checked(recorder_open(file->path, use, &recorder, &problem));
	return recorder;
}

static void write_file(struct file *file, const char *directory)
{
	struct recorder *recorder = start_file(file, directory, RECORDER_SESSION);
	perfdata_catalog *catalog = make_catalog(SOUGHT_SERIES);
	struct program program;

	start_program(&program, 0);
	for (int64_t second = 0; second < file->seconds; second++) {
		perfdata_snapshot *snapshot = sample(&program, catalog, SOUGHT_SERIES);

		checked(recorder_add(recorder, snapshot, &problem));
		perfdata_snapshot_release(snapshot);
		clocks_pass(SECOND);
	}
	checked(recorder_close(recorder, &problem));
	perfdata_catalog_release(catalog);
}

static double read_minutes(void *context, uint64_t minutes)
{
	const struct file *file = context;
	double start = bench_cpu_ns();

	while (minutes--) {
		int64_t from_ns =
			START_NS +
			(int64_t)random_below(&dice, (uint64_t)file->seconds - 60) * SECOND;
		const struct recording_run *runs;
		struct recording *recording;
		struct recording_cursor *cursor;
		struct recording_sample read;
		size_t count;

		checked(recording_open(file->path, &recording, &problem));
		checked(recording_runs(recording, &runs, &count, &problem));
		checked(recording_cursor_open(recording, runs[0].region.uuid, from_ns,
					      from_ns + 59 * SECOND, &cursor, &problem));
		for (count = 0; checked(recording_cursor_next(cursor, &read, &problem));)
			count++;
		if (count != 60)
			bench_fail("a minute had %zu samples", count);
		recording_cursor_close(cursor);
		recording_close(recording);
	}
	return bench_cpu_ns() - start;
}

static void measure_seeking(const char *directory)
{
	static struct file day = { .seconds = DAY_SECONDS };
	static struct file hour = { .seconds = HOUR_SECONDS };
	struct contender from_day = { .name = "of a day", .run = read_minutes, .context = &day };
	struct contender from_hour = { .name = "of an hour",
				       .run = read_minutes,
				       .context = &hour };

	bench_heading("Opening a recording of 100 series and reading one minute");
	write_file(&day, directory);
	write_file(&hour, directory);
	BENCH_RACE(11, 50, &from_day, &from_hour);
	bench_at_most("a day's against an hour's", bench_ratio(&from_day, &from_hour), 2, 0);
}

/* Returns the CPU time that storing took. */
static double store_tick(struct recorder *recorder, struct program *programs,
			 perfdata_catalog *catalog)
{
	/* Shorter than perfd's defaults, so that every tier is at work within the benchmark. */
	static const struct retention retention = {
		.tiers = { { 0, PERIOD_SECONDS * NS_PER_SECOND },
			   { NS_PER_MINUTE, 48 * NS_PER_HOUR } },
		.tier_count = 2,
		.max_bytes = 1 << 30,
	};
	perfdata_snapshot *snapshots[MACHINE_RUNS];

	for (size_t run = 0; run < MACHINE_RUNS; run++)
		snapshots[run] = sample(&programs[run], catalog, MACHINE_SERIES);

	double start = bench_cpu_ns();

	for (size_t run = 0; run < MACHINE_RUNS; run++) {
		checked(recorder_add(recorder, snapshots[run], &problem));
		perfdata_snapshot_release(snapshots[run]);
	}
	checked(recorder_thin(recorder, &retention, &problem));
	clocks_pass(SECOND);
	return bench_cpu_ns() - start;
}

static void measure_history(const char *directory)
{
	static struct program programs[MACHINE_RUNS];
	static struct file history = { .seconds = PERIODS * PERIOD_SECONDS };
	struct recorder *recorder = start_file(&history, directory, RECORDER_HISTORY);
	perfdata_catalog *catalog = make_catalog(MACHINE_SERIES);
	double costs[PERIODS] = { 0 };
	double heap = 0;

	bench_heading("Storing and thinning 100 runs of 1,000 changing series each second");
	for (unsigned run = 0; run < MACHINE_RUNS; run++)
		start_program(&programs[run], run);
	for (int64_t second = 0; second < history.seconds; second++) {
		struct mallinfo2 memory = mallinfo2();

		costs[second / PERIOD_SECONDS] +=
			store_tick(recorder, programs, catalog) / PERIOD_SECONDS;
		if ((double)(memory.arena + memory.hblkhd) > heap)
			heap = (double)(memory.arena + memory.hblkhd);
	}
	bench_figure("CPU a second, before thinning starts", costs[0] / 1e6, "ms");
	bench_figure("CPU a second, with thinning", costs[PERIODS - 1] / 1e6, "ms");
	bench_at_most("the last ten minutes against the ten before",
		      costs[PERIODS - 1] / costs[PERIODS - 2], 1.5, 0);
	bench_at_most("peak heap, MiB", heap / (1 << 20), 40, 0);
	bench_figure("history", (double)recorder_bytes(recorder) / (1 << 20), "MiB");
	checked(recorder_close(recorder, &problem));
	perfdata_catalog_release(catalog);
}

int main(void)
{
	const char *directory = bench_directory();

	measure_seeking(directory);
	measure_history(directory);
	return bench_status();
}
