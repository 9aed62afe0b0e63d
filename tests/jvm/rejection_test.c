/* rejection_test.c - hsperfdata files that cannot be read, or not yet. */
#include "tests/jvm/made_file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void assert_refused(const char *path, int error, const char *reason)
{
	perfdata_source *source;
	perfdata_problem problem = { "" };
	int result = perfdata_attach_file(path, &source, &problem);

	if (result == 0)
		perfdata_detach(source);
	assert_contains(problem.text, reason);
	assert_int_equal(result, error);
}

struct flaw {
	size_t field;
	size_t size;
	int64_t value;
	const char *reason;
	int error;
};

static void assert_each_refused(struct sandbox *box, const struct made_file *sound, size_t base,
				const struct flaw *flaws)
{
	for (const struct flaw *flaw = flaws; flaw->reason; flaw++) {
		struct made_file file = *sound;

		made_put(&file, base + flaw->field, flaw->size, flaw->value);
		assert_refused(made_save(box, &file, "saved"), flaw->error ? flaw->error : -EBADMSG,
			       flaw->reason);
	}
}

static void a_bad_prologue_is_refused(void **state)
{
	static const struct flaw flaws[] = {
		{ 3, 1, 0xC1, "neither", -EMEDIUMTYPE },
		{ AT_MAJOR, 1, 1, "format 1.0", -EPROTONOSUPPORT },
		{ AT_MAJOR, 1, 3, "format 3.0", -EPROTONOSUPPORT },
		{ AT_MINOR, 1, 1, "format 2.1", -EPROTONOSUPPORT },
		{ AT_FIRST_ENTRY, 4, 28, "inside its prologue", 0 },
		{ AT_FIRST_ENTRY, 4, -32, "inside its prologue", 0 },
		{ AT_FIRST_ENTRY, 4, 34, "not aligned", 0 },
		{ AT_FIRST_ENTRY, 4, MADE_SIZE + 4, "past the end", 0 },
		{ AT_FIRST_ENTRY, 4, INT32_MAX - 3, "past the end", 0 },
		{ 0 },
	};

	assert_each_refused(*state, made_jvm(*state, "Shop"), 0, flaws);
}

/* The entry is the last, where one that is still being written would be let pass. */
static void a_bad_integer_entry_is_refused(void **state)
{
	static const struct flaw flaws[] = {
		{ AT_LENGTH, 4, -8, "shorter than its header", 0 },
		{ AT_LENGTH, 4, 16, "shorter than its header", 0 },
		{ AT_LENGTH, 4, INT32_MAX, "past the end", 0 },
		{ AT_LENGTH, 4, 42, "not aligned", 0 },
		{ AT_LENGTH, 4, 36, "does not fit", 0 },
		{ AT_NAME_OFFSET, 4, 16, "wrong place", 0 },
		{ AT_NAME_OFFSET, 4, 32, "wrong place", 0 },
		{ AT_NAME_OFFSET, 4, 400, "wrong place", 0 },
		{ AT_DATA_OFFSET, 4, -8, "wrong place", 0 },
		{ AT_DATA_OFFSET, 4, 24, "name that does not end", 0 },
		{ AT_DATA_OFFSET, 4, INT32_MAX, "does not fit", 0 },
		{ AT_TYPE, 1, 'D', "not a 64-bit integer", 0 },
		{ AT_TYPE, 1, 'B', "not a 64-bit integer", 0 },
		{ AT_VECTOR_LENGTH, 4, 1, "not a string", 0 },
		{ AT_UNIT, 1, 0, "unknown unit", 0 },
		{ AT_UNIT, 1, 7, "unknown unit", 0 },
		{ AT_VARIABILITY, 1, 0, "unknown variability", 0 },
		{ AT_VARIABILITY, 1, 4, "unknown variability", 0 },
		{ 0 },
	};
	struct made_file *file = made_jvm(*state, "Shop");

	assert_each_refused(*state, file, made_events(file, "requests", 1), flaws);
}

