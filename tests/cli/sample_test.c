/* sample_test.c - sample on live processes, through their ends and restarts. */
#include "tests/cli/stories.h"

#include <string.h>

/* Reads records up to the first whose @path, in the record or else in "orders", is @wanted. No
 * record on the way may have an increase above @most. */
static json_object *await_record(struct child *sampler, const char *path, const char *wanted,
				 uint64_t most)
{
	for (;;) {
		json_object *record = parse_json(sampler->box, child_read_line(sampler));
		json_object *orders = find_metric(record, "orders");

		if (has_member(orders, "delta") && member_at(orders, "delta"))
			assert_in_range(member_unsigned(orders, "delta"), 0, most);

		json_object *found = member_at(has_member(record, path) ? record : orders, path);

		if (strcmp(json_object_get_string(found), wanted) == 0)
			return record;
	}
}

static struct child *start_sampler(struct sandbox *box, const char *option)
{
	return child_start(box, "perfstat", "sample", "-n", "shop", "-i", "20ms", "-o", "json",
			   option, NULL);
}

static void it_prints_as_many_records_as_asked_with_deltas_from_the_second(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL, WORDS("add orders 3", "record handle 1000"));

	json_object *records = RECORDS_OF(box, "sample", "-n", "shop", "-i", "5ms", "-c", "3");

	assert_string_equal(column_of(box, records, "orders", "delta"), "- 0 0");
	assert_string_equal(column_of(box, records, "handle", "interval.count"), "- 0 0");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "-i", "5ms", "orders:rate"), "0\n");
}

static void each_record_is_flushed_and_its_rate_is_of_measured_time(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));
	struct child *sampler = start_sampler(box, NULL);
	json_object *before = parse_json(box, child_read_line(sampler));
	json_object *after = before;

	child_ask(shop, "add orders 100");
	while (member_unsigned(find_metric(after, "orders"), "value") == 3) {
		before = after;
		after = parse_json(box, child_read_line(sampler));
	}

	double elapsed = (double)(member_unsigned(after, "uptime_ns") -
				  member_unsigned(before, "uptime_ns"));

	assert_near(member_real(find_metric(after, "orders"), "rate"), 100e9 / elapsed, 1e-6);
	assert_succeeds(child_end(sampler, SIGINT));
}

static void it_ends_with_status_4_when_the_process_dies(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));
	struct child *sampler = start_sampler(box, NULL);

	child_read_line(sampler);
	child_end(shop, SIGKILL);
	assert_null(member_at(
		find_metric(await_record(sampler, "region.state", "dead", 0), "orders"), "rate"));
	assert_fails(child_wait(sampler), 4, "no longer running");
}

static void a_restart_is_followed_and_never_subtracted_from_the_old_run(void **state)
{
	struct sandbox *box = *state;
	struct child *old = start_shop(box, NULL, WORDS("add orders 1000000"));
	struct child *sampler = start_sampler(box, "--follow");

	child_read_line(sampler);
	child_end(old, SIGKILL);
	await_record(sampler, "region.state", "dead", 0);
	child_signal(sampler, SIGSTOP);
	start_shop(box, NULL, WORDS("add orders 5"));
	child_signal(sampler, SIGCONT);

	json_object *orders = find_metric(await_record(sampler, "value", "5", 0), "orders");

	assert_null(member_at(orders, "delta"));
	assert_null(member_at(orders, "rate"));
	assert_succeeds(child_end(sampler, SIGTERM));
}

static void a_new_run_that_is_already_up_is_taken_without_being_asked(void **state)
{
	struct sandbox *box = *state;
	struct child *old = start_shop(box, NULL, WORDS("add orders 9"));
	struct child *sampler = start_sampler(box, NULL);

	child_read_line(sampler);
	start_shop(box, NULL, WORDS("add orders 5"));
	child_end(old, SIGKILL);
	await_record(sampler, "region.state", "dead", 0);
	assert_null(
		member_at(find_metric(await_record(sampler, "value", "5", 0), "orders"), "delta"));
}

static void a_sum_takes_deltas_first_as_instances_come_and_go(void **state)
{
	struct sandbox *box = *state;
	struct child *first = start_shop(box, "instance=a", WORDS("add orders 1000"));
	struct child *second = start_shop(box, "instance=b", WORDS("add orders 2000"));
	struct child *sampler = start_sampler(box, "--sum");

	await_record(sampler, "value", "3000", 0);
	child_signal(sampler, SIGSTOP);
	start_shop(box, "instance=c", WORDS("add orders 4000"));
	child_signal(sampler, SIGCONT);
	await_record(sampler, "value", "7000", 0);
	child_end(first, SIGKILL);
	await_record(sampler, "value", "6000", 0);
	child_ask(second, "add orders 7");
	assert_int_equal(
		member_unsigned(find_metric(await_record(sampler, "value", "6007", 7), "orders"),
				"delta"),
		7);
}

