/* view_test.c - perfstat sample --view, end to end. */
#include "common/array.h"
#include "tests/rules/files.h"

#define SAMPLE(view, ...) run(*state, "perfstat", "sample", "--view", view, __VA_ARGS__, NULL)

static const char shop_view[] = "columns:\n"
				"  - heading: orders\n"
				"    expression: rate(orders)\n"
				"  - expression: handle:max\n"
				"  - { heading: full, expression: heap / 8KiB, unit: ratio }\n"
				"  - { heading: =mode, expression: mode }\n";

static void a_view_is_a_table_csv_or_json(void **state)
{
	save_shop(*state);
	write_file(*state, "mine.yaml", shop_view);
	assert_prints(SAMPLE("mine.yaml", "-f", "shop.db", "-c", "2"),
		      "time                   orders handle:max      full     =mode\n"
		      "2026-01-05 10:00:00         -          -        0%  =\\x1b[2J\n"
		      "2026-01-05 10:00:01      10/s       30ns     12.5%  =\\x1b[2J\n");
	assert_prints(SAMPLE("mine.yaml", "-f", "shop.jsonl", "-c", "2", "-o", "csv"),
		      "time,region,instance,state,orders,handle:max,full,'=mode\n"
		      "2026-01-05T10:00:00.000Z,shop,,live,,,0,'=\\x1b[2J\n"
		      "2026-01-05T10:00:01.000Z,shop,,live,10,30,0.125,'=\\x1b[2J\n");

	json_object *rows = parse_json_lines(
		*state, assert_succeeds(SAMPLE("mine.yaml", "-f", "shop.db", "-o", "json")));

	assert_int_equal(member_unsigned(rows, "5.columns.orders"), 110);
	assert_int_equal(member_unsigned(rows, "5.columns.handle:max"), 10);
}

static void a_name_is_the_users_own_view_before_an_installed_one(void **state)
{
	struct child *app = child_start(*state, "tests/publisher", "demo", NULL);
	const char *command = "prefix/bin/perfstat sample -n demo -c 1 --view demo";

	child_ask(app, "level http.connections 4");
	assert_succeeds(run_shell(*state,
				  "install -D '%s' prefix/bin/perfstat && "
				  "install -D '%s' prefix/share/perfdata/views/demo.yaml",
				  program_path(*state, "perfstat"),
				  source_path(*state, "conf/views/demo.yaml")));
	assert_matches(assert_succeeds(run_shell(*state, "%s", command)), "p99 .* open\n.* 4$");
	write_file(*state, ".config/perfdata/views/demo.yaml",
		   "\xef\xbb\xbf"
		   "columns:\r\n\r\n- expression: http.connections * 2\r\n");
	assert_matches(assert_succeeds(run_shell(*state, "%s", command)), " 8$");
	assert_fails(SAMPLE("other", "-n", "demo"), 2, "/.config/perfdata/views/other.yaml");
	child_end(app, SIGKILL);
	assert_matches(run_shell(*state, "%s", command).out, " dead$");
}

static void a_wrong_file_is_named_with_line_column_and_cause(void **state)
{
	static const char *const cases[][2] = {
		{ "", "v.yaml:1:1: .*columns" },
		{ "columns: []", "v.yaml:1:10: .*at least one" },
		{ "columns:\n- expresion: a", "v.yaml:2:3: .*did you mean 'expression'" },
		{ "columns:\n- expression: a +", "v.yaml:2:15: in column 4 of the expression" },
		{ "columns:\n- {expression: a, unit: pints}", "v.yaml:2:25: unknown unit 'pints'" },
		{ "columns:\n- expression: a\n- expression: a", "v.yaml:3:3: .*used twice" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_file(*state, "v.yaml", cases[i][0]);

		struct result result = SAMPLE("v.yaml", "-n", "shop");

		assert_matches(result.err, cases[i][1]);
		assert_int_equal(result.status, 2);
	}
	assert_fails(SAMPLE("absent.yaml", "-n", "shop"), 2, "absent.yaml");
}

static void a_view_that_does_not_fit_its_use_is_refused(void **state)
{
	const char *demo = source_path(*state, "conf/views/demo.yaml");

	save_shop(*state);
	assert_fails(SAMPLE(demo, "-f", "shop.db"), 3, "none of the metrics");
	assert_fails(SAMPLE(demo, "-f", "shop.db", "heap"), 2, "leave out 'heap'");
	assert_fails(SAMPLE(demo, "-f", "shop.db", "-o", "prometheus"), 2,
		     "use table, json or csv");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_view_is_a_table_csv_or_json),
		sandbox_test(a_name_is_the_users_own_view_before_an_installed_one),
		sandbox_test(a_wrong_file_is_named_with_line_column_and_cause),
		sandbox_test(a_view_that_does_not_fit_its_use_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
