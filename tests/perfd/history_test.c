/* history_test.c - perfd's history outlives kills and a troubled disk. */
#include "tests/perfd/daemon.h"

#include "common/array.h"
#include "common/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define NOISE_BYTES 60000
#define LONGER_THAN_RECOVERY_NS (2200 * NS_PER_MILLISECOND)

static const char *stored_orders(struct sandbox *box)
{
	return run(box, "perfstat", "get", "-f", HISTORY_FILE, "-n", "shop", "orders", NULL).out;
}

static bool is_in_trouble(struct daemon *daemon)
{
	return member_at(api(daemon, "status"), "history.problem") != NULL;
}

static void perfstat_reads_it_while_perfd_runs_and_after_a_kill(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");
	struct child *shop = publish(daemon, "shop", "add orders 3");

	wait_until(strcmp(stored_orders(box), "3\n") == 0);
	child_end(daemon->child, SIGKILL);
	assert_string_equal(stored_orders(box), "3\n");

	child_ask(shop, "add orders 4");
	daemon = daemon_start(box, "");
	wait_until(strcmp(stored_orders(box), "7\n") == 0);

	json_object *history = api(daemon, "history?region=shop&select=orders:value");

	assert_int_equal(member_length(history, "series"), 1);
}

static void a_run_that_ended_unseen_is_not_shown_as_live(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");
	struct child *shop = publish(daemon, "shop", "add orders 3");

	daemon_stop(daemon);
	child_wait(shop);
	daemon = daemon_start(*state, "");
	assert_string_equal(listed_state(daemon, shop), "dead");
	assert_true(json_object_get_boolean(member_at(listed_run(daemon, shop), "lost")));

	json_object *last = api(daemon, "snapshot?region=shop");

	assert_string_equal(member_text(last, "region.state"), "dead");
	assert_int_equal(member_unsigned(find_metric(last, "orders"), "value"), 3);
}

static void a_perfd_that_was_stopped_is_not_shown_as_dead(void **state)
{
	struct daemon *stopped = daemon_start(*state, "");

	daemon_stop(stopped);
	assert_string_equal(listed_state(daemon_start(*state, ""), stopped->child), "exited");
}

static void the_last_values_of_a_run_that_ends_just_before_perfd_are_stored(void **state)
{
	struct daemon *daemon = daemon_start(*state, "interval: 1h");
	struct child *shop = publish(daemon, "shop", "add orders 3");

	child_signal(daemon->child, SIGSTOP);
	child_ask(shop, "add orders 4");
	child_wait(shop);
	child_signal(daemon->child, SIGTERM);
	assert_succeeds(child_end(daemon->child, SIGCONT));
	assert_string_equal(stored_orders(*state), "7\n");
}

static void the_next_perfd_does_not_stretch_a_crashed_run_over_its_successor(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");
	struct child *crashed = publish(daemon, "shop", "add orders 3");

	child_end(crashed, SIGKILL);
	publish(daemon, "shop", "add orders 4");

	const char *then = member_text(api(daemon, "snapshot?region=shop"), "time");
	json_object *crash = listed_run(daemon, crashed);
	const char *last = sandbox_format(box, "snapshot?region=%s", member_text(crash, "uuid"));

	daemon_stop(daemon);
	daemon_stop(daemon_start(box, ""));
	daemon = daemon_start(box, "");

	json_object *past = api(daemon, sandbox_format(box, "snapshot?region=shop&at=%s", then));

	assert_int_equal(member_unsigned(find_metric(past, "orders"), "value"), 4);
	assert_string_equal(member_text(api(daemon, last), "time"),
			    member_text(crash, "last_seen"));
	assert_int_equal(member_length(api(daemon, "history?region=shop&select=orders"), "series"),
			 1);
}

static void a_second_perfd_on_the_same_directory_is_refused(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	/* A reader within perfd must not have cost it the lock. */
	api(daemon, "regions");
	assert_fails(run(box, "perfd", "-c", "perfd.yaml", "--data", "./data/", NULL), 1,
		     "in use by another perfd");
	assert_fails(run(box, "perfd", "-c", "perfd.yaml", "--data", "other", "--listen",
			 sandbox_format(box, "127.0.0.1:%d", daemon->port), NULL),
		     1, "Address already in use");
	publish(daemon, "shop", "add orders 3");
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
}

static struct daemon *start_on_a_small_disk(struct sandbox *box, const char *settings)
{
	skip_unless_shell_can(box, "mkdir data && unshare -m mount -t tmpfs none data");
	return daemon_start_under(
		box,
		WORDS("unshare", "-m", "sh", "-c",
		      "mount -t tmpfs -o size=8m none data && exec \"$0\" \"$@\""),
		settings);
}

