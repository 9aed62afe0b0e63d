/* racing_test.c - pages that are made while threads record. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/support.h"
#include "tests/support/toolkit.h"
#include "toolkit/encode/prometheus.h"

#define THREADS 4
#define SCRAPES 1000

static atomic_bool is_over;

static void record_extremes(perfdata_sampler sizes)
{
	perfdata_sample(sizes, 0);
	perfdata_sample(sizes, 1);
	perfdata_sample(sizes, UINT64_MAX);
}

static void *record(void *sizes)
{
	struct random dice = { 10 };

	while (!atomic_load(&is_over)) {
		record_extremes(*(perfdata_sampler *)sizes);
		perfdata_sample(*(perfdata_sampler *)sizes, random_magnitude(&dice));
		sched_yield();
	}
	return NULL;
}

static uint64_t value_at(const char *line)
{
	return strtoull(strchr(line, '}') + 1, NULL, 10);
}

/* Returns the count. */
static uint64_t assert_cumulative(const char *page)
{
	uint64_t so_far = 0;

	for (const char *line = page; (line = strstr(line + 1, "\nsizes_bucket"));) {
		assert_true(value_at(line) >= so_far);
		so_far = value_at(line);
	}
	assert_int_equal(value_at(strstr(page, "\nsizes_count")), so_far);
	return so_far;
}

static void buckets_never_fall_and_end_at_the_count(void **state)
{
	static perfdata_sampler sizes;
	struct exposition *exposition = exposition_new(0);
	struct buffer *page = new_buffer(*state);
	pthread_t threads[THREADS];
	perfdata_source *source;
	uint64_t before = 3;

	sizes = perfdata_sampler_new("sizes", PERFDATA_NONE, NULL);
	record_extremes(sizes);
	assert_int_equal(perfdata_open("racing", NULL), 0);
	assert_int_equal(perfdata_attach_pid(getpid(), &source, NULL), 0);
	for (size_t i = 0; i < THREADS; i++)
		assert_int_equal(pthread_create(&threads[i], NULL, record, &sizes), 0);
	for (int scrape = 0; scrape < SCRAPES; scrape++) {
		perfdata_snapshot *snapshot;

		assert_int_equal(perfdata_source_read(source, 0, &snapshot, NULL), 0);
		buffer_clear(page);
		exposition_add(exposition, page, EXPOSITION_PROMETHEUS,
			       &(struct exposed_region){ .snapshot = snapshot }, 1);
		perfdata_snapshot_release(snapshot);

		uint64_t count = assert_cumulative(buffer_string(page));

		assert_true(count >= before);
		before = count;
	}
	atomic_store(&is_over, true);
	for (size_t i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	perfdata_detach(source);
	exposition_free(exposition);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(buckets_never_fall_and_end_at_the_count),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
