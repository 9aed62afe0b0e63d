/* check_test.c - perfstat check, end to end. */
#include "tests/rules/files.h"

#define CHECK(...) run(*state, "perfstat", "check", __VA_ARGS__, NULL)

static void assert_says(struct result result, int status, const char *out)
{
	assert_string_equal(result.out, out);
	assert_int_equal(result.status, status);
}

static void the_exit_status_is_the_truth_about_a_live_process(void **state)
{
	struct child *app = child_start(*state, "tests/publisher", "shop", NULL);

	child_ask(app, "add orders 3");
	assert_prints(CHECK("-p", app->pid_text, "orders == 3"),
		      "true: orders == 3, where orders = 3\n");
	assert_says(CHECK("-n", "shop", "orders", ">", "3"), 1,
		    "false: orders > 3, where orders = 3\n");
	assert_fails(CHECK("-n", "shop", "not order > 3"), 3, "order is missing (no such metric)");
	assert_fails(CHECK("-n", "other", "1 < 2"), 3, "other");
	assert_fails(CHECK("-n", "shop", "orders >> 3"), 2,
		     "column 9: expected a number, a metric or '('\n  orders >> 3\n          ^\n");
}

static void an_interval_leaves_out_what_happened_before_it(void **state)
{
	struct child *app = child_start(*state, "tests/publisher", "shop", NULL);

	child_ask(app, "add orders 3");
	child_ask(app, "record handle 2000000");
	assert_succeeds(CHECK("-n", "shop", "handle:p99 == 2ms"));
	assert_succeeds(CHECK("-n", "shop", "-i", "10ms", "rate(orders) == 0 and orders == 3"));
	assert_fails(CHECK("-n", "shop", "-i", "10ms", "handle:p99 < 1s"), 3, "no samples");
}

static void a_dead_process_never_passes(void **state)
{
	struct child *app = child_start(*state, "tests/publisher", "shop", NULL);

	child_ask(app, "add orders 3");
	child_end(app, SIGKILL);
	assert_fails(CHECK("-n", "shop", "orders == 3"), 4, "no longer running");
	assert_fails(CHECK("-n", "shop", "rate(orders) == 0"), 4, "no longer running");
	assert_succeeds(CHECK("-f", region_file(*state, "shop"), "orders == 3"));

	struct result plugin = CHECK("-n", "shop", "--nagios", "orders == 3");

	assert_matches(plugin.out, "^CRITICAL - .*no longer running.* \\| 'orders'=3$");
	assert_int_equal(plugin.status, 2);
}

static void json_lines_and_recordings_give_the_same_answers(void **state)
{
	save_shop(*state);
	for (const char *const *file = WORDS("shop.jsonl", "shop.db"); *file; file++) {
		assert_succeeds(CHECK("-f", *file, "rate(orders) == 10 and handle:max == 30ns"));
		assert_succeeds(CHECK("-f", *file, "-i", "10s", "handle:max == 10ns"));
		assert_succeeds(
			CHECK("-f", *file, "--at", "2026-01-05T10:00:05Z", "delta(orders) == 110"));
		assert_succeeds(
			CHECK("-f", *file, "--from", "2026-01-05T10:00:00Z", "rate(orders) == 15"));
	}
	assert_fails(
		run_shell(*state, "head -1 shop.jsonl | perfstat check -f - 'rate(orders) < 1'"), 3,
		"two snapshots");
}

static void json_has_the_result_and_the_operands(void **state)
{
	save_shop(*state);

	struct result result = CHECK("-f", "shop.db", "-o", "json", "heap < 1KiB + default(x, 0)");

	parse_json(*state, result.out);
	assert_contains(result.out, "\"result\":false,\"operands\":{\"heap\":20480,\"x\":null}}");
	assert_int_equal(result.status, 1);
}

static void nagios_gets_one_line_and_its_own_statuses(void **state)
{
	save_shop(*state);
	assert_says(CHECK("-f", "shop.db", "--nagios", "heap > 0"), 0,
		    "OK - true: heap > 0, where heap = 20.0KiB | 'heap'=20480B\n");
	assert_says(CHECK("-f", "shop.db", "--nagios", "handle:max > 1s"), 2,
		    "CRITICAL - false: handle:max > 1s, where handle:max = 30ns | "
		    "'handle:max'=0.000000030s\n");

	for (const char *const *rule = WORDS("x > orders{shelf='a|b'}", "1 <", "mode > 1"); *rule;
	     rule++) {
		struct result result = CHECK("-f", "shop.db", "--nagios", *rule);

		assert_matches(result.out, "^UNKNOWN - [^|\033]*(\\|( '[^'=|]*'=[U0-9]+)+)?$");
		assert_int_equal(count_occurrences(result.out, "\n"), 1);
		assert_string_equal(result.err, "");
		assert_int_equal(result.status, 3);
	}
	assert_int_equal(CHECK("-f", "absent", "--nagios", "1 < 2").status, 3);
}

static void wrong_usage_is_unknown_to_nagios_and_not_critical(void **state)
{
	for (const char *const *line =
		     WORDS("check --nagios --intervall 1s -n shop 'x > 0'",
			   "check -p shop --nagios 'x > 0'", "check --nagios -n shop",
			   "chekc --nagios -n shop 'x > 0'", "check --nagois -n shop 'x > 0'",
			   "check --nagios -c 3 -n shop 'x > 0'");
	     *line; line++) {
		struct result result = run_shell(*state, "perfstat %s", *line);

		assert_matches(result.out, "^UNKNOWN - .");
		assert_string_equal(result.err, "");
		assert_int_equal(result.status, 3);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(the_exit_status_is_the_truth_about_a_live_process),
		sandbox_test(an_interval_leaves_out_what_happened_before_it),
		sandbox_test(a_dead_process_never_passes),
		sandbox_test(json_lines_and_recordings_give_the_same_answers),
		sandbox_test(json_has_the_result_and_the_operands),
		sandbox_test(nagios_gets_one_line_and_its_own_statuses),
		sandbox_test(wrong_usage_is_unknown_to_nagios_and_not_critical),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