/* Returns the path of the file that does so. */
static const char *fill_the_disk(struct daemon *daemon)
{
	const char *ballast =
		sandbox_format(daemon->box, "/proc/%d/cwd/data/ballast", daemon->child->pid);

	run_shell(daemon->box, "cat /dev/zero >%s", ballast);
	return ballast;
}

static void a_full_disk_stops_nothing_but_history_and_that_only_while_it_lasts(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = start_on_a_small_disk(box, "");
	struct child *shop = publish(daemon, "shop", "add orders 1");
	const char *ballast = fill_the_disk(daemon);

	child_ask(shop, "many counter wide 5000");
	wait_until(is_in_trouble(daemon));
	child_ask(shop, "add orders 1");
	await_exposed(daemon, "orders_total", "shop", 2);

	assert_succeeds(run(box, "rm", ballast, NULL));
	wait_until(!is_in_trouble(daemon));
	assert_int_equal(member_unsigned(api(daemon, "snapshot?region=shop&select=orders&at=now"),
					 "metrics.0.value"),
			 2);
	assert_int_equal(count_occurrences(daemon_stop(daemon), "history is not being stored"), 1);
}

static void a_full_disk_does_not_seem_to_recover_between_two_samples(void **state)
{
	struct daemon *daemon = start_on_a_small_disk(*state, "interval: 1h");

	fill_the_disk(daemon);
	publish(daemon, "wide", "many counter c 1000");
	child_await_error(daemon->child, "history is not being stored");

	uint64_t end_ns = monotonic_ns() + LONGER_THAN_RECOVERY_NS;

	/* Each scrape wakes the thread that stores, with nothing for it. */
	wait_until(scrape(daemon) && monotonic_ns() > end_ns);
	assert_true(is_in_trouble(daemon));
}

static void a_foreign_file_in_its_place_is_left_alone(void **state)
{
	struct sandbox *box = *state;

	write_file(box, HISTORY_FILE, "my notes\n");

	struct daemon *daemon = daemon_start(box, "");

	publish(daemon, "shop", "add orders 3");
	assert_contains(scrape(daemon), "orders_total");
	assert_true(is_in_trouble(daemon));
	assert_int_equal(http_get(box, daemon->port, "/api/v1/history?region=shop&select=*").status,
			 503);
	assert_string_equal(read_file(box, HISTORY_FILE, NULL), "my notes\n");

	assert_succeeds(run(box, "rm", HISTORY_FILE, NULL));
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
}

static void a_history_that_is_moved_or_deleted_starts_anew(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	publish(daemon, "shop", "add orders 3");
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
	for (const char *const *line =
		     WORDS("mv " HISTORY_FILE " old.db", "rm " HISTORY_FILE, "mv data gone");
	     *line; line++) {
		assert_succeeds(run_shell(box, "%s", *line));
		wait_until(strcmp(stored_orders(box), "3\n") == 0);
	}
	assert_string_equal(
		run(box, "perfstat", "get", "-f", "old.db", "-n", "shop", "orders", NULL).out,
		"3\n");
	assert_int_equal(count_occurrences(daemon_stop(daemon), "moved or deleted"), 3);
}

static void what_is_older_than_the_retention_goes(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	child_wait(publish(daemon, "shop", "add orders 3"));
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
	daemon_reload(daemon, "retention: 100ms");
	wait_until(strcmp(stored_orders(box), "") == 0);
}

/* Waits until the samples that perfd has taken of @shop so far are in the file. */
static void await_storage(struct sandbox *box, struct child *shop)
{
	static int mark;

	child_ask(shop, "set mark %d", ++mark);
	wait_until(
		strtol(run(box, "perfstat", "get", "-f", HISTORY_FILE, "-n", "shop", "mark", NULL)
			       .out,
		       NULL, 10) == mark);
}

