/* collector_test.c - perfd follows programs as they come, go and break. */
#include "common/array.h"
#include "tests/perfd/daemon.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

/* Nothing but inotify can wake perfd within a test's patience. */
#define NO_TIMERS "interval: 1h\ndiscovery: { rescan: 1h, processes: no, jvms: no }"

static void await_state(struct daemon *daemon, const struct child *program, const char *state)
{
	wait_until(strcmp(listed_state(daemon, program), state) == 0);
}

static void a_start_and_an_end_are_noticed_without_waiting_for_a_tick(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, NO_TIMERS);
	struct child *clean = publish(daemon, "clean", "add orders 1");
	struct child *crashed = publish(daemon, "crashed", "add orders 1");

	child_ask(clean, "add orders 4");
	child_ask(crashed, "add orders 6");
	assert_succeeds(child_wait(clean));
	child_end(crashed, SIGKILL);
	await_state(daemon, clean, "exited");
	await_state(daemon, crashed, "dead");
	assert_lacks(scrape(daemon), "orders_total");

	daemon_stop(daemon);
	assert_string_equal(
		run(box, "perfstat", "get", "-f", HISTORY_FILE, "-n", "clean", "orders", NULL).out,
		"5\n");
	assert_string_equal(
		run(box, "perfstat", "get", "-f", HISTORY_FILE, "-n", "crashed", "orders", NULL)
			.out,
		"7\n");
}

static void an_end_that_comes_some_time_after_its_sign_is_noticed_too(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, NO_TIMERS);
	struct child *shop = publish(daemon, "shop", "add orders 1");

	/* A close, as at an end. The file then goes where inotify does not see the real one. */
	assert_succeeds(run_shell(box, "file='%s'; : >>$file && mkdir %s/away && mv $file $_",
				  region_file(box, "shop"), box->regions));
	scrape(daemon);
	child_end(shop, SIGKILL);
	await_state(daemon, shop, "dead");
}

static void a_scrape_shows_at_once_what_came_before_it(void **state)
{
	struct daemon *daemon = daemon_start(*state, NO_TIMERS);
	struct child *shop = publish(daemon, "shop", "add orders 1");

	for (int orders = 2; orders < 10; orders++) {
		child_ask(shop, "add orders 1");
		assert_near(exposed(scrape(daemon), "orders_total", "shop"), orders, 0);
	}
	/* Scrapes are not samples. */
	assert_int_equal(member_unsigned(api(daemon, "snapshot?region=shop&select=orders"),
					 "metrics.0.value"),
			 1);
	child_end(shop, SIGKILL);
	assert_lacks(scrape(daemon), "orders_total");
}

static void with_many_series_a_scrape_gives_the_newest_sample_but_no_ended_program(void **state)
{
	struct daemon *daemon = daemon_start(*state, NO_TIMERS);
	struct child *shop = publish(daemon, "shop", "add orders 1");

	publish(daemon, "wide", "many counter c 5000");
	child_ask(shop, "add orders 1");
	assert_near(exposed(scrape(daemon), "orders_total", "shop"), 1, 0);
	child_end(shop, SIGKILL);
	/* Anybody who reads its /proc/PID/maps just then delays the close that inotify reports. */
	wait_until(!strstr(scrape(daemon), "orders_total"));
}

static void no_rate_covers_only_the_instant_between_a_start_and_a_tick(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "interval: 200ms");
	const char *names[12];

	/* These start at all sorts of times within an interval. */
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		names[i] = sandbox_format(box, "shop%zu", i);
		publish(daemon, names[i], "add orders 1");
		poll(NULL, 0, 10);
	}
	await_samples(daemon, 2);
	daemon_stop(daemon);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		json_object *samples = parse_json_lines(
			box, assert_succeeds(run(box, "perfstat", "sample", "-f", HISTORY_FILE,
						 "-n", names[i], "-o", "json", "orders", NULL)));

		assert_true(member_real(samples, "1.uptime_ns") -
				    member_real(samples, "0.uptime_ns") >
			    99e6);
	}
}

static void a_region_whose_file_and_directory_are_deleted_goes_on(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon =
		daemon_start(box, "discovery: { rescan: 20ms, processes: no, jvms: no }");
	struct child *shop = publish(daemon, "shop", "add orders 1");

	assert_succeeds(run_shell(box, "rm -r \"$PERFDATA_DIR\"/perfdata-*"));
	await_samples(daemon, 3);
	child_ask(shop, "add orders 1");
	await_exposed(daemon, "orders_total", "shop", 2);
	assert_string_equal(listed_state(daemon, shop), "live");

	const char *query = "history?region=shop&select=orders:value";

	wait_until(strstr(json_object_to_json_string(api(daemon, query)), ", 2, 2 ]"));

	json_object *history = api(daemon, query);

	assert_int_equal(member_length(history, "series"), 1);
	assert_lacks(json_object_to_json_string(member_at(history, "series.0.points")), "null");
	publish(daemon, "later", "add orders 1");
}

static void a_region_deleted_before_perfd_started_is_found_through_proc(void **state)
{
	struct sandbox *box = *state;

	child_ask(child_start(box, "tests/publisher", "shop", NULL), "add orders 9");
	assert_int_equal(unlink(region_file(box, "shop")), 0);
	assert_near(exposed(scrape(daemon_start(box, "discovery: { jvms: no }")), "orders_total",
			    "shop"),
		    9, 0);
}

