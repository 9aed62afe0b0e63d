/* histogram.c - a distribution's buckets as a chart, on their own logarithmic scale. */
#include "perfstat/live/histogram.h"

#include <math.h>
#include <sys/param.h>

struct histogram histogram_of(const perfdata_distribution *distribution, double *heights, int width)
{
	const perfdata_bucket *buckets = distribution->buckets;
	unsigned first = (unsigned)buckets[0].index;
	unsigned range = (unsigned)buckets[distribution->bucket_count - 1].index - first + 1;
	unsigned buckets_per_bar = howmany(range, (unsigned)width);
	int bars = (int)howmany(range, buckets_per_bar);
	const struct histogram histogram = { .first_bucket = first,
					     .buckets_per_bar = buckets_per_bar,
					     .columns_per_bar = width / bars,
					     .width = width / bars * bars };

	for (int column = 0; column < width; column++)
		heights[column] = NAN;
	for (size_t i = 0; i < distribution->bucket_count; i++) {
		int left = (int)((buckets[i].index - first) / buckets_per_bar) *
			   histogram.columns_per_bar;

		for (int column = left; column < left + histogram.columns_per_bar; column++)
			heights[column] = fmax(heights[column], 0) + (double)buckets[i].count;
	}
	return histogram;
}

static unsigned bucket_at(const struct histogram *histogram, int column)
{
	return histogram->first_bucket +
	       (unsigned)(column / histogram->columns_per_bar) * histogram->buckets_per_bar;
}

uint64_t histogram_value_at(const struct histogram *histogram, int column)
{
	return perfdata_bucket_first(bucket_at(histogram, column));
}

uint64_t histogram_end(const struct histogram *histogram)
{
	return perfdata_bucket_last(MIN(bucket_at(histogram, histogram->width), PERFDATA_BUCKETS) -
				    1);
}
