/* bytes.h - the numbers and strings that a recording's chunks are made of.
 *
 * A failure in either direction is kept in `failed`, so callers check once, at the end.
 */
#ifndef STORE_BYTES_H
#define STORE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NUMBER_MAX_BYTES 10

/* A growing buffer. Zeroed, it is empty. */
struct bytes {
	unsigned char *data;
	size_t size;
	size_t capacity;
	bool failed; /* out of memory */
};

/* A place in bytes that may be damaged. */
struct scanner {
	const unsigned char *at;
	size_t left;
	bool failed;
};

/* Makes room for @more bytes after the present ones. */
bool bytes_reserve(struct bytes *bytes, size_t more);
void bytes_free(struct bytes *bytes);
void put_bytes(struct bytes *bytes, const void *data, size_t size);

/* A string is stored with its NUL, so it is read in place. After a failure it is "". */
void put_string(struct bytes *bytes, const char *string);
const char *take_string(struct scanner *scanner);

/* A double is stored as the bits in which it differs from @like. */
void put_real(struct bytes *bytes, double value, double like);
double take_real(struct scanner *scanner, double like);

/* A number that is at most @limit. After a failure it is 0. */
uint64_t take_at_most(struct scanner *scanner, uint64_t limit);

static inline struct scanner scanner_of(const struct bytes *bytes)
{
	return (struct scanner){ .at = bytes->data, .left = bytes->size };
}

static inline void put_number(struct bytes *bytes, uint64_t number)
{
	if (bytes->capacity - bytes->size < NUMBER_MAX_BYTES &&
	    !bytes_reserve(bytes, NUMBER_MAX_BYTES))
		return;

	unsigned char *at = bytes->data + bytes->size;

	for (; number >= 0x80; number >>= 7)
		*at++ = (unsigned char)(number | 0x80);
	*at++ = (unsigned char)number;
	bytes->size = (size_t)(at - bytes->data);
}

static inline uint64_t take_number(struct scanner *scanner)
{
	uint64_t number = 0;

	for (unsigned shift = 0; shift < 64 && scanner->left; shift += 7) {
		unsigned char byte = *scanner->at++;

		scanner->left--;
		number |= (uint64_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			return number;
	}
	scanner->failed = true;
	return 0;
}

/* A difference wraps, and is short when it is near zero on either side. */
static inline void put_difference(struct bytes *bytes, uint64_t difference)
{
	put_number(bytes, difference << 1 ^ -(difference >> 63));
}

static inline uint64_t take_difference(struct scanner *scanner)
{
	uint64_t number = take_number(scanner);

	return number >> 1 ^ -(number & 1);
}

#endif
