/* arena.c - many small allocations that are freed together. */
#include "libperfdata/reader/model/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Blocks double from the first size to the second: a small snapshot stays small, and a large one
 * stays below the size at which malloc() maps fresh pages each time. */
#define SMALLEST_BLOCK ((size_t)512)
#define LARGEST_BLOCK ((size_t)32 * 1024)

struct arena_block {
	struct arena_block *older;
	size_t size;
	uint64_t bytes[];
};

static bool add_block(struct arena *arena, size_t needed)
{
	size_t usual = arena->newest ? MIN(arena->newest->size * 2, LARGEST_BLOCK) : SMALLEST_BLOCK;
	size_t size = MAX(usual, needed);
	struct arena_block *block = malloc(sizeof(*block) + size);

	if (!block)
		return false;
	block->older = arena->newest;
	block->size = size;
	arena->newest = block;
	arena->next = (char *)block->bytes;
	arena->left = size;
	return true;
}

void *arena_allocate(struct arena *arena, size_t size)
{
	size_t padded = roundup(MAX(size, 1), sizeof(uint64_t));

	if (size > PTRDIFF_MAX || (padded > arena->left && !add_block(arena, padded))) {
		arena->failed = true;
		return NULL;
	}

	void *space = arena->next;

	arena->next += padded;
	arena->left -= padded;
	return space;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
	void *copy = arena_allocate(arena, size);

	return copy ? memcpy(copy, bytes, size) : NULL;
}

void arena_free(struct arena *arena)
{
	while (arena->newest) {
		struct arena_block *block = arena->newest;

		arena->newest = block->older;
		free(block);
	}
	*arena = (struct arena){ 0 };
}