static void setting_the_clock_loses_no_history_and_invents_no_rate(void **state)
{
	struct sandbox *box = *state;
	const char *stepped =
		sandbox_format(box, "exec '%s' \"$@\"", build_path(box, "tests/stepped-perfd"));
	struct daemon *daemon =
		daemon_start_under(box, WORDS("sh", "-c", stepped), "retention: 1h");
	struct child *shop = publish(daemon, "shop", "add orders 3");

	await_storage(box, shop);
	/* Forward by more than the retention, then back to before the first sample. */
	for (const char *const *step = WORDS("86400", "-86400", "0"); *step; step++) {
		assert_succeeds(run(box, "ln", "-sfn", "--", *step, "clock", NULL));
		await_samples(daemon, 3);
		await_storage(box, shop);
	}
	child_ask(shop, "add orders 4000");
	wait_until(strcmp(stored_orders(box), "4003\n") == 0);
	assert_false(is_in_trouble(daemon));
	assert_true(member_length(api(daemon, "history?region=shop&select=orders&from=-30h"),
				  "series.0.points") > 0);
	daemon_stop(daemon);

	const char *replay = assert_succeeds(run(box, "perfstat", "sample", "-f", HISTORY_FILE,
						 "-n", "shop", "-o", "json", "orders", NULL));

	/* The first sample has no rate, and the one that saw the 4000 has the only one above 0. */
	assert_int_equal(count_occurrences(replay, "\"rate\":0"),
			 count_occurrences(replay, "\n") - 2);
	assert_true(count_occurrences(replay, "\"value\":3") >= 10);
}

static void the_size_cap_holds_by_dropping_the_oldest(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon =
		daemon_start(box, "retention: { max_size: 1MiB }\nmetrics: { text: true }");

	child_wait(publish(daemon, "shop", "add orders 3"));
	wait_until(strcmp(stored_orders(box), "3\n") == 0);

	struct child *noisy = publish(daemon, "noisy", "new text noise 60000 Noise");
	char *noise = sandbox_allocate(box, NOISE_BYTES);

	for (unsigned seed = 1; *stored_orders(box); await_samples(daemon, 1)) {
		for (size_t i = 0; i < NOISE_BYTES - 1; i++)
			noise[i] = (char)('a' + rand_r(&seed) % 26);
		child_ask(noisy, "text noise %s", noise);
	}
	assert_false(is_in_trouble(daemon));
	daemon_stop(daemon);
	assert_prints(run(box, "find", "data", "-size", "+1024k", NULL), "");
	assert_contains(run(box, "perfstat", "list", "-f", HISTORY_FILE, NULL).out, "noisy");
}

static void scrapes_and_samples_go_on_while_history_is_queried_hard(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");
	struct child *shop = publish(daemon, "shop", "many counter c 2000");
	int askers[12];

	await_samples(daemon, 10);
	for (size_t i = 0; i < COUNT_OF(askers); i++) {
		askers[i] = loopback_connect(daemon->port);
		dprintf(askers[i],
			"GET /api/v1/history?region=shop&select=*&from=-1m&points=2000 HTTP/1.0\r\n\r\n");
	}
	child_ask(shop, "add orders 3");
	await_exposed(daemon, "orders_total", "shop", 3);
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
	for (size_t i = 0; i < COUNT_OF(askers); i++) {
		char status[sizeof("HTTP/1.1 200")] = "";

		wait_until(recv(askers[i], status, sizeof(status) - 1, MSG_WAITALL) > 0);
		assert_contains(status, " 200");
		close(askers[i]);
	}
	daemon_stop(daemon);
}

static void history_can_be_switched_off_and_on(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "history: false");

	publish(daemon, "shop", "add orders 3");
	assert_true(has_metric(api(daemon, "snapshot?region=shop"), "orders"));
	assert_false(file_exists("data"));
	daemon_reload(daemon, "retention: 7d");
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(perfstat_reads_it_while_perfd_runs_and_after_a_kill),
		sandbox_test(a_run_that_ended_unseen_is_not_shown_as_live),
		sandbox_test(a_perfd_that_was_stopped_is_not_shown_as_dead),
		sandbox_test(the_last_values_of_a_run_that_ends_just_before_perfd_are_stored),
		sandbox_test(the_next_perfd_does_not_stretch_a_crashed_run_over_its_successor),
		sandbox_test(a_second_perfd_on_the_same_directory_is_refused),
		sandbox_test(a_full_disk_stops_nothing_but_history_and_that_only_while_it_lasts),
		sandbox_test(a_full_disk_does_not_seem_to_recover_between_two_samples),
		sandbox_test(a_foreign_file_in_its_place_is_left_alone),
		sandbox_test(a_history_that_is_moved_or_deleted_starts_anew),
		sandbox_test(what_is_older_than_the_retention_goes),
		sandbox_test(setting_the_clock_loses_no_history_and_invents_no_rate),
		sandbox_test(the_size_cap_holds_by_dropping_the_oldest),
		sandbox_test(scrapes_and_samples_go_on_while_history_is_queried_hard),
		sandbox_test(history_can_be_switched_off_and_on),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
