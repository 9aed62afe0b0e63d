/* distribution.c - a sampler's or timer's value as bytes, given the one before. */
#include "toolkit/store/distribution.h"

#include "common/array.h"

#include <string.h>

#define AT(member) offsetof(perfdata_distribution, member)
#define STEADY 0 /* the offset of `size`, which is no stored word */

/* The stored words, those that change most first. Each is expected to change by as much as the
 * word that it follows, which comes earlier. */
static const struct word {
	size_t offset;
	size_t follows;
} words[] = {
	{ AT(count), STEADY },	    { AT(sum[0]), STEADY },	{ AT(squares[0]), STEADY },
	{ AT(total), AT(sum[0]) },  { AT(self), AT(total) },	{ AT(active), STEADY },
	{ AT(oldest), STEADY },	    { AT(cpu), STEADY },	{ AT(max), STEADY },
	{ AT(min), STEADY },	    { AT(squares[1]), STEADY }, { AT(sum[1]), STEADY },
	{ AT(squares[2]), STEADY },
};

#define WORD_COUNT COUNT_OF(words)
#define BUCKETS_CHANGED 1U
#define WORD_SURPRISES(word) (2U << (word))

static uint64_t word_at(const perfdata_distribution *distribution, size_t offset)
{
	uint64_t value;

	memcpy(&value, (const char *)distribution + offset, sizeof(value));
	return value;
}

static uint64_t expected_word(const struct word *word, const struct track *track,
			      const perfdata_distribution *now)
{
	const perfdata_distribution *before = track->last.distribution;
	uint64_t last = word_at(before, word->offset);

	if (word->offset == AT(count))
		return last + track->step;
	if (word->follows == STEADY || track->kind != PERFDATA_TIMER)
		return last;
	return last + word_at(now, word->follows) - word_at(before, word->follows);
}

/* New samples are expected to spread as all the earlier ones did. */
static uint64_t expected_bucket(uint64_t last, const perfdata_distribution *before, uint64_t count)
{
	if (count <= before->count || !before->count)
		return last;
	return last + (uint64_t)((unsigned __int128)last * (count - before->count) / before->count);
}

static bool same_buckets(const perfdata_distribution *left, const perfdata_distribution *right)
{
	size_t size = left->bucket_count * sizeof(perfdata_bucket);

	return left->bucket_count == right->bucket_count &&
	       (!size || memcmp(left->buckets, right->buckets, size) == 0);
}

/* The count in bucket @index. Calls with rising indexes share @position. */
static uint64_t count_in(const perfdata_distribution *distribution, uint64_t index,
			 size_t *position)
{
	for (; *position < distribution->bucket_count; ++*position) {
		const perfdata_bucket *bucket = &distribution->buckets[*position];

		if (bucket->index >= index)
			return bucket->index == index ? bucket->count : 0;
	}
	return 0;
}

/* First the buckets that were empty until now, then the surprise in each of the others. */
static void put_buckets(struct buffer *bytes, const perfdata_distribution *before,
			const perfdata_distribution *now)
{
	uint64_t floor = 0;
	size_t position = 0;

	for (size_t at = 0; at < now->bucket_count; at++) {
		const perfdata_bucket *bucket = &now->buckets[at];

		if (count_in(before, bucket->index, &position))
			continue;
		put_number(bytes, bucket->index + 1 - floor);
		put_number(bytes, bucket->count);
		floor = bucket->index + 1;
	}
	put_number(bytes, 0);

	position = 0;
	for (size_t at = 0; at < before->bucket_count; at++) {
		const perfdata_bucket *bucket = &before->buckets[at];

		put_difference(bytes, count_in(now, bucket->index, &position) -
					      expected_bucket(bucket->count, before, now->count));
	}
}

static size_t take_new_buckets(struct scan *scan, perfdata_bucket added[PERFDATA_BUCKETS])
{
	size_t count = 0;

	for (uint64_t floor = 0, gap; (gap = take_at_most(scan, PERFDATA_BUCKETS - floor));) {
		floor += gap;
		added[count++] = (perfdata_bucket){ take_number(scan), floor - 1 };
	}
	return count;
}

static size_t take_buckets(struct scan *scan, const perfdata_distribution *before, uint64_t total,
			   perfdata_bucket room[PERFDATA_BUCKETS])
{
	perfdata_bucket added[PERFDATA_BUCKETS];
	size_t added_count = take_new_buckets(scan, added);
	size_t next = 0;
	size_t count = 0;

	if (added_count > PERFDATA_BUCKETS - before->bucket_count) {
		scan->failed = true;
		return 0;
	}
	for (size_t at = 0; at < before->bucket_count; at++) {
		perfdata_bucket bucket = before->buckets[at];

		while (next < added_count && added[next].index < bucket.index)
			room[count++] = added[next++];
		bucket.count = expected_bucket(bucket.count, before, total) + take_difference(scan);
		if (bucket.count)
			room[count++] = bucket;
	}
	while (next < added_count)
		room[count++] = added[next++];
	return count;
}

void distribution_put(struct buffer *bytes, const struct track *track,
		      const perfdata_distribution *now)
{
	unsigned mask = same_buckets(track->last.distribution, now) ? 0 : BUCKETS_CHANGED;
	uint64_t surprises[WORD_COUNT];

	for (size_t word = 0; word < WORD_COUNT; word++) {
		surprises[word] =
			word_at(now, words[word].offset) - expected_word(&words[word], track, now);
		if (surprises[word])
			mask |= WORD_SURPRISES(word);
	}
	put_number(bytes, mask);
	for (size_t word = 0; word < WORD_COUNT; word++)
		if (surprises[word])
			put_difference(bytes, surprises[word]);
	if (mask & BUCKETS_CHANGED)
		put_buckets(bytes, track->last.distribution, now);
}

void distribution_take(struct scan *scan, const struct track *track, perfdata_distribution *now,
		       perfdata_bucket room[PERFDATA_BUCKETS])
{
	uint64_t mask = take_at_most(scan, WORD_SURPRISES(WORD_COUNT) - 1);

	*now = *track->last.distribution;
	for (size_t word = 0; word < WORD_COUNT; word++) {
		uint64_t value = expected_word(&words[word], track, now);

		if (mask & WORD_SURPRISES(word))
			value += take_difference(scan);
		memcpy((char *)now + words[word].offset, &value, sizeof(value));
	}
	if (mask & BUCKETS_CHANGED) {
		now->bucket_count = take_buckets(scan, track->last.distribution, now->count, room);
		now->buckets = room;
	}
}
