/* bytes.c - the numbers and strings that a recording's chunks are made of. */
#include "toolkit/store/bytes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define FIRST_CAPACITY 256

union real_bits {
	double real;
	uint64_t bits;
};

bool bytes_reserve(struct bytes *bytes, size_t more)
{
	if (bytes->data && more <= bytes->capacity - bytes->size)
		return true;

	size_t capacity = MAX(bytes->size + more + FIRST_CAPACITY, 2 * bytes->capacity);
	unsigned char *data = realloc(bytes->data, capacity);

	if (!data) {
		bytes->failed = true;
		return false;
	}
	bytes->data = data;
	bytes->capacity = capacity;
	return true;
}

void bytes_free(struct bytes *bytes)
{
	free(bytes->data);
	*bytes = (struct bytes){ 0 };
}

void put_bytes(struct bytes *bytes, const void *data, size_t size)
{
	if (!size || !bytes_reserve(bytes, size))
		return;
	memcpy(bytes->data + bytes->size, data, size);
	bytes->size += size;
}

void put_string(struct bytes *bytes, const char *string)
{
	if (!string)
		string = "";
	put_bytes(bytes, string, strlen(string) + 1);
}

const char *take_string(struct scanner *scanner)
{
	const unsigned char *start = scanner->at;
	const unsigned char *end = scanner->left ? memchr(start, 0, scanner->left) : NULL;

	if (!end) {
		scanner->failed = true;
		scanner->left = 0;
		return "";
	}
	scanner->at = end + 1;
	scanner->left -= (size_t)(scanner->at - start);
	return (const char *)start;
}

uint64_t take_at_most(struct scanner *scanner, uint64_t limit)
{
	uint64_t number = take_number(scanner);

	if (number <= limit)
		return number;
	scanner->failed = true;
	return 0;
}

/* Near values share their high bits and round ones their low bits; neither kind is stored. */
void put_real(struct bytes *bytes, double value, double like)
{
	uint64_t differing = (union real_bits){ value }.bits ^ (union real_bits) { like }.bits;
	unsigned lowest = (unsigned)__builtin_ffsll((long long)differing);

	put_number(bytes, lowest);
	if (lowest)
		put_number(bytes, differing >> (lowest - 1));
}

double take_real(struct scanner *scanner, double like)
{
	union real_bits value = { like };
	uint64_t lowest = take_at_most(scanner, 64);

	if (lowest)
		value.bits ^= take_number(scanner) << (lowest - 1);
	return value.real;
}