static void a_restart_is_a_new_run_under_the_same_region_instance(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");
	struct child *first = publish(daemon, "shop", "add orders 1000000");
	struct child *second = publish(daemon, "shop", "add orders 2");

	child_end(first, SIGKILL);

	struct child *third = publish(daemon, "shop", "add orders 3");
	const char *page = scrape(daemon);

	assert_string_equal(listed_state(daemon, first), "dead");
	assert_near(exposed(page, "orders_total", "region_instance=\"0\""), 3, 0);
	assert_near(exposed(page, "orders_total", "region_instance=\"1\""), 2, 0);
	assert_string_equal(member_text(listed_run(daemon, second), "region_instance"), "1");
	assert_string_equal(member_text(listed_run(daemon, third), "region_instance"), "0");
}

static void instances_keep_their_numbers_when_perfd_restarts(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");
	struct child *shops[6];

	for (size_t i = 0; i < COUNT_OF(shops); i++)
		shops[i] = publish(daemon, "shop", "add orders 1");
	daemon_stop(daemon);
	daemon = daemon_start(*state, "");
	for (size_t i = 0; i < COUNT_OF(shops); i++)
		assert_string_equal(member_text(listed_run(daemon, shops[i]), "region_instance"),
				    sandbox_format(*state, "%zu", i));
}

static void two_programs_with_one_instance_name_stay_apart(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");

	publish(daemon, "shop instance=blue", "add orders 1");
	publish(daemon, "shop instance=blue", "add orders 2");
	assert_near(exposed(scrape(daemon), "orders_total", "region_instance=\"blue\""), 1, 0);
	assert_near(exposed(scrape(daemon), "orders_total", "region_instance=\"blue-1\""), 2, 0);
}

static void each_bad_file_is_logged_once_and_the_rest_is_served(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon =
		daemon_start(box, "discovery: { rescan: 20ms, processes: no, jvms: no }");
	struct child *shop = publish(daemon, "shop", "add orders 5");
	static const char *const names[] = { "empty", "half", "noise", "newer", "offset", "count" };

	assert_succeeds(run_shell(
		box,
		"real='%s'; end=.00000000-0000-4000-8000-000000000000.perfdata; "
		": >empty$end; head -c 24 $real >half$end; yes | head -c 9999 >noise$end || :; "
		"head -c 65536 $real | tee copy$end offset$end count$end >newer$end; "
		"spoil() { printf '\\300\\177\\177\\177' | dd of=$1$end bs=1 seek=$2 conv=notrunc; }; "
		"{ spoil newer 8; spoil offset 12; spoil count 16; } 2>/dev/null; "
		"mv *$end \"${real%%/*}\"",
		region_file(box, "shop")));
	wait_until(member_length(api(daemon, "regions"), "skipped") >= COUNT_OF(names));
	await_samples(daemon, 5);
	assert_int_equal(count_occurrences(scrape(daemon), "\norders_total{"), 1);
	assert_string_equal(listed_state(daemon, shop), "live");

	const char *log = daemon_stop(daemon);

	for (size_t i = 0; i < COUNT_OF(names); i++)
		assert_int_equal(count_occurrences(log, sandbox_format(box, "/%s.0", names[i])), 1);
}

static void a_truncated_region_is_reported_and_the_rest_is_served(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");
	struct child *victim = publish(daemon, "victim", "many counter c 200");
	struct child *shop = publish(daemon, "shop", "add orders 1");
	const char *path = region_file(box, "victim");

	child_signal(victim, SIGSTOP);
	assert_int_equal(truncate(path, 4096), 0);
	child_await_error(daemon->child, path);
	assert_int_equal(truncate(path, 0), 0);
	child_end(victim, SIGKILL);
	child_ask(shop, "add orders 1");
	await_exposed(daemon, "orders_total", "shop", 2);
	assert_lacks(scrape(daemon), "victim");
	assert_string_equal(member_text(api(daemon, "regions"), "skipped.0.path"), path);
	assert_int_equal(count_occurrences(daemon_stop(daemon), path), 1);
}

static void perfd_reports_on_itself(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");

	publish(daemon, "shop", "add orders 1");
	await_exposed(daemon, "perfd_regions_live", "region=\"perfd\"", 2);
	assert_contains(assert_succeeds(run(*state, "perfstat", "show", "-p",
					    daemon->child->pid_text, NULL)),
			"perfd.sample");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_start_and_an_end_are_noticed_without_waiting_for_a_tick),
		sandbox_test(an_end_that_comes_some_time_after_its_sign_is_noticed_too),
		sandbox_test(a_scrape_shows_at_once_what_came_before_it),
		sandbox_test(
			with_many_series_a_scrape_gives_the_newest_sample_but_no_ended_program),
		sandbox_test(no_rate_covers_only_the_instant_between_a_start_and_a_tick),
		sandbox_test(a_region_whose_file_and_directory_are_deleted_goes_on),
		sandbox_test(a_region_deleted_before_perfd_started_is_found_through_proc),
		sandbox_test(a_restart_is_a_new_run_under_the_same_region_instance),
		sandbox_test(instances_keep_their_numbers_when_perfd_restarts),
		sandbox_test(two_programs_with_one_instance_name_stay_apart),
		sandbox_test(each_bad_file_is_logged_once_and_the_rest_is_served),
		sandbox_test(a_truncated_region_is_reported_and_the_rest_is_served),
		sandbox_test(perfd_reports_on_itself),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
