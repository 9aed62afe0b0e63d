/* show_test.c - show and get: what they print, in every format. */
#include "tests/cli/stories.h"

#include <string.h>

/* With LOCPATH set, glibc's newlocale() leaks its copy of the path. */
#define IN_GERMAN "LOCPATH=$PWD LC_ALL=de_DE LSAN_OPTIONS=detect_leaks=0 "

static void write_shop(struct sandbox *box)
{
	STORY(box,
	      SNAPSHOT(box, 81, A_COUNTER("http.requests{method=GET,code=200}", 1042),
		       A_COUNTER("http.requests{method=PUT,code=200}", 8),
		       A_COUNTER("http.requests{method=GET,code=500}", 2),
		       A_GAUGE("heap", 20971520, .unit = PERFDATA_BYTES), A_REAL("load", 0.5),
		       A_TEXT("version", "1.2"), A_SAMPLER("idle", NO_SAMPLES),
		       A_TIMER("http.handle", SAMPLES(250000000), .active = 1, .oldest = 420)));
}

static void the_table_has_human_units(void **state)
{
	struct sandbox *box = *state;

	write_shop(box);
	for_each_story_file(file) {
		const char *table = assert_succeeds(PERFSTAT(box, "-f", file));

		assert_matches(table, "^shop  pid 4242  live  up 1m21s  2026-01-05 10:01:21$");
		assert_matches(table, "^heap +20.0MiB$");
		assert_matches(table, "^http.requests\\{method=GET,code=200\\} +1042$");
		assert_matches(table, "^http.handle +1( +250ms){6}$");
		assert_matches(table, "^http.handle +1 +420ns$");
		assert_matches(table, "^idle +0 +0( +-){5}$");
		assert_matches(table, "^version +1.2$");
	}
}

static void selectors_choose_series_and_fields(void **state)
{
	struct sandbox *box = *state;

	write_shop(box);

	json_object *shown = JSON_OF(box, "show", "-f", "story.db", "http.*{code=200}", "load");
	const char *table = assert_succeeds(PERFSTAT(box, "-f", "story.db", "http.handle:p99"));

	assert_int_equal(member_length(shown, "metrics"), 3);
	assert_false(has_metric(shown, "http.requests{code=500}"));
	assert_matches(table, "^http.handle:p99 +250ms$");
	assert_lacks(table, "count");
}

static void get_prints_one_exact_value_and_merges_series(void **state)
{
	struct sandbox *box = *state;

	write_shop(box);
	for_each_story_file(file) {
		assert_prints(PERFSTAT(box, "get", "-f", file, "http.requests{code=200}"),
			      "1050\n");
		assert_prints(PERFSTAT(box, "get", "-f", file, "http.handle:max"), "250000000\n");
		assert_prints(PERFSTAT(box, "get", "-f", file, "load"), "0.5\n");
		assert_prints(PERFSTAT(box, "get", "-f", file, "version"), "1.2\n");
		assert_prints(PERFSTAT(box, "get", "-f", file, "version", "-o", "json"),
			      "\"1.2\"\n");
	}
}

static void a_missing_metric_or_figure_is_status_3_with_a_suggestion(void **state)
{
	struct sandbox *box = *state;

	write_shop(box);
	assert_fails(PERFSTAT(box, "get", "-f", "story.db", "http.reqests"), 3,
		     "did you mean 'http.requests'?");
	assert_fails(PERFSTAT(box, "show", "-f", "story.db", "http"), 3, "did you mean 'http*'?");
	assert_fails(PERFSTAT(box, "get", "-f", "story.db", "http.requests{code=404}"), 3,
		     "its series are like 'http.requests{");
	assert_fails(PERFSTAT(box, "get", "-f", "story.db", "idle:p99"), 3, "no samples");
	assert_fails(PERFSTAT(box, "get", "-f", "story.db", "heap:rate"), 3, "two snapshots");
	assert_fails(PERFSTAT(box, "sample", "-f", "story.db", "nothing"), 3, "'nothing'");
	assert_fails(PERFSTAT(box, "show", "-f", "story.db", "heap", "nothing"), 0, "'nothing'");
}

static void whole_64_bit_values_arrive_from_a_live_process(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL,
		   WORDS("add most 18446744073709551615", "set least -9223372036854775808"));
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "most"), "18446744073709551615\n");
	assert_prints(run_shell(box, "perfstat -n shop -o json | perfstat get -f - least"),
		      "-9223372036854775808\n");
}

