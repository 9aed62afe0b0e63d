/* bucket.h - the log-linear buckets of a distribution: 16 to an octave, exact below 32. */
#ifndef FORMAT_BUCKET_H
#define FORMAT_BUCKET_H

#include <stdint.h>

#define BUCKET_STEP_BITS 4U
#define BUCKET_STEPS (1U << BUCKET_STEP_BITS)

static inline unsigned bucket_index(uint64_t value)
{
	unsigned top_bit = 63U ^ (unsigned)__builtin_clzll(value | BUCKET_STEPS);
	unsigned shift = top_bit - BUCKET_STEP_BITS;

	return shift * BUCKET_STEPS + (unsigned)(value >> shift);
}

/* The same for a value that a double holds exactly: its exponent and first four bits are the
 * bucket. This is for speed, as some processors find a top bit in microcode. */
static inline unsigned bucket_index_of_small(uint64_t value)
{
	const uint64_t bias = (1023 + BUCKET_STEP_BITS - 1) * BUCKET_STEPS;
	union {
		double real;
		uint64_t bits;
	} converted = { .real = (double)(int64_t)value };

	return (unsigned)(value < BUCKET_STEPS
				  ? value
				  : (converted.bits >> (52 - BUCKET_STEP_BITS)) - bias);
}

static inline unsigned bucket_width_bits(unsigned index)
{
	return index < BUCKET_STEPS ? 0 : index / BUCKET_STEPS - 1;
}

static inline uint64_t bucket_first(unsigned index)
{
	unsigned shift = bucket_width_bits(index);

	return (uint64_t)(index - shift * BUCKET_STEPS) << shift;
}

/* Inclusive, because the bound above the last bucket does not fit in 64 bits. */
static inline uint64_t bucket_last(unsigned index)
{
	return bucket_first(index) + ((UINT64_C(1) << bucket_width_bits(index)) - 1);
}

static inline uint64_t bucket_midpoint(unsigned index)
{
	return bucket_first(index) + ((UINT64_C(1) << bucket_width_bits(index)) >> 1);
}

#endif
