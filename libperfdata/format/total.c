/* total.c - adds up the lanes' tallies of one sampler or timer. */
#include "libperfdata/format/total.h"

#include "libperfdata/format/bucket.h"
#include "libperfdata/format/check.h"
#include "libperfdata/format/wide.h"

#include <string.h>
#include <sys/param.h>

#define ATTEMPTS 1000

#define EACH_GROUP(group, set) \
	for (uint32_t left_ = (set)->present, group; \
	     left_ && ((group) = (uint32_t)__builtin_ctz(left_), true); left_ &= left_ - 1)

void total_begin(struct total *total)
{
	total->distribution = (perfdata_distribution){
		.size = sizeof(perfdata_distribution),
		.min = UINT64_MAX,
		.oldest = PERFDATA_UNKNOWN,
		.buckets = total->buckets,
	};
	total->begun = 0;
	total->all.present = 0;
}

static uint64_t *group_of(struct bucket_set *set, uint32_t group)
{
	if (!(set->present >> group & 1))
		memset(set->groups[group], 0, sizeof(set->groups[group]));
	set->present |= 1U << group;
	return set->groups[group];
}

static void read_buckets(struct bucket_set *set, struct view *view, uint32_t offset,
			 const struct tally_record *tally, bool afresh)
{
	set->present = 0;
	set->count = 0;
	for (uint32_t group = 0; group < GROUP_COUNT; group++) {
		uint32_t at = tally->groups[group];
		struct buckets_record fetched;

		if (!at || at % RECORD_ALIGNMENT)
			continue;

		const struct buckets_record *record = &fetched;

		if (!afresh || !view_fetch(view, at, &fetched, sizeof(fetched)))
			record = VIEW_RECORD(view, at, RECORD_BUCKETS, buckets_record);
		if (!record || record->part.detail != offset || record->group != group)
			continue;
		set->present |= 1U << group;
		shared_copy(set->groups[group], record->counts, sizeof(record->counts));
		for (uint32_t bucket = 0; bucket < GROUP_BUCKETS; bucket++)
			set->count += set->groups[group][bucket];
	}
}

/* The later of the whole copies whose count lies from @least to @most. */
static const struct sums *whole_sums(const struct tally_record *tally, uint64_t least,
				     uint64_t most)
{
	const struct sums *best = NULL;

	for (const struct sums *sums = tally->sums; sums < tally->sums + 2; sums++) {
		bool fits = sums->count >= least && sums->count <= most;

		if (fits && sums->check == sums_check(sums) && (!best || sums->count > best->count))
			best = sums;
	}
	return best;
}

/* Raises the buckets read before the sums towards those read after, until they hold @count. Each
 * then has a value that it really had during this reading, so none ever seems to fall. */
static void meet_count(struct bucket_set *before, const struct bucket_set *after, uint64_t count)
{
	uint64_t wanted = count - before->count;
	uint64_t offered = after->count - before->count;

	EACH_GROUP(group, after) {
		uint64_t *counts = group_of(before, group);

		for (uint32_t bucket = 0; bucket < GROUP_BUCKETS && wanted; bucket++) {
			uint64_t later = after->groups[group][bucket];
			uint64_t rise = later > counts[bucket] ? later - counts[bucket] : 0;

			rise = MIN(rise, offered);

			uint64_t share = (uint64_t)((uint128)rise * wanted / offered);

			counts[bucket] += share;
			wanted -= share;
			offered -= rise;
		}
	}
}

/* For a tally that was being updated: reads it again until a whole copy of the sums lies between
 * two readings of the buckets. Returns NULL if it stands still, or time runs out, without one. */
static const struct sums *catch_up(struct total *total, struct view *view, uint32_t offset,
				   struct tally_record *tally)
{
	for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
		struct tally_record again;

		if (!view_fetch(view, offset, &again, sizeof(again)) ||
		    again.handle != tally->handle)
			return NULL;

		bool still = memcmp(again.sums, tally->sums, sizeof(again.sums)) == 0;

		*tally = again;
		read_buckets(&total->after, view, offset, tally, true);

		const struct sums *sums =
			whole_sums(tally, total->before.count, total->after.count);

		if (sums) {
			meet_count(&total->before, &total->after, sums->count);
			return sums;
		}
		if (still && attempt > 1 && total->after.count == total->before.count)
			return NULL;
		/* Fewer: the series was removed, and its buckets cleared for the next. */
		if (total->after.count < total->before.count)
			return NULL;
		total->before = total->after;
	}
	return NULL;
}

static void add_sums(perfdata_distribution *distribution, const struct sums *sums)
{
	wide_add(distribution->sum, sums->sum, 2);
	wide_add(distribution->squares, sums->squares, 3);
	distribution->total += sums->total;
	distribution->self += sums->self;
}

void total_add(struct total *total, struct view *view, uint32_t offset, uint64_t handle,
	       bool living)
{
	const struct tally_record *record = VIEW_RECORD(view, offset, RECORD_TALLY, tally_record);
	perfdata_distribution *distribution = &total->distribution;
	struct tally_record tally;

	if (!record)
		return;
	shared_copy(&tally, record, sizeof(tally));
	if (tally.handle != handle)
		return;
	read_buckets(&total->before, view, offset, &tally, false);

	const struct sums *sums = whole_sums(&tally, total->before.count, total->before.count);

	if (!sums)
		sums = catch_up(total, view, offset, &tally);
	add_sums(distribution, sums ? sums : &tally.sums[tally.current & 1]);
	distribution->min = MIN(distribution->min, tally.min);
	distribution->max = MAX(distribution->max, tally.max);
	distribution->cpu += tally.cpu;
	if (living) {
		distribution->active += tally.open;
		total->begun = (int64_t)((uint64_t)total->begun + tally.begun);
	}
	EACH_GROUP(group, &total->before) {
		uint64_t *counts = group_of(&total->all, group);

		for (uint32_t bucket = 0; bucket < GROUP_BUCKETS; bucket++)
			counts[bucket] += total->before.groups[group][bucket];
	}
}

static uint64_t within_bucket(uint64_t value, const perfdata_bucket *bucket)
{
	unsigned index = (unsigned)bucket->index;

	return MIN(MAX(value, bucket_first(index)), bucket_last(index));
}

perfdata_distribution *total_finish(struct total *total)
{
	perfdata_distribution *distribution = &total->distribution;
	perfdata_bucket *next = total->buckets;

	EACH_GROUP(group, &total->all) {
		for (uint32_t bucket = 0; bucket < GROUP_BUCKETS; bucket++) {
			uint64_t count = total->all.groups[group][bucket];
			uint32_t index = group * GROUP_BUCKETS + bucket;

			if (!count || index >= PERFDATA_BUCKETS)
				continue;
			*next++ = (perfdata_bucket){ .count = count, .index = index };
			distribution->count += count;
		}
	}
	distribution->bucket_count = (size_t)(next - total->buckets);
	if (total->begun > 0)
		distribution->active += (uint64_t)total->begun;

	/* The extremes may be a sample ahead of the buckets, or behind them. */
	bool any = distribution->bucket_count > 0;

	distribution->min = any ? within_bucket(distribution->min, total->buckets) : 0;
	distribution->max = any ? within_bucket(distribution->max, next - 1) : 0;
	return distribution;
}