static void long_names_fit_80_columns_and_are_never_cut(void **state)
{
	struct sandbox *box = *state;
	const char *stem = "storage.engine.compaction.level_zero.background.worker.queue.wait_time."
			   "before_first_byte.of_";

	STORY(box,
	      SNAPSHOT(box, 1,
		       A_TIMER(sandbox_format(box, "%sreads", stem), SAMPLES(1234567890),
			       .flags = PERFDATA_SERIES_CPU, .cpu = 1234567),
		       A_COUNTER(sandbox_format(box, "%swrites", stem), 1), A_TEXT("note", stem)));
	for (const char *const *name = WORDS("show", "sample"); *name; name++) {
		const char *table = assert_succeeds(PERFSTAT(box, *name, "-f", "story.db"));

		assert_fits_80_columns(box, table);
		assert_contains(table, "reads");
		assert_contains(table, "writes");
	}
}

static void odd_text_stays_text_in_every_format(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL,
		   WORDS("add hits{path=q\\x22b\\x5cc\\x2cn\\x0ae\\x1b[31m\\xff} 1",
			 "add hits{path=日本語} 2", "text note red\\x1b[31m\\x0anext", "add a.b 1",
			 "add a_b 2"));
	for (const char *const *format = WORDS("table", "json", "csv", "prometheus"); *format;
	     format++) {
		for (const char *const *name = WORDS("show", "sample -c 1"); *name; name++) {
			const char *out = assert_succeeds(run_shell(
				box, "perfstat %s -n shop -o %s hits note", *name, *format));

			assert_lacks(out, "\x1b");
			assert_lacks(out, "\xff");
			assert_contains(out, "日本語");
		}
	}
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "note"), "red\\x1b[31m\\nnext\n");
	assert_string_equal(member_text(find_metric(JSON_OF(box, "-n", "shop"), "note"), "value"),
			    "red\x1b[31m\nnext");

	struct result page = PERFSTAT(box, "-n", "shop", "-o", "prometheus");

	assert_fails(page, 0, "collide");
	assert_in_range(count_occurrences(page.out, "\na_b_total{"), 0, 1);
	assert_lacks(PERFSTAT(box, "show", "-n", "red\x1b[31m").err, "\x1b");
}

static void output_is_the_same_in_a_locale_with_a_decimal_comma(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "localedef -i de_DE -f ISO-8859-1 ./de_DE");
	assert_prints(run_shell(box, IN_GERMAN "locale decimal_point"), ",\n");
	STORY(box, SNAPSHOT(box, 1, A_COUNTER("orders", 1000000), A_REAL("load", 0.5)),
	      SNAPSHOT(box, 3, A_COUNTER("orders", 1000001), A_REAL("load", 1234.5)));
	for (const char *const *format = WORDS("table", "json", "csv", "prometheus"); *format;
	     format++) {
		const char *command =
			sandbox_format(box, "sample -f story.jsonl -i 0.5s -o %s", *format);
		const char *usual = assert_succeeds(run_shell(box, "perfstat %s", command));

		assert_contains(usual, "0.5");
		assert_prints(run_shell(box, IN_GERMAN "perfstat %s", command), usual);
	}
}

static void a_rate_that_a_selector_names_is_taken_over_one_second(void **state)
{
	struct sandbox *box = *state;

	STORY(box, SNAPSHOT(box, 1, A_COUNTER("orders", 10), A_TIMER("handle", SAMPLES(9))),
	      SNAPSHOT(box, 2, A_COUNTER("orders", 15), A_TIMER("handle", SAMPLES(9, 2))));

	const char *table = assert_succeeds(
		PERFSTAT(box, "show", "-f", "story.db", "orders:rate", "handle:max"));

	assert_matches(table, "^orders:rate +5/s");
	assert_matches(table, "^handle:max +9ns");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(the_table_has_human_units),
		sandbox_test(selectors_choose_series_and_fields),
		sandbox_test(get_prints_one_exact_value_and_merges_series),
		sandbox_test(a_missing_metric_or_figure_is_status_3_with_a_suggestion),
		sandbox_test(whole_64_bit_values_arrive_from_a_live_process),
		sandbox_test(long_names_fit_80_columns_and_are_never_cut),
		sandbox_test(odd_text_stays_text_in_every_format),
		sandbox_test(output_is_the_same_in_a_locale_with_a_decimal_comma),
		sandbox_test(a_rate_that_a_selector_names_is_taken_over_one_second),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
