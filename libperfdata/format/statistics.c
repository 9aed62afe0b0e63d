/* statistics.c - the figures that follow from a distribution's exact sums and buckets. */
#include "libperfdata/format/statistics.h"

#include "libperfdata/format/bucket.h"
#include "libperfdata/format/wide.h"

#include <math.h>
#include <string.h>

#define STEPS_PER_PERCENT 1000000U

double statistics_mean(const perfdata_distribution *distribution)
{
	if (!distribution->count)
		return NAN;
	return wide_to_double(distribution->sum, 2) / (double)distribution->count;
}

/* Splits the mean into a whole part and a fraction, which it returns. @squares gets what must come
 * off the sum of squares to leave the squared distances from that whole part. Doing this in
 * integers is what keeps the deviation of 60 s ± 10 ns. */
static double squares_of_mean(const perfdata_distribution *distribution, uint64_t squares[3])
{
	uint128 sum = wide_join(distribution->sum);
	uint64_t whole = (uint64_t)(sum / distribution->count);
	uint64_t remainder = (uint64_t)(sum - (uint128)whole * distribution->count);

	wide_multiply(squares, sum + remainder, whole);
	return (double)remainder / (double)distribution->count;
}

double statistics_deviation(const perfdata_distribution *distribution)
{
	if (!distribution->count)
		return NAN;

	uint64_t of_mean[3];
	uint64_t distances[3];
	double fraction = squares_of_mean(distribution, of_mean);

	memcpy(distances, distribution->squares, sizeof(distances));
	if (wide_subtract(distances, of_mean, 3))
		return 0;

	double variance =
		wide_to_double(distances, 3) / (double)distribution->count - fraction * fraction;

	return variance > 0 ? __builtin_sqrt(variance) : 0;
}

void statistics_set_deviation(perfdata_distribution *distribution, double deviation)
{
	static const double word_values[3] = { 1, 0x1p64, 0x1p128 };

	memset(distribution->squares, 0, sizeof(distribution->squares));
	if (!distribution->count)
		return;

	double fraction = squares_of_mean(distribution, distribution->squares);
	double variance = deviation > 0 && deviation <= 0x1p63 ? deviation * deviation : 0;
	double rest = (variance + fraction * fraction) * (double)distribution->count + 0.5;
	uint64_t distances[3];

	for (size_t word = 3; word--;) {
		distances[word] = (uint64_t)(rest / word_values[word]);
		rest -= (double)distances[word] * word_values[word];
	}
	wide_add(distribution->squares, distances, 3);
}

/* In integers: 99.9% of 1,000 is rank 999, where doubles would round up to 1,000. */
static uint64_t nearest_rank(uint64_t count, double percent)
{
	const uint64_t all_steps = UINT64_C(100) * STEPS_PER_PERCENT;

	if (!(percent > 0))
		return 1;
	if (percent >= 100)
		return count;

	uint64_t steps = (uint64_t)(percent * STEPS_PER_PERCENT * 2 + 1) / 2;

	return (uint64_t)(((uint128)count * steps + all_steps - 1) / all_steps);
}

uint64_t statistics_percentile(const perfdata_distribution *distribution, double percent)
{
	if (!distribution->count || !distribution->bucket_count)
		return 0;

	uint64_t rank = nearest_rank(distribution->count, percent);
	const perfdata_bucket *bucket = distribution->buckets;
	const perfdata_bucket *last = bucket + distribution->bucket_count - 1;

	for (; bucket < last && bucket->count < rank; bucket++)
		rank -= bucket->count;

	uint64_t value = bucket_midpoint((unsigned)bucket->index);

	if (value < distribution->min)
		return distribution->min;
	return value > distribution->max ? distribution->max : value;
}
