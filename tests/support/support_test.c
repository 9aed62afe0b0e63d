/* support_test.c - the helpers on which other tests rest. */
#include "tests/support/support.h"

#include "tests/support/json.h"
#include "tests/support/terminal.h"

#include <stdlib.h>

static void a_run_keeps_output_errors_and_status_apart(void **state)
{
	struct result got = run_with(
		*state, (struct launch){ .argv = WORDS("sh", "-c", "cat; echo $WORD >&2; exit 3"),
					 .environment = WORDS("WORD=oops"),
					 .input = "in\n" });

	assert_string_equal(got.out, "in\n");
	assert_string_equal(got.err, "oops\n");
	assert_int_equal(got.status, 3);
}

static void a_child_answers_until_a_signal_ends_it(void **state)
{
	struct child *echo = child_start(*state, "cat", NULL);

	assert_string_equal(child_ask(echo, "one\ntwo\nok"), "one\ntwo");
	child_signal(echo, SIGSTOP);
	assert_true(process_is_stopped(echo->pid));
	assert_int_equal(child_end(echo, SIGKILL).status, 128 + SIGKILL);
}

static void teardown_ends_grandchildren_and_removes_files(void **state)
{
	void *inner;

	assert_int_equal(sandbox_setup(&inner), 0);
	char *file = sandbox_format(*state, "%s", write_file(inner, "deep/down/file", "text"));
	pid_t orphan = (pid_t)strtol(run_shell(inner, "sleep 600 & echo $!").out, NULL, 10);

	assert_false(process_has_ended(orphan));
	assert_int_equal(sandbox_teardown(&inner), 0);
	assert_true(process_has_ended(orphan));
	assert_false(file_exists(file));
}

static void a_metric_is_found_by_name_and_labels(void **state)
{
	json_object *snapshot = parse_json(
		*state,
		"{\"metrics\":[{\"name\":\"a\",\"labels\":{\"k\":\"x\"},\"value\":1},"
		"{\"name\":\"a\",\"labels\":{\"k\":\"y\"},\"value\":18446744073709551615}]}\n");

	assert_int_equal(member_unsigned(find_metric(snapshot, "a{k=y}"), "value"), UINT64_MAX);
	assert_string_equal(member_text(snapshot, "metrics.0.labels.k"), "x");
	assert_false(has_metric(snapshot, "a{k=z}"));
}

static void a_terminal_has_its_size_takes_keys_and_gives_the_status(void **state)
{
	struct terminal *terminal =
		terminal_start(*state, 90, 20, "stty size; read -r code; exit $code");

	terminal_await(terminal, "20 90");
	terminal_type(terminal, "7");
	terminal_press(terminal, "Enter");
	assert_int_equal(terminal_wait(terminal), 7);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_run_keeps_output_errors_and_status_apart),
		sandbox_test(a_child_answers_until_a_signal_ends_it),
		sandbox_test(teardown_ends_grandchildren_and_removes_files),
		sandbox_test(a_metric_is_found_by_name_and_labels),
		sandbox_test(a_terminal_has_its_size_takes_keys_and_gives_the_status),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