static void the_table_has_a_row_for_each_record(void **state)
{
	struct sandbox *box = *state;

	STORY(box, SNAPSHOT(box, 1, A_COUNTER("orders", 10), A_TIMER("handle", SAMPLES(5))),
	      SNAPSHOT(box, 3, A_COUNTER("orders", 50), A_TIMER("handle", SAMPLES(5, 9, 9))));
	assert_prints(PERFSTAT(box, "sample", "-f", "story.db", "orders", "handle"),
		      "2026-01-05\n"
		      "         -----orders------ ----------handle----------\n"
		      "time        value   rate/s   rate/s      p50      p99\n"
		      "10:00:01       10        -        -      5ns      5ns\n"
		      "10:00:03       50       20        1      9ns      9ns\n");
}

static void a_table_with_too_many_columns_merges_labels_and_says_what_it_left_out(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL,
		   WORDS("many counter queue 12", "add hits{code=1} 1", "add hits{code=2} 2",
			 "add hits{code=3} 3", "add hits{code=4} 4", "add hits{code=5} 5"));
	assert_matches(assert_succeeds(PERFSTAT(box, "sample", "-n", "shop", "-c", "1", "hits")),
		       "^[0-9:]+ +15 +-$");

	struct result result = PERFSTAT(box, "sample", "-n", "shop", "-c", "1");

	assert_fails(result, 0, "no room for 5 more metrics");
	assert_fits_80_columns(box, result.out);
	assert_contains(assert_succeeds(PERFSTAT(box, "sample", "-n", "shop", "-c", "1", "--wide")),
			"queue.m9");
}

static void csv_is_long_unless_wide_which_warns_of_new_series(void **state)
{
	struct sandbox *box = *state;

	STORY(box, SNAPSHOT(box, 1, A_COUNTER("orders", 10)),
	      SNAPSHOT(box, 2, A_COUNTER("orders", 15), A_COUNTER("refunds", 1)));

	const char *rows = assert_succeeds(PERFSTAT(box, "sample", "-f", "story.db", "-o", "csv"));
	struct result wide = PERFSTAT(box, "sample", "-f", "story.db", "-o", "csv", "--wide");

	assert_int_equal(count_occurrences(rows, "time,region,instance,name,labels,field,value"),
			 1);
	assert_contains(rows, "2026-01-05T10:00:02.000Z,shop,,orders,,rate,5");
	assert_contains(rows, "refunds");
	assert_fails(wide, 0, "new series 'refunds'");
	assert_int_equal(count_occurrences(wide.out, "\n"), 3);
}

static void metrics_that_are_still_zero_give_way_in_a_full_table(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL,
		   WORDS("add a 0", "add b 0", "add c 0", "add d 0", "add e 0", "add f 0",
			 "add g 0", "add h 0", "add visits{code=1} 0", "add visits{code=2} 2"));

	struct result result = PERFSTAT(box, "sample", "-n", "shop", "-c", "1");

	assert_fails(result, 0, "no room for 1 more");
	assert_matches(result.out, "^ +visits +a +b .* g$");
}

static void a_line_with_its_labels_in_another_order_reads_as_the_clean_one(void **state)
{
	struct sandbox *box = *state;

	STORY(box,
	      SNAPSHOT(box, 1, A_COUNTER("hits{verb=GET,code=500}", 10),
		       A_COUNTER("hits{verb=PUT,code=200}", 1),
		       A_COUNTER("hits{overflow=true}", 1)),
	      SNAPSHOT(box, 2, A_COUNTER("hits{verb=GET,code=500}", 15),
		       A_COUNTER("hits{verb=PUT,code=200}", 3),
		       A_COUNTER("hits{overflow=true}", 1)),
	      SNAPSHOT(box, 3, A_COUNTER("hits{verb=GET,code=500}", 22)));
	assert_succeeds(run_shell(box, "sed -E '2%s' story.jsonl >sorted", SORT_VERB_AND_CODE));
	for (const char *const *name = WORDS("sample", "windows"); *name; name++)
		assert_prints(
			PERFSTAT(box, *name, "-f", "sorted", "-o", "json"),
			assert_succeeds(PERFSTAT(box, *name, "-f", "story.db", "-o", "json")));
}

static void the_uptime_of_a_killed_process_is_a_lower_bound(void **state)
{
	struct sandbox *box = *state;

	child_end(start_shop(box, NULL, WORDS("add orders 3")), SIGKILL);
	assert_contains(PERFSTAT(box, "sample", "-n", "shop").out, "dead  ran at least ");
	assert_matches(assert_succeeds(PERFSTAT(box, "list", "-n", "shop")), " dead .* >[0-9]");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(it_prints_as_many_records_as_asked_with_deltas_from_the_second),
		sandbox_test(each_record_is_flushed_and_its_rate_is_of_measured_time),
		sandbox_test(it_ends_with_status_4_when_the_process_dies),
		sandbox_test(a_restart_is_followed_and_never_subtracted_from_the_old_run),
		sandbox_test(a_new_run_that_is_already_up_is_taken_without_being_asked),
		sandbox_test(a_sum_takes_deltas_first_as_instances_come_and_go),
		sandbox_test(the_table_has_a_row_for_each_record),
		sandbox_test(a_table_with_too_many_columns_merges_labels_and_says_what_it_left_out),
		sandbox_test(csv_is_long_unless_wide_which_warns_of_new_series),
		sandbox_test(metrics_that_are_still_zero_give_way_in_a_full_table),
		sandbox_test(a_line_with_its_labels_in_another_order_reads_as_the_clean_one),
		sandbox_test(the_uptime_of_a_killed_process_is_a_lower_bound),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
