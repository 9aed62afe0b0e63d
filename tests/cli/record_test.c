/* record_test.c - record: what reaches the file, however the recording ends. */
#include "tests/cli/stories.h"

#include <string.h>

/* Returns when the first snapshot can be read back. */
static struct child *start_recorder(struct sandbox *box, const char *interval)
{
	struct child *recorder = child_start(box, "perfstat", "record", "-n", "shop", "-w",
					     "shop.db", "-i", interval, NULL);

	wait_until(PERFSTAT(box, "get", "-f", "shop.db", "orders").status == 0);
	return recorder;
}

static void assert_is_one_file(struct sandbox *box)
{
	size_t count;

	find_files(box, "shop.db*", &count);
	assert_int_equal(count, 1);
}

static void a_recording_is_appended_to_and_replays_what_was_read(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));

	assert_prints(
		PERFSTAT(box, "record", "-n", "shop", "-w", "shop.db", "-i", "1ms", "-c", "2"), "");
	child_ask(shop, "add orders 4");
	assert_prints(PERFSTAT(box, "record", "-n", "shop", "-w", "shop.db", "-c", "1"), "");
	assert_is_one_file(box);
	assert_string_equal(
		column_of(box, RECORDS_OF(box, "sample", "-f", "shop.db"), "orders", "value"),
		"3 3 7");
}

static void a_signal_ends_it_with_the_last_values_stored(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));
	struct child *recorder = start_recorder(box, "1h");

	child_ask(shop, "add orders 4");
	assert_prints(child_end(recorder, SIGTERM), "");
	assert_is_one_file(box);
	assert_prints(PERFSTAT(box, "get", "-f", "shop.db", "orders"), "7\n");
}

static void the_end_of_the_process_ends_it_with_the_last_values_stored(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));
	struct child *recorder = start_recorder(box, "20ms");

	child_ask(shop, "add orders 4");
	child_wait(shop);
	assert_fails(child_wait(recorder), 4, "no longer running");
	assert_is_one_file(box);

	json_object *last = JSON_OF(box, "-f", "shop.db");

	assert_string_equal(member_text(last, "region.state"), "exited");
	assert_int_equal(member_unsigned(find_metric(last, "orders"), "value"), 7);
}

static void what_could_be_read_survives_a_kill(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));
	struct child *recorder = start_recorder(box, "5ms");

	child_ask(shop, "add orders 4");
	wait_until(strcmp(PERFSTAT(box, "get", "-f", "shop.db", "orders").out, "7\n") == 0);
	child_end(recorder, SIGKILL);
	assert_prints(PERFSTAT(box, "get", "-f", "shop.db", "orders"), "7\n");
}

static void the_instances_of_a_sum_are_stored_apart(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, "instance=a", WORDS("add orders 3"));
	start_shop(box, "instance=b", WORDS("add orders 4"));
	assert_succeeds(PERFSTAT(box, "record", "-n", "shop", "--sum", "-w", "shop.db", "-c", "1"));
	assert_prints(PERFSTAT(box, "get", "-f", "shop.db", "-n", "shop@b", "orders"), "4\n");
	assert_prints(PERFSTAT(box, "get", "-f", "shop.db", "--sum", "orders"), "7\n");
}

static void selected_series_of_one_file_are_copied_to_another(void **state)
{
	struct sandbox *box = *state;

	STORY(box, SNAPSHOT(box, 1, A_COUNTER("orders", 1), A_TEXT("secret", "x")),
	      SNAPSHOT(box, 2, A_COUNTER("orders", 5), A_TEXT("secret", "x")));
	assert_succeeds(PERFSTAT(box, "record", "-f", "story.jsonl", "-w", "shop.db", "orders"));
	assert_prints(PERFSTAT(box, "get", "-f", "shop.db", "orders:rate"), "4\n");
	assert_fails(PERFSTAT(box, "get", "-f", "shop.db", "secret"), 3, "no metric");
	assert_fails(PERFSTAT(box, "record", "-f", "shop.db", "-w", "./shop.db"), 2,
		     "another file");
}

static void a_failure_leaves_files_as_they_were(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL, WORDS("add orders 3"));
	write_file(box, "notes", "precious\n");
	assert_fails(PERFSTAT(box, "record", "-n", "shop", "-w", "notes"), 5, "'notes'");
	assert_string_equal(read_file(box, "notes", NULL), "precious\n");
	assert_fails(PERFSTAT(box, "record", "-n", "shop", "-w", "absent/shop.db"), 5, "absent");
	assert_fails(PERFSTAT(box, "record", "-n", "mall", "-w", "mall.db"), 3, "'mall'");
	assert_false(file_exists("mall.db"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_recording_is_appended_to_and_replays_what_was_read),
		sandbox_test(a_signal_ends_it_with_the_last_values_stored),
		sandbox_test(the_end_of_the_process_ends_it_with_the_last_values_stored),
		sandbox_test(what_could_be_read_survives_a_kill),
		sandbox_test(the_instances_of_a_sum_are_stored_apart),
		sandbox_test(selected_series_of_one_file_are_copied_to_another),
		sandbox_test(a_failure_leaves_files_as_they_were),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