static void a_bad_string_entry_is_refused(void **state)
{
	static const struct flaw flaws[] = {
		{ AT_VECTOR_LENGTH, 4, -1, "does not fit", 0 },
		{ AT_VECTOR_LENGTH, 4, 7, "does not fit", 0 },
		{ AT_VECTOR_LENGTH, 4, INT32_MAX, "does not fit", 0 },
		{ AT_DATA_OFFSET, 4, 0, "wrong place", 0 },
		{ AT_UNIT, 1, PERFDATA_JVM_BYTES, "not a string", 0 },
		{ AT_VARIABILITY, 1, PERFDATA_JVM_MONOTONIC, "monotonic string", 0 },
		{ 0 },
	};
	struct made_file *file = made_jvm(*state, "Shop");
	size_t entry = made_string(file, "cause", "No GC");

	made_events(file, "after", 1);
	assert_each_refused(*state, file, entry, flaws);
}

static void junk_after_the_last_entry_is_refused(void **state)
{
	static const struct flaw flaws[] = {
		{ AT_LENGTH, 4, 0x6B6E756A, "past the end", 0 },
		{ AT_LENGTH, 4, 40, "wrong place", 0 },
		{ 0 },
	};
	struct made_file *file = made_jvm(*state, "Shop");

	assert_each_refused(*state, file, file->used, flaws);
	for (file->size = file->used + 1; file->size < file->used + 4; file->size++)
		assert_refused(made_save(*state, file, "saved"), -EBADMSG, "past the end");
}

static void a_file_cut_anywhere_inside_an_entry_is_refused(void **state)
{
	struct made_file *file = made_blank(*state, false);

	made_events(file, "requests", 1);
	for (file->size = 4; file->size < file->used; file->size++)
		if (file->size != PROLOGUE_SIZE)
			assert_refused(made_save(*state, file, "saved"), -EBADMSG, "damaged");
}

static void entries_past_the_limit_are_refused_without_being_read(void **state)
{
	struct made_file *file = made_blank(*state, false);

	made_put(file, made_events(file, "vast", 1) + AT_LENGTH, 4, 1 << 30);
	assert_int_equal(truncate(made_save(*state, file, "saved"), INT32_MAX), 0);
	assert_refused("saved", -EBADMSG, "limit of 64 MiB");
}

static void each_stage_of_starting_is_not_ready_rather_than_damaged(void **state)
{
	struct made_file *file = made_jvm(*state, "Shop");

	file->bytes[AT_ACCESSIBLE] = 0;
	assert_refused(made_save(*state, file, "saved"), -EAGAIN, "not ready");
	memset(file->bytes, 0, sizeof(file->bytes));
	assert_refused(made_save(*state, file, "hsperfdata_alice/1"), -EAGAIN, "not ready");
	assert_refused(write_file(*state, "hsperfdata_alice/1", ""), -EAGAIN, "not ready");
}

static void a_file_that_shrinks_or_is_replaced_under_the_reader_is_an_error(void **state)
{
	struct made_file *file = made_jvm(*state, "Shop");
	perfdata_source *source = attach_saved(*state, made_save(*state, file, "saved"));
	perfdata_problem problem;

	made_events(file, "sun.rt.createVmBeginTime", MADE_BEGIN_MS + 1);
	made_save(*state, file, "saved");
	assert_int_equal(perfdata_jvm_read(source, &problem), -EBADMSG);
	assert_contains(problem.text, "another JVM");
	for (off_t size = 64; size >= 0; size -= 64) {
		assert_int_equal(truncate("saved", size), 0);
		assert_int_equal(perfdata_jvm_read(source, &problem), -EBADMSG);
		assert_contains(problem.text, "damaged");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_bad_prologue_is_refused),
		sandbox_test(a_bad_integer_entry_is_refused),
		sandbox_test(a_bad_string_entry_is_refused),
		sandbox_test(junk_after_the_last_entry_is_refused),
		sandbox_test(a_file_cut_anywhere_inside_an_entry_is_refused),
		sandbox_test(entries_past_the_limit_are_refused_without_being_read),
		sandbox_test(each_stage_of_starting_is_not_ready_rather_than_damaged),
		sandbox_test(a_file_that_shrinks_or_is_replaced_under_the_reader_is_an_error),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
