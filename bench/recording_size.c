/* recording_size.c - the space that a recording of the example server takes, under load. */
#include "bench/support/bench.h"
#include "common/model.h"
#include "toolkit/query/field.h"
#include "toolkit/store/reader.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define START_ATTEMPTS 1000

/* What `perfstat sample -o json` would give back. */
struct census {
	double series;
	double fields; /* one for a plain series; count, sum, percentiles and so on for a timer */
	double buckets;
};

static void await_port(const char *greeting_path, char port[8])
{
	for (int attempt = 0; attempt < START_ATTEMPTS; attempt++, usleep(10000)) {
		FILE *greeting = fopen(greeting_path, "r");
		int found = greeting ? fscanf(greeting, "%*[^/]//127.0.0.1:%7[0-9]", port) : 0;

		if (greeting)
			fclose(greeting);
		if (found == 1)
			return;
	}
	bench_fail("the example server did not start");
}

static void count_values(struct census *census, const perfdata_snapshot *snapshot)
{
	for (size_t index = 0; index < perfdata_snapshot_count(snapshot); index++) {
		perfdata_kind kind = perfdata_snapshot_series(snapshot, index)->kind;
		perfdata_value value = perfdata_snapshot_value(snapshot, index);
		size_t fields;

		fields_of_kind(kind, &fields);
		census->series++;
		census->fields += (double)fields;
		if (kind_is_distribution(kind))
			census->buckets += (double)value.distribution->bucket_count;
	}
}

static struct census take_census(const char *path)
{
	struct census census = { 0 };
	struct recording *recording;
	const struct recording_run *runs;
	struct recording_cursor *cursor;
	struct recording_sample sample;
	perfdata_problem problem = { "it is empty" };
	size_t count;

	if (recording_open(path, &recording, &problem) ||
	    recording_runs(recording, &runs, &count, &problem) || !count ||
	    recording_cursor_open(recording, runs[0].region.uuid, RECORDING_START, RECORDING_END,
				  &cursor, &problem))
		bench_fail("%s: %s", path, problem.text);
	while (recording_cursor_next(cursor, &sample, NULL) > 0)
		count_values(&census, sample.snapshot);
	recording_cursor_close(cursor);
	recording_close(recording);
	return census;
}

int main(int argc, char **argv)
{
	char *self = argc ? realpath(argv[0], NULL) : NULL;
	char server_path[PATH_MAX];
	char load_path[PATH_MAX];
	char port[8];
	struct stat file;

	if (!self || chdir(bench_directory()))
		bench_fail("cannot find the examples");

	const char *build = dirname(dirname(self));

	snprintf(server_path, sizeof(server_path), "%s/examples/server", build);
	snprintf(load_path, sizeof(load_path), "%s/examples/load", build);
	free(self);

	pid_t server = bench_start(WORDS(server_path), "greeting");

	await_port("greeting", port);

	pid_t load = bench_start(WORDS(load_path, port), NULL);

	bench_run(WORDS("perfstat", "record", "-n", "demo", "-i", "100ms", "-c", "300", "-w", "db"),
		  NULL);
	bench_stop(load);
	bench_stop(server);
	if (stat("db", &file))
		bench_fail("perfstat left no recording");

	struct census census = take_census("db");
	double bytes = (double)file.st_size;

	bench_heading("The whole file of 300 samples of the example server, 100 ms apart");
	bench_at_most("bytes a value (a field or a bucket)",
		      bytes / (census.fields + census.buckets), 2, 0);
	bench_figure("a field, with buckets stored but not counted", bytes / census.fields, "B");
	bench_figure("a series", bytes / census.series, "B");
	return bench_status();
}
