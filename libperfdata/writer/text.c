/* text.c - writes a text so that a whole copy of it exists at every moment. */
#include "libperfdata/writer/text.h"

#include "common/utf8.h"
#include "libperfdata/format/check.h"
#include "libperfdata/writer/key.h"
#include "libperfdata/writer/member.h"
#include "libperfdata/writer/shared_cell.h"

#define ATTEMPTS 200

/* Returns the cell's value as claimed, or 0. */
static uint64_t claim(struct series_record *series, uint64_t handle)
{
	for (int attempt = 0; attempt < ATTEMPTS && LOAD(series->cell.handle) == handle;
	     attempt++) {
		uint64_t seen = ACQUIRE(series->cell.value);
		uint64_t writer = seen & ~HOLDER_STATE_MASK;
		uint64_t claimed = process.holder | (seen & TEXT_SECOND);

		if (writer && (attempt < ATTEMPTS - 1 || member_holds(writer)))
			continue;
		if (shared_cell_swap(series, handle, seen, claimed))
			return claimed;
	}
	return 0;
}

static void fill(struct text_copy *copy, const char *value, size_t length)
{
	uint64_t check = length;

	for (size_t done = 0; done < length; done += WORD) {
		uint64_t word =
			done + WORD < length ? word_at(value + done) : last_word(value, length);

		STORE(copy->words[done / WORD], word);
		check = text_check_step(check, word);
	}
	STORE(copy->length, length);
	STORE(copy->check, check);
}

void text_write(struct series_record *series, uint64_t handle, const char *value)
{
	uint64_t claimed = process.holder ? claim(series, handle) : 0;

	if (!claimed)
		return;

	struct text_state *state = (void *)((char *)series + LOAD(series->state));
	size_t capacity = LOAD(state->capacity);
	uint64_t other = ~claimed & TEXT_SECOND;
	size_t length = utf8_fit(value, strnlen(value, capacity + 1), capacity);

	fill((void *)((char *)(state + 1) + (other ? text_copy_size(capacity) : 0)), value, length);
	/* The value alone: the series may have been removed, and its record waits for this. */
	SWAP_IF(series->cell.value, claimed, other);
}
