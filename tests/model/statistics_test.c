/* statistics_test.c - a distribution's figures, against those of the samples themselves. */
#include "common/array.h"
#include "tests/support/deltas.h"
#include "tests/support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BUCKET_ERROR 0.032
#define ROUNDS 200
#define MOST_SAMPLES 300

static const perfdata_snapshot *snapshot_of(struct sandbox *box, double seconds,
					    const uint64_t *samples, size_t count)
{
	return SNAPSHOT(box, seconds, A_SAMPLER("s", .samples = samples, .sample_count = count));
}

static const perfdata_distribution *only_distribution(const perfdata_snapshot *snapshot)
{
	return perfdata_snapshot_value(snapshot, 0).distribution;
}

static int compare_samples(const void *left, const void *right)
{
	uint64_t first = *(const uint64_t *)left;
	uint64_t second = *(const uint64_t *)right;

	return (first > second) - (first < second);
}

/* Distances from the least sample are exact, so nothing cancels. */
static void assert_moments(const perfdata_distribution *got, const uint64_t *sorted, size_t count)
{
	long double above = 0;
	long double squares = 0;

	for (size_t i = 0; i < count; i++)
		above += (long double)(sorted[i] - sorted[0]) / count;
	for (size_t i = 0; i < count; i++)
		squares += powl((long double)(sorted[i] - sorted[0]) - above, 2);

	double mean = (double)(sorted[0] + above);
	double deviation = (double)sqrtl(squares / count);

	assert_near(perfdata_distribution_mean(got), mean, mean * 1e-12);
	assert_near(perfdata_distribution_deviation(got), deviation, deviation * 1e-6);
}

static void assert_describes(const perfdata_distribution *got, const uint64_t *samples,
			     size_t count)
{
	static const size_t permilles[] = { 1, 250, 500, 900, 990, 999, 1000 };
	uint64_t sorted[MOST_SAMPLES];

	qsort(memcpy(sorted, samples, count * sizeof(*sorted)), count, sizeof(*sorted),
	      compare_samples);
	assert_int_equal(got->count, count);
	assert_near(got->min, sorted[0], (double)sorted[0] * BUCKET_ERROR);
	assert_near(got->max, sorted[count - 1], (double)sorted[count - 1] * BUCKET_ERROR);
	assert_true((double)got->min <= perfdata_distribution_mean(got) * (1 + 1e-12));
	assert_true((double)got->max >= perfdata_distribution_mean(got) * (1 - 1e-12));
	assert_moments(got, sorted, count);
	for (size_t i = 0; i < COUNT_OF(permilles); i++) {
		uint64_t exact = sorted[(count * permilles[i] + 999) / 1000 - 1];

		assert_near(perfdata_distribution_percentile(got, (double)permilles[i] / 10), exact,
			    (double)exact * BUCKET_ERROR);
	}
}

/* From 2 up to MOST_SAMPLES of them, anywhere in the range and anything from alike to far apart. */
static size_t draw_samples(struct random *dice, uint64_t *samples)
{
	size_t count = 2 + random_below(dice, (MOST_SAMPLES - 1) >> random_below(dice, 8));
	uint64_t base = random_magnitude(dice);
	uint64_t spread = random_magnitude(dice) | 1;

	for (size_t i = 0; i < count; i++)
		samples[i] = base + random_below(dice, spread);
	return count;
}

static void every_value_lies_within_its_bucket(void **state)
{
	(void)state;
	assert_int_equal(perfdata_bucket_first(0), 0);
	assert_int_equal(perfdata_bucket_last(PERFDATA_BUCKETS - 1), UINT64_MAX);
	for (unsigned index = 0; index < PERFDATA_BUCKETS; index++) {
		assert_int_equal(perfdata_bucket_index(perfdata_bucket_first(index)), index);
		assert_int_equal(perfdata_bucket_index(perfdata_bucket_last(index)), index);
		if (index > 0)
			assert_int_equal(perfdata_bucket_first(index),
					 perfdata_bucket_last(index - 1) + 1);
	}
}

static void the_whole_the_interval_and_the_sum_all_match_their_samples(void **state)
{
	struct sandbox *box = *state;
	struct random dice = { 2 };
	uint64_t samples[MOST_SAMPLES];

	for (int round = 0; round < ROUNDS; round++) {
		size_t count = draw_samples(&dice, samples);
		size_t split = random_below(&dice, count);
		const perfdata_snapshot *whole = snapshot_of(box, 2, samples, count);
		const perfdata_snapshot *parts[] = {
			snapshot_of(box, 1, samples, split),
			snapshot_of(box, 1, samples + split, count - split),
		};
		perfdata_snapshot *sum;

		assert_describes(only_distribution(whole), samples, count);
		assert_describes(
			change_of(delta_of(box, parts[0], whole), "s")->difference.distribution,
			samples + split, count - split);
		assert_int_equal(perfdata_snapshot_merge(parts, 2, &sum), 0);
		assert_describes(only_distribution(own_snapshot(box, sum)), samples, count);
	}
}

static void a_minute_give_or_take_ten_nanoseconds_keeps_its_deviation(void **state)
{
	struct sandbox *box = *state;
	const uint64_t minute = 60000000000;
	uint64_t samples[MOST_SAMPLES] = { UINT64_MAX, UINT64_MAX };

	for (size_t i = 2; i < MOST_SAMPLES; i++)
		samples[i] = i % 2 ? minute + 10 : minute - 10;

	perfdata_distribution steady =
		*only_distribution(snapshot_of(box, 1, samples + 2, MOST_SAMPLES - 2));
	perfdata_delta *after_giants = delta_of(box, snapshot_of(box, 1, samples, 2),
						snapshot_of(box, 2, samples, MOST_SAMPLES));

	assert_near(perfdata_distribution_deviation(&steady), 10, 1e-9);
	assert_near(perfdata_distribution_deviation(
			    change_of(after_giants, "s")->difference.distribution),
		    10, 1e-9);
	perfdata_distribution_set_deviation(&steady, 16.3);
	assert_near(perfdata_distribution_deviation(&steady), 16.3, 0.001);
}

static void an_empty_distribution_has_no_figures(void **state)
{
	const perfdata_distribution *empty = only_distribution(snapshot_of(*state, 1, NULL, 0));

	assert_true(isnan(perfdata_distribution_mean(empty)));
	assert_true(isnan(perfdata_distribution_deviation(empty)));
	assert_int_equal(perfdata_distribution_percentile(empty, 50), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_value_lies_within_its_bucket),
		sandbox_test(the_whole_the_interval_and_the_sum_all_match_their_samples),
		sandbox_test(a_minute_give_or_take_ten_nanoseconds_keeps_its_deviation),
		sandbox_test(an_empty_distribution_has_no_figures),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
