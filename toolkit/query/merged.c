/* merged.c - one figure for all the series that a selector matches. */
#include <sys/param.h>

#include "common/model.h"
#include "common/squares.h"
#include "toolkit/query/arithmetic.h"
#include "toolkit/query/selector.h"

/* The samples of several distributions. Until pool_finish(), bucket N is at index N. */
struct pool {
	perfdata_distribution samples;
	perfdata_bucket buckets[PERFDATA_BUCKETS];
};

static void add_words(uint64_t *total, const uint64_t *amount, size_t count)
{
	unsigned __int128 carry = 0;

	for (size_t i = 0; i < count; i++, carry >>= 64) {
		carry += (unsigned __int128)total[i] + amount[i];
		total[i] = (uint64_t)carry;
	}
}

static void pool_add(struct pool *pool, const perfdata_distribution *part)
{
	perfdata_distribution *samples = &pool->samples;

	if (!part->count)
		return;
	samples->min = samples->count ? MIN(samples->min, part->min) : part->min;
	samples->max = MAX(samples->max, part->max);
	samples->count += part->count;
	add_words(samples->sum, part->sum, 2);
	if (squares_are_known(samples) && squares_are_known(part))
		add_words(samples->squares, part->squares, 3);
	else
		squares_forget(samples);
	for (size_t i = 0; i < part->bucket_count; i++)
		pool->buckets[part->buckets[i].index].count += part->buckets[i].count;
}

static perfdata_value pool_finish(struct pool *pool)
{
	perfdata_distribution *samples = &pool->samples;

	for (size_t index = 0; index < PERFDATA_BUCKETS; index++) {
		perfdata_bucket bucket = { .count = pool->buckets[index].count, .index = index };

		if (bucket.count)
			pool->buckets[samples->bucket_count++] = bucket;
	}
	samples->size = sizeof(*samples);
	samples->buckets = pool->buckets;
	return (perfdata_value){ .distribution = samples };
}

static struct figure read_pooled(const struct selector *selector, struct field field,
				 const struct observation *observation, size_t first)
{
	const perfdata_snapshot *snapshot = observation->snapshot;
	size_t count = perfdata_snapshot_count(snapshot);
	struct pool pool = { 0 };

	for (size_t i = first; i < count; i = selector_next(selector, snapshot, i + 1)) {
		perfdata_value value;

		if (kind_is_distribution(perfdata_snapshot_series(snapshot, i)->kind) &&
		    !field_source(field, observation, i, &value))
			pool_add(&pool, value.distribution);
	}
	return field_of_value(field, perfdata_snapshot_series(snapshot, first), pool_finish(&pool));
}

static const char *why_apart(struct field field, const perfdata_series *one,
			     const perfdata_series *other)
{
	if (one->kind == PERFDATA_TEXT && other->kind == PERFDATA_TEXT)
		return "several texts match, and they cannot be merged";
	if (one->kind != other->kind || (one->unit != other->unit && field.id != FIELD_COUNT))
		return "metrics of different kinds or units match, and they cannot be merged";
	return NULL;
}

static struct figure merge_pair(enum field_id id, struct figure one, struct figure other)
{
	if (id == FIELD_OLDEST)
		return one.integer > other.integer ? one : other;
	return figure_combine(one, OPERATION_ADD, other);
}

struct figure selector_read(const struct selector *selector, struct field field,
			    const struct observation *observation)
{
	const perfdata_snapshot *snapshot = observation->snapshot;
	size_t count = perfdata_snapshot_count(snapshot);
	struct figure merged = figure_missing("no such metric");
	size_t first = count;
	size_t parts = 0;

	for (size_t i = selector_next(selector, snapshot, 0); i < count;
	     i = selector_next(selector, snapshot, i + 1)) {
		struct figure part = field_read(field, observation, i);

		if (field.id == FIELD_OLDEST && has_work_of_unknown_age(snapshot, i))
			return figure_missing("the age of some open work is unknown");
		if (!parts) {
			merged = part;
			first = i;
			parts = part.type != FIGURE_MISSING;
			continue;
		}
		if (part.type == FIGURE_MISSING)
			continue;

		const char *why = why_apart(field, perfdata_snapshot_series(snapshot, first),
					    perfdata_snapshot_series(snapshot, i));

		if (why)
			return figure_missing(why);
		merged = merge_pair(field.id, merged, part);
		parts++;
	}
	/* Means and percentiles do not add up; the samples behind them do. */
	if (parts > 1 && field_describes_samples(field.id))
		return read_pooled(selector, field, observation, first);
	return merged;
}
