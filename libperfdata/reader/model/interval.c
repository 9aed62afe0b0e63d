/* interval.c - the distribution of the samples taken between two readings. */
#include "libperfdata/reader/model/interval.h"

#include "common/squares.h"
#include "libperfdata/format/bucket.h"
#include "libperfdata/format/wide.h"

#include <sys/param.h>

static uint64_t clamp(uint64_t value, uint64_t least, uint64_t greatest)
{
	return MIN(MAX(value, least), greatest);
}

static uint64_t increase(uint64_t earlier, uint64_t later)
{
	return later > earlier ? later - earlier : 0;
}

static bool subtract_buckets(const perfdata_distribution *earlier,
			     const perfdata_distribution *later, perfdata_distribution *interval,
			     perfdata_bucket *buckets)
{
	size_t matched = 0;

	interval->buckets = buckets;
	interval->bucket_count = 0;
	for (size_t i = 0; i < later->bucket_count; i++) {
		perfdata_bucket bucket = later->buckets[i];

		if (matched < earlier->bucket_count &&
		    earlier->buckets[matched].index == bucket.index &&
		    __builtin_sub_overflow(bucket.count, earlier->buckets[matched++].count,
					   &bucket.count))
			return false;
		if (bucket.count)
			buckets[interval->bucket_count++] = bucket;
	}
	return matched == earlier->bucket_count;
}

/* The extreme sample of an outermost bucket is taken to be its midpoint, which is within 3.2%.
 * The mean lies between the true extremes, so where it is further out it is also nearer. */
static void estimate_extremes(perfdata_distribution *interval)
{
	unsigned lowest = (unsigned)interval->buckets[0].index;
	unsigned highest = (unsigned)interval->buckets[interval->bucket_count - 1].index;
	uint128 sum = wide_join(interval->sum);
	uint64_t mean_down = (uint64_t)MIN(sum / interval->count, UINT64_MAX);
	uint64_t mean_up = mean_down + (mean_down < UINT64_MAX && sum % interval->count != 0);

	if (interval->count == 1) {
		interval->min = clamp(mean_down, bucket_first(lowest), bucket_last(lowest));
		interval->max = interval->min;
		return;
	}
	interval->min = clamp(mean_down, bucket_first(lowest), bucket_midpoint(lowest));
	interval->max = clamp(mean_up, bucket_midpoint(highest), bucket_last(highest));
}

static void find_extremes(const perfdata_distribution *earlier, const perfdata_distribution *later,
			  perfdata_distribution *interval)
{
	if (interval->count == 0) {
		interval->min = 0;
		interval->max = 0;
		return;
	}
	estimate_extremes(interval);

	/* A record set within the interval is known exactly. */
	bool new_min = earlier->count == 0 || later->min < earlier->min;
	bool new_max = earlier->count == 0 || later->max > earlier->max;

	interval->max = new_max ? later->max : clamp(interval->max, later->min, later->max);
	interval->min = new_min ? later->min : clamp(interval->min, later->min, interval->max);
}

/* Squares that were worked out from a rounded deviation are a little off, and can seem to fall. */
static void subtract_squares(const perfdata_distribution *earlier, perfdata_distribution *interval)
{
	if (interval->count < 2)
		perfdata_distribution_set_deviation(interval, 0);
	else if (!squares_are_known(earlier) || !squares_are_known(interval) ||
		 wide_subtract(interval->squares, earlier->squares, 3))
		squares_forget(interval);
}

bool interval_between(const perfdata_distribution *earlier, const perfdata_distribution *later,
		      perfdata_distribution *interval, perfdata_bucket *buckets)
{
	*interval = *later;
	if (!subtract_buckets(earlier, later, interval, buckets) ||
	    wide_subtract(interval->sum, earlier->sum, 2))
		return false;
	interval->count = later->count - earlier->count;
	subtract_squares(earlier, interval);
	interval->total = increase(earlier->total, later->total);
	interval->self = increase(earlier->self, later->self);
	interval->cpu = increase(earlier->cpu, later->cpu);
	find_extremes(earlier, later, interval);
	return true;
}
