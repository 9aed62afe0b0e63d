/* history_test.c - perfd's history outlives kills and a troubled disk. */
#include "tests/perfd/daemon.h"

#include "common/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define NOISE_BYTES 60000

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

static void a_full_disk_stops_nothing_but_history_and_that_only_while_it_lasts(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "mkdir data && unshare -m mount -t tmpfs none data");

	struct daemon *daemon = daemon_start_under(
		box,
		WORDS("unshare", "-m", "sh", "-c",
		      "mount -t tmpfs -o size=8m none data && exec \"$0\" \"$@\""),
		"");
	struct child *shop = publish(daemon, "shop", "add orders 1");
	const char *ballast = sandbox_format(box, "/proc/%d/cwd/data/ballast", daemon->child->pid);

	run_shell(box, "cat /dev/zero >%s", ballast);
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

static void what_is_older_than_the_retention_goes(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	child_wait(publish(daemon, "shop", "add orders 3"));
	wait_until(strcmp(stored_orders(box), "3\n") == 0);
	daemon_reload(daemon, "retention: 100ms");
	wait_until(strcmp(stored_orders(box), "") == 0);
}

static void setting_the_clock_loses_no_history_and_invents_no_rate(void **state)
{
	struct sandbox *box = *state;
	const char *stepped =
		sandbox_format(box, "exec '%s' \"$@\"", build_path(box, "tests/stepped-perfd"));
	struct daemon *daemon =
		daemon_start_under(box, WORDS("sh", "-c", stepped), "retention: 1h");
	struct child *shop = publish(daemon, "shop", "add orders 3");

	/* Forward by more than the retention, then back to before the first sample. */
	for (const char *const *step = WORDS("86400", "-86400", "0"); *step; step++) {
		assert_succeeds(run(box, "ln", "-sfn", "--", *step, "clock", NULL));
		await_samples(daemon, 3);
	}
	child_ask(shop, "add orders 4");
	wait_until(strcmp(stored_orders(box), "7\n") == 0);
	assert_false(is_in_trouble(daemon));
	assert_true(member_length(api(daemon, "history?region=shop&select=orders&from=-30h"),
				  "series.0.points") > 0);
	daemon_stop(daemon);

	const char *replay = assert_succeeds(run(box, "perfstat", "sample", "-f", HISTORY_FILE,
						 "-n", "shop", "-o", "json", "orders", NULL));

	/* The first sample has no rate, and the one that saw the 4 has the only one above 0. */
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
	struct daemon *daemon = daemon_start(box, "http: { timeout: 10m }");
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

		assert_true(recv(askers[i], status, sizeof(status) - 1, MSG_WAITALL) > 0);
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
		sandbox_test(a_second_perfd_on_the_same_directory_is_refused),
		sandbox_test(a_full_disk_stops_nothing_but_history_and_that_only_while_it_lasts),
		sandbox_test(a_foreign_file_in_its_place_is_left_alone),
		sandbox_test(what_is_older_than_the_retention_goes),
		sandbox_test(setting_the_clock_loses_no_history_and_invents_no_rate),
		sandbox_test(the_size_cap_holds_by_dropping_the_oldest),
		sandbox_test(scrapes_and_samples_go_on_while_history_is_queried_hard),
		sandbox_test(history_can_be_switched_off_and_on),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
