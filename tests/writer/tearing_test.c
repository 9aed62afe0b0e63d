/* tearing_test.c - the writer acts in the middle of one of a reader's reads, at each word in turn.
 *
 * The library is linked statically, so its pread() is the one below.
 */
#include "common/array.h"
#include "tests/writer/look.h"

#include <sys/param.h>
#include <sys/syscall.h>

enum {
	WORD = 8,
	TEXT_LENGTH = 40
};

static void (*in_the_tear)(void);
static off_t tear_at = -1;
static off_t torn_at;
static off_t furthest_read;
/* A copy need not go from front to back: any word may be the last that it takes. */
static bool only_one_word;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
ssize_t pread(int descriptor, void *out, size_t size, off_t offset)
{
	ssize_t got = syscall(SYS_pread64, descriptor, out, size, offset);
	off_t end = offset + (off_t)size;
	off_t late = tear_at;

	furthest_read = MAX(furthest_read, end);
	if (late <= offset || late >= end)
		return got;
	tear_at = -1;
	torn_at = late;
	in_the_tear();
	syscall(SYS_pread64, descriptor, (char *)out + (late - offset),
		only_one_word ? MIN(WORD, end - late) : end - late, late);
	return got;
}

static void tear_everywhere(void (*update)(void), void (*check)(const perfdata_snapshot *))
{
	perfdata_source *source = attach("test");
	size_t tears = 0;

	in_the_tear = update;
	check(look_through(source));
	for (off_t offset = WORD; offset < furthest_read; offset += WORD) {
		for (int way = 0; way < 2; way++) {
			only_one_word = way;
			tear_at = offset;
			check(look_through(source));
			tears += tear_at < 0;
		}
	}
	CHECK(tears > 100);
	perfdata_detach(source);
}

static perfdata_sampler sampler;
static uint64_t samples;
static unsigned samples_in_a_tear;

static void sample_rising_values(void)
{
	for (unsigned sample = 0; sample < samples_in_a_tear; sample++)
		perfdata_sample(sampler, ++samples);
}

static void check_sum_of_rising_values(const perfdata_snapshot *snapshot)
{
	const perfdata_distribution *read = value_in(snapshot, "sampler").distribution;

	CHECK(read->count <= samples && read->count + samples_in_a_tear >= samples);
	CHECK_EQUAL(read->sum[0], read->count * (read->count + 1) / 2);
	CHECK_EQUAL(read->squares[0], read->sum[0] * (2 * read->count + 1) / 3);
}

static void a_distribution_is_one_that_there_really_was(void)
{
	/* Within a batch, past one fold, and past two, which return to the same copy. */
	static const unsigned steps[] = { 3, 9, 16, 21 };

	open_test();
	sampler = new_sampler("sampler");
	perfdata_sample(sampler, ++samples);
	for (size_t step = 0; step < COUNT_OF(steps); step++) {
		samples_in_a_tear = steps[step];
		tear_everywhere(sample_rising_values, check_sum_of_rising_values);
	}
}

static perfdata_text text;

/* Twice, so that the copy which the reader has begun is written over. */
static void set_two_texts(void)
{
	static unsigned sets;
	char letters[TEXT_LENGTH + 1] = "";

	for (int turn = 0; turn < 2; turn++) {
		memset(letters, 'a' + (int)(sets++ % 26), TEXT_LENGTH);
		perfdata_text_set(text, letters);
	}
}

static void check_one_letter(const perfdata_snapshot *snapshot)
{
	const char *read = value_in(snapshot, "text").text;

	CHECK(read);
	CHECK_EQUAL(strspn(read, (char[]){ read[0], '\0' }), TEXT_LENGTH);
}

static void a_text_is_one_that_was_really_set(void)
{
	open_test();
	text = perfdata_text_new("text", TEXT_LENGTH, NULL);
	set_two_texts();
	tear_everywhere(set_two_texts, check_one_letter);
}

static off_t second_tear_earlier;
static bool torn_once;
static size_t replacements;

static void replace_text(const char *name)
{
	perfdata_text_remove(text);
	text = perfdata_text_new(name, TEXT_LENGTH, NULL);
}

/* The first tear makes the reader read the text again, and the second falls in that read. */
static void set_and_later_replace(void)
{
	if (!torn_once) {
		torn_once = true;
		set_two_texts();
		tear_at = torn_at - second_tear_earlier;
		return;
	}
	replacements++;
	replace_text("next");
	perfdata_text_set(text, "ANOTHER'S");
	perfdata_text_set(text, "ANOTHER'S");
}

static void check_own_text(const perfdata_snapshot *snapshot)
{
	if (index_of(snapshot, "text") != SIZE_MAX)
		check_one_letter(snapshot);
	torn_once = false;
	replace_text("text");
	set_two_texts();
}

static void a_text_read_again_is_never_the_next_in_its_record(void)
{
	open_test();
	replace_text("text");
	set_two_texts();
	for (second_tear_earlier = 32; second_tear_earlier <= 160; second_tear_earlier += 32)
		tear_everywhere(set_and_later_replace, check_own_text);
	CHECK(replacements > 10);
}

RUN_SCENARIOS(SCENARIO(a_distribution_is_one_that_there_really_was),
	      SCENARIO(a_text_is_one_that_was_really_set),
	      SCENARIO(a_text_read_again_is_never_the_next_in_its_record))
