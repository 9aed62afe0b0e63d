/* value.c - keeping a value of any kind. */
#include "libperfdata/reader/model/value.h"

#include "common/model.h"
#include "libperfdata/reader/model/text.h"

#include <errno.h>

static const perfdata_distribution empty_distribution = {
	.size = sizeof(perfdata_distribution),
	.oldest = PERFDATA_UNKNOWN,
};

perfdata_value value_blank(perfdata_kind kind)
{
	if (kind_is_distribution(kind))
		return (perfdata_value){ .distribution = &empty_distribution };
	if (kind == PERFDATA_TEXT)
		return (perfdata_value){ .text = "" };
	return (perfdata_value){ .counter = 0 };
}

/* Copies the buckets that are not empty to @buckets, and makes @distribution point there. */
static int keep_buckets(perfdata_distribution *distribution, perfdata_bucket *buckets)
{
	uint64_t uncounted = distribution->count;
	uint64_t least_index = 0;
	size_t kept = 0;

	for (size_t i = 0; i < distribution->bucket_count; i++) {
		perfdata_bucket bucket = distribution->buckets[i];

		if (bucket.index < least_index || bucket.index >= PERFDATA_BUCKETS ||
		    bucket.count > uncounted)
			return -EINVAL;
		least_index = bucket.index + 1;
		uncounted -= bucket.count;
		if (bucket.count)
			buckets[kept++] = bucket;
	}
	distribution->buckets = buckets;
	distribution->bucket_count = kept;
	return uncounted ? -EINVAL : 0;
}

static int keep_distribution(struct arena *arena, perfdata_value *value)
{
	const perfdata_distribution *original =
		value->distribution ? value->distribution : &empty_distribution;

	if (original->bucket_count > PERFDATA_BUCKETS)
		return -EINVAL;

	perfdata_distribution *copy = arena_allocate(
		arena, sizeof(*copy) + original->bucket_count * sizeof(perfdata_bucket));

	if (!copy)
		return -ENOMEM;
	*copy = *original;
	copy->size = sizeof(*copy);
	value->distribution = copy;
	return keep_buckets(copy, (perfdata_bucket *)(copy + 1));
}

int value_keep(struct arena *arena, perfdata_kind kind, perfdata_value *value)
{
	if (kind_is_distribution(kind))
		return keep_distribution(arena, value);
	if (kind == PERFDATA_TEXT)
		value->text = text_copy_optional(arena, value->text);
	return arena->failed ? -ENOMEM : 0;
}
