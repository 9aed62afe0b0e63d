/* tally.h - one lane's share of a sampler or timer. */
#ifndef WRITER_TALLY_H
#define WRITER_TALLY_H

#include "libperfdata/format/bucket.h"
#include "libperfdata/format/check.h"
#include "libperfdata/format/wide.h"
#include "libperfdata/writer/process.h"

static inline struct tally_record *tally_of(const struct cell *cell)
{
	return at((uint32_t)LOAD(cell->value));
}

/* Gives @cell an empty tally for @handle: the one it has, or a new one. Inside the gate. */
bool tally_attach(struct cell *cell, uint64_t handle);

/* Zeroes the samples of a tally in the region at @base. */
void tally_clear(struct tally_record *tally, void *base);

/* Takes over from a process that may have been killed in the middle of a sample. */
void tally_adopt(struct tally_record *tally);

/* tally_add() for a sample whose buckets do not exist yet. */
void tally_add_slowly(struct tally_record *tally, uint64_t value, uint64_t total, uint64_t self);

/* Counts a sample that was lost for want of space as an error. */
void tally_report_no_space(void);

ALWAYS_INLINE void tally_write_sums(struct sums *to, const struct sums *from, uint64_t value,
				    uint64_t total, uint64_t self)
{
	uint128 square = (uint128)value * value;
	uint128 sum = wide_join(from->sum) + value;
	uint128 squares = wide_join(from->squares) + square;
	struct sums next = {
		.count = from->count + 1,
		.sum = { (uint64_t)sum, (uint64_t)(sum >> 64) },
		.squares = { (uint64_t)squares, (uint64_t)(squares >> 64),
			     from->squares[2] + (squares < square) },
		.total = from->total + total,
		.self = from->self + self,
	};

	STORE(to->count, next.count);
	STORE(to->sum[0], next.sum[0]);
	STORE(to->sum[1], next.sum[1]);
	STORE(to->squares[0], next.squares[0]);
	STORE(to->squares[1], next.squares[1]);
	STORE(to->squares[2], next.squares[2]);
	STORE(to->total, next.total);
	STORE(to->self, next.self);
	STORE(to->check, sums_check(&next));
}

ALWAYS_INLINE void tally_commit(struct tally_record *tally, unsigned index, uint64_t value,
				uint64_t total, uint64_t self)
{
	struct buckets_record *buckets = at(tally->groups[index / GROUP_BUCKETS]);
	uint64_t *count = &buckets->counts[index % GROUP_BUCKETS];
	uint32_t current = tally->current;

	if (unlikely(value < tally->min))
		STORE(tally->min, value);
	if (unlikely(value > tally->max))
		STORE(tally->max, value);
	tally_write_sums(&tally->sums[current ^ 1], &tally->sums[current], value, total, self);
	/* This is what makes the sample count. Pairs with the acquires in shared_copy(). */
	RELEASE(*count, *count + 1);
	RELEASE(tally->current, current ^ 1);
}

/* Records @value, and adds to a timer's total and self time. */
ALWAYS_INLINE void tally_add(struct tally_record *tally, uint64_t value, uint64_t total,
			     uint64_t self)
{
	unsigned index = bucket_index(value);

	if (likely(tally->groups[index / GROUP_BUCKETS]))
		tally_commit(tally, index, value, total, self);
	else
		tally_add_slowly(tally, value, total, self);
}

#endif
