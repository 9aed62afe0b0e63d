/* run_test.c - run: the report, the exit status and what is left behind. */
#include "tests/cli/stories.h"

#include <string.h>

#define RUN_PUBLISHER(box, lines, ...) \
	run_with(box, (struct launch){ .argv = WORDS("perfstat", "run", __VA_ARGS__, \
						     program_path(box, "tests/publisher")), \
				       .input = (lines) })

static void assert_nothing_is_left(struct sandbox *box)
{
	assert_prints(run_shell(box, "ls -A \"$PERFDATA_DIR\""), "");
}

static void a_program_that_never_opens_a_region_is_reported_after_its_own_output(void **state)
{
	struct sandbox *box = *state;
	const char *out = assert_succeeds(RUN_PUBLISHER(box, "add orders 3\n", "--"));

	assert_matches(out, "^ok\npublisher .* exited ");
	assert_matches(out, "^orders +3$");
	assert_nothing_is_left(box);
}

static void json_has_stdout_to_itself_unless_it_goes_to_a_file(void **state)
{
	struct sandbox *box = *state;
	struct result result = RUN_PUBLISHER(box, "open shop\nadd orders 3\n", "-o", "json");
	json_object *report = parse_json(box, assert_succeeds(result));

	assert_string_equal(result.err, "ok\nok\n");
	assert_string_equal(member_text(report, "region.name"), "shop");
	assert_int_equal(member_unsigned(find_metric(report, "orders"), "value"), 3);
	assert_prints(RUN_PUBLISHER(box, "add orders 4\n", "-o", "json", "--report", "report"),
		      "ok\n");
	assert_prints(PERFSTAT(box, "get", "-f", "report", "orders"), "4\n");
}

static void a_check_decides_the_status_unless_the_program_fails(void **state)
{
	struct sandbox *box = *state;
	const char *lines = "record handle 2000000\n";

	assert_succeeds(
		RUN_PUBLISHER(box, lines, "--check", "handle:p99 < 3ms and rate(handle) > 0"));
	assert_fails(RUN_PUBLISHER(box, lines, "--check", "handle:p99 < 1ms"), 1, "handle:p99 = 2");
	assert_fails(RUN_PUBLISHER(box, lines, "--check", "absent < 1"), 3, "no data");

	struct result failed =
		RUN_PUBLISHER(box, "add orders 3\nexit 7\n", "--check", "orders > 5");

	assert_int_equal(failed.status, 7);
	assert_matches(failed.out, "^orders +3$");
	assert_nothing_is_left(box);
}

static void a_program_that_cannot_run_or_publishes_nothing_is_told_apart(void **state)
{
	struct sandbox *box = *state;

	write_file(box, "notes", "");
	assert_fails(PERFSTAT(box, "run", "./absent"), 127, "cannot run './absent'");
	assert_fails(PERFSTAT(box, "run", "./notes"), 126, "cannot run");
	assert_fails(PERFSTAT(box, "run", "true"), 3, "published no metrics");
	assert_fails(PERFSTAT(box, "run", "sh", "-c", "exit 9"), 9, "published no metrics");
	assert_fails(PERFSTAT(box, "run", "-w", "absent/x.db", "touch", "ran"), 5, "absent");
	assert_false(file_exists("ran"));
	assert_nothing_is_left(box);
}

static void a_signal_is_passed_on_and_the_last_values_are_reported(void **state)
{
	struct sandbox *box = *state;
	struct child *runner = child_start(box, "perfstat", "run", "--",
					   program_path(box, "tests/publisher"), "shop", NULL);

	child_ask(runner, "add orders 3");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "orders"), "3\n");
	kill(runner->pid, SIGTERM);
	assert_contains(child_read_line(runner), " dead ");

	struct result result = child_wait(runner);

	assert_int_equal(result.status, 128 + SIGTERM);
	assert_matches(result.out, "^orders +3$");
	assert_nothing_is_left(box);
}

static void a_perfstat_within_the_command_publishes_nothing(void **state)
{
	struct result result =
		PERFSTAT(*state, "run", program_path(*state, "perfstat"), "--version");

	assert_int_equal(result.status, 3);
	assert_contains(result.err, "published no metrics");
}

static void every_program_of_a_script_is_reported_and_checked_together(void **state)
{
	struct sandbox *box = *state;
	const char *publisher = program_path(box, "tests/publisher");
	const char *script =
		sandbox_format(box, "echo add orders 3 | '%s' a; echo add orders 4 | '%s' b",
			       publisher, publisher);
	struct result result =
		PERFSTAT(box, "run", "-o", "json", "--check", "orders == 7", "sh", "-c", script);

	assert_string_equal(
		column_of(box, parse_json_lines(box, assert_succeeds(result)), "orders", "value"),
		"3 4");
	assert_succeeds(
		PERFSTAT(box, "run", "-n", "b", "--check", "orders == 4", "sh", "-c", script));
	assert_matches(assert_succeeds(PERFSTAT(box, "run", "--sum", "sh", "-c", script)),
		       "^orders +7$");

	const char *page =
		assert_succeeds(PERFSTAT(box, "run", "-o", "prometheus", "sh", "-c", script));

	assert_matches(page, "^orders_total.region=\"a\".* 3\norders_total.region=\"b\".* 4$");
	assert_nothing_is_left(box);
}

static void the_run_is_recorded_as_it_goes(void **state)
{
	struct sandbox *box = *state;
	struct child *runner = child_start(box, "perfstat", "run", "-w", "run.db", "-i", "10ms",
					   program_path(box, "tests/publisher"), "shop", NULL);

	child_ask(runner, "add orders 3");
	wait_until(strcmp(PERFSTAT(box, "get", "-f", "run.db", "orders").out, "3\n") == 0);
	child_ask(runner, "add orders 4");
	assert_succeeds(child_wait(runner));
	assert_prints(PERFSTAT(box, "get", "-f", "run.db", "orders"), "7\n");
	assert_string_equal(member_text(JSON_OF(box, "-f", "run.db"), "region.state"), "exited");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_program_that_never_opens_a_region_is_reported_after_its_own_output),
		sandbox_test(json_has_stdout_to_itself_unless_it_goes_to_a_file),
		sandbox_test(a_check_decides_the_status_unless_the_program_fails),
		sandbox_test(a_program_that_cannot_run_or_publishes_nothing_is_told_apart),
		sandbox_test(a_signal_is_passed_on_and_the_last_values_are_reported),
		sandbox_test(a_perfstat_within_the_command_publishes_nothing),
		sandbox_test(every_program_of_a_script_is_reported_and_checked_together),
		sandbox_test(the_run_is_recorded_as_it_goes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
