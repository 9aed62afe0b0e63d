/* windows_test.c - perfstat windows, end to end. */
#include "common/clock.h"
#include "tests/rules/files.h"
#include "tests/support/terminal.h"
#include "toolkit/store/writer.h"

#include <string.h>

#define WINDOWS(...) run(*state, "perfstat", "windows", __VA_ARGS__, NULL)

static void a_file_is_summed_up_once_with_the_span_that_it_covers(void **state)
{
	save_shop(*state);

	const char *table = assert_succeeds(WINDOWS("-f", "shop.db"));

	assert_matches(table, "^ +covered +10.0s +20.0s +20.0s +20.0s$");
	assert_matches(table, "^orders.* average +10/s +15/s +15/s +15/s\n +maximum +10/s +110/s ");
	assert_matches(table, "^handle +average +10ns +11ns .*\n +maximum +10ns +30ns ");
	assert_prints(WINDOWS("-f", "shop.jsonl"), table);
	assert_matches(assert_succeeds(WINDOWS("-f", "shop.db", "--at", "2026-01-05T10:00:05Z")),
		       "^ +covered +5.00s ");
}

static void json_and_csv_have_the_exact_figures(void **state)
{
	save_shop(*state);

	json_object *report =
		parse_json(*state, assert_succeeds(WINDOWS("-f", "shop.db", "-o", "json", "heap")));

	assert_int_equal(member_length(report, "metrics"), 1);
	assert_near(member_real(report, "metrics.0.windows.10s.average"), 15.5 * 1024, 0);
	assert_int_equal(member_unsigned(report, "metrics.0.windows.total.covered_ns"),
			 20000000000);
	assert_matches(assert_succeeds(WINDOWS("-f", "shop.db", "-o", "csv")),
		       "^time,region,instance,name,labels,field,value\n(.*\n)*"
		       ".*,heap,,10m.maximum,20480$");
}

static void what_has_no_data_is_said_so(void **state)
{
	save_shop(*state);
	assert_fails(WINDOWS("-f", "shop.db", "order"), 3, "did you mean 'orders'");
	assert_fails(run_shell(*state, "head -1 shop.jsonl | perfstat windows -f -"), 3,
		     "two snapshots");
}

static void a_watch_fills_as_it_goes_and_shows_a_death(void **state)
{
	struct child *app = child_start(*state, "tests/publisher", "shop", NULL);

	child_ask(app, "set queue 7");

	const char *bounded = assert_succeeds(
		WINDOWS("-n", "shop", "-i", "5ms", "-c", "3", "-o", "json", "queue"));

	assert_near(member_real(parse_json(*state, bounded), "metrics.0.windows.10h.average"), 7,
		    1e-9);

	struct child *watch = child_start(*state, "perfstat", "windows", "-p", app->pid_text, "-i",
					  "5ms", "-o", "json", "queue", NULL);

	child_ask(app, "set queue 9");
	while (!strstr(child_read_line(watch), "\"maximum\":9"))
		continue;
	child_end(app, SIGKILL);

	struct result end = child_wait(watch);

	assert_contains(end.out, "\"state\":\"dead\"");
	assert_int_equal(end.status, 4);
}

static void a_burst_outlives_the_thinning_of_history(void **state)
{
	const struct retention retention = {
		.tiers = { { 0, NS_PER_MINUTE }, { NS_PER_MINUTE, 100000 * NS_PER_DAY } },
		.tier_count = 2,
	};
	struct recorder *recorder;

	assert_int_equal(recorder_open("history.db", RECORDER_HISTORY, &recorder, NULL), 0);
	for (uint64_t second = 0; second <= 1200; second++) {
		perfdata_snapshot *snapshot = SNAPSHOT(*state, (double)second,
						       A_COUNTER("orders", second >= 95 ? 600 : 0));

		assert_int_equal(recorder_add(recorder, snapshot, NULL), 0);
	}
	while (recorder_thin(recorder, &retention, NULL) == 1)
		continue;
	assert_int_equal(recorder_close(recorder, NULL), 0);
	assert_lacks(assert_succeeds(run(*state, "perfstat", "sample", "-f", "history.db", "-o",
					 "csv", NULL)),
		     "rate,600\n");
	assert_contains(assert_succeeds(WINDOWS("-f", "history.db", "-o", "csv")),
			"total.maximum,600\n");
}

static void a_terminal_is_redrawn_and_keeps_its_headings(void **state)
{
	struct child *app = child_start(*state, "tests/publisher", "shop", NULL);

	child_ask(app, "set backlog 7");
	child_ask(app, "many counter queue 20");

	struct terminal *terminal =
		terminal_start(*state, 80, 12, "perfstat windows -n shop -i 50ms");

	terminal_await(terminal, "more lines");
	child_ask(app, "set backlog 12345");
	terminal_await(terminal, "12345");

	const char *screen = terminal_await(terminal, "more lines");

	assert_matches(screen, "^metric +last +10s ");
	assert_int_equal(count_occurrences(screen, "shop  pid"), 1);
	terminal_press(terminal, "C-c");
	terminal_await(terminal, "queue.m9");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_file_is_summed_up_once_with_the_span_that_it_covers),
		sandbox_test(json_and_csv_have_the_exact_figures),
		sandbox_test(what_has_no_data_is_said_so),
		sandbox_test(a_watch_fills_as_it_goes_and_shows_a_death),
		sandbox_test(a_burst_outlives_the_thinning_of_history),
		sandbox_test(a_terminal_is_redrawn_and_keeps_its_headings),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
