/* terminal_test.c - other programs' text on a terminal. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/support.h"
#include "tests/support/toolkit.h"
#include "toolkit/text/terminal.h"

static void controls_and_bad_bytes_are_spelled_out_and_the_rest_is_kept(void **state)
{
	const char *text = "a\033[2J\n\t\x7f\xc2\x9b\u2028\u200f\xff\xed\xa0\x80 日本";

	assert_string_equal(WRITTEN(*state, terminal_add, text),
			    "a\\x1b[2J\\n\\t\\x7f\\u009b\\u2028\\u200f\\xff\\xed\\xa0\\x80 日本");
	assert_string_equal(WRITTEN(*state, terminal_add_data, "\033\n\t\r日本"),
			    "\\x1b\n\t\\r日本");
}

static void width_counts_columns(void **state)
{
	assert_int_equal(terminal_width("日本e\u0301\n"), 7);
	assert_string_equal(WRITTEN(*state, terminal_add_cut, "日本語", 6), "日本語");
	assert_string_equal(WRITTEN(*state, terminal_add_cut, "日本語", 4), "日~");
	assert_string_equal(WRITTEN(*state, terminal_add_cell, "日本", 5, ALIGN_RIGHT), " 日本");
}

static void a_cell_of_any_bytes_has_its_width_and_no_control(void **state)
{
	static const char *const pieces[] = { "a", " ", "\033", "日", "\xe6", "\u0301", "\r", "😀" };
	struct buffer *text = new_buffer(*state);
	struct buffer *cell = new_buffer(*state);
	struct random dice = { 4 };

	for (int i = 0; i < 5000; i++) {
		size_t width = random_below(&dice, 20);

		buffer_clear(text);
		buffer_clear(cell);
		for (uint64_t left = random_below(&dice, 12); left; left--)
			buffer_add_string(text, pieces[random_below(&dice, 8)]);
		terminal_add_cell(cell, buffer_string(text), width,
				  i % 2 ? ALIGN_LEFT : ALIGN_RIGHT);
		assert_int_equal(terminal_width(buffer_string(cell)), width);
		assert_null(strpbrk(buffer_string(cell), "\033\r"));
	}
}

static void only_a_terminal_without_utf8_gets_ascii(void **state)
{
	int terminal = posix_openpt(O_RDWR | O_NOCTTY);

	if (terminal < 0)
		skip_because("there are no pseudo-terminals");
	terminal_setup(terminal);
	assert_false(terminal_is_ascii());
	setenv("LC_ALL", "C", 1);
	terminal_setup(terminal);
	assert_string_equal(WRITTEN(*state, terminal_add, "日😀"), "\\u65e5\\U0001f600");
	close(terminal);
	terminal_setup(-1);
	assert_string_equal(WRITTEN(*state, terminal_add, "日"), "日");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(controls_and_bad_bytes_are_spelled_out_and_the_rest_is_kept),
		sandbox_test(width_counts_columns),
		sandbox_test(a_cell_of_any_bytes_has_its_width_and_no_control),
		sandbox_test(only_a_terminal_without_utf8_gets_ascii),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
