/* figures.c - the format's bucket arithmetic and statistics, under their public names. */
#include "common/squares.h"
#include "libperfdata/format/bucket.h"
#include "libperfdata/format/statistics.h"

#include <math.h>
#include <sys/param.h>

unsigned perfdata_bucket_index(uint64_t value)
{
	return bucket_index(value);
}

uint64_t perfdata_bucket_first(unsigned index)
{
	return bucket_first(MIN(index, PERFDATA_BUCKETS - 1));
}

uint64_t perfdata_bucket_last(unsigned index)
{
	return bucket_last(MIN(index, PERFDATA_BUCKETS - 1));
}

double perfdata_distribution_mean(const perfdata_distribution *distribution)
{
	return statistics_mean(distribution);
}

double perfdata_distribution_deviation(const perfdata_distribution *distribution)
{
	return squares_are_known(distribution) ? statistics_deviation(distribution) : NAN;
}

uint64_t perfdata_distribution_percentile(const perfdata_distribution *distribution, double percent)
{
	return statistics_percentile(distribution, percent);
}

void perfdata_distribution_set_deviation(perfdata_distribution *distribution, double deviation)
{
	if (isnan(deviation) && distribution->count)
		squares_forget(distribution);
	else
		statistics_set_deviation(distribution, deviation);
}
