/* alerts_test.c - when alerts fire and resolve, and how their commands run. */
#include "tests/perfd/daemon.h"

#include <stdlib.h>
#include <string.h>

#define HANG_WITH_A_CHILD "cd $0; sleep 1000 & echo $! >draft; mv draft pid; echo stuck; wait"

/* "" if the first alert is neither pending nor firing. */
static const char *alert_state(struct daemon *daemon)
{
	json_object *answer = api(daemon, "alerts");

	return member_length(answer, "alerts") ? member_text(answer, "alerts.0.state") : "";
}

static void await_alert(struct daemon *daemon, const char *state)
{
	wait_until(strcmp(alert_state(daemon), state) == 0);
}

/* Settings for a rule whose command is a script, with $0 a directory that it may write to. */
static const char *with_script(struct sandbox *box, const char *keys, const char *script)
{
	assert_succeeds(run_shell(box, "mkdir -p -m 777 out && chmod 755 ."));
	return sandbox_format(box,
			      "alerts:\n- { name: a, region: shop, %s,\n"
			      "    command: [sh, -c, '%s', %s/out, '$(x); y'] }",
			      keys, script, box->directory);
}

static pid_t hung_child(struct sandbox *box)
{
	return (pid_t)strtol(read_file(box, "out/pid", NULL), NULL, 10);
}

static void a_killed_workers_level_goes_and_the_alert_clears(void **state)
{
	struct daemon *daemon = daemon_start(*state, "alerts: [{ name: busy, expr: busy > 2 }]");
	struct child *shop = publish(daemon, "shop", "add jobs 0");
	const char *worker = NULL;

	for (int i = 0; i < 3; i++)
		worker = child_ask(shop, "fork level busy 1 ; add jobs 10");
	child_await_error(daemon->child, "alert 'busy' is firing for shop@0");
	child_ask(shop, "kill %s", worker);
	assert_contains(child_await_error(daemon->child, "alert 'busy' is resolved"), "busy = 2");
	await_alert(daemon, "");
	assert_near(exposed(scrape(daemon), "jobs_total", "shop"), 30, 0);
	assert_string_equal(member_text(api(daemon, "alerts"), "events.0.state"), "resolved");
	assert_int_equal(member_signed(api(daemon, "alerts"), "events.1.values.busy"), 3);
}

static void missing_data_never_resolves_an_alert(void **state)
{
	struct daemon *daemon = daemon_start(*state, "alerts: [{ name: a, expr: busy > 2 }]");
	struct child *shop = publish(daemon, "shop", "level busy 3");

	await_alert(daemon, "firing");
	child_end(shop, SIGKILL);
	await_samples(daemon, 2);
	assert_string_equal(alert_state(daemon), "firing");

	shop = publish(daemon, "shop", "add other 1");
	await_samples(daemon, 2);
	assert_string_equal(alert_state(daemon), "firing");
	assert_true(json_object_get_boolean(member_at(api(daemon, "alerts"), "alerts.0.no_data")));
	assert_lacks(child_errors(daemon->child), "resolved");

	child_ask(shop, "level busy 1");
	await_alert(daemon, "");
	assert_int_equal(count_occurrences(daemon_stop(daemon), "is firing"), 1);
}

static void an_alert_is_pending_until_it_has_held_for_long_enough(void **state)
{
	struct daemon *daemon = daemon_start(*state, "alerts: [{ name: a, expr: n > 0, for: 1h }]");
	struct child *shop = publish(daemon, "shop", "set n 1");

	await_samples(daemon, 2);
	assert_string_equal(alert_state(daemon), "pending");
	child_ask(shop, "set n 0");
	await_alert(daemon, "");
	assert_lacks(child_errors(daemon->child), "alert 'a'");

	child_ask(shop, "set n 1");
	daemon_reload(daemon, "alerts: [{ name: a, expr: n > 0, for: 50ms }]");
	await_alert(daemon, "firing");
	daemon_reload(daemon, "alerts: [{ name: a, expr: n > 0, for: 1h }]");
	assert_string_equal(alert_state(daemon), "firing");
	daemon_reload(daemon, "");
	assert_string_equal(alert_state(daemon), "");
	assert_lacks(daemon_stop(daemon), "resolved");
}

static void a_rule_covers_its_window_and_waits_until_it_can(void **state)
{
	struct daemon *daemon = daemon_start(
		*state, "alerts:\n"
			"- { name: idle, expr: 'default(delta(jobs), 0) == 0', window: 1h }\n"
			"- { name: burst, expr: delta(jobs) >= 5, window: 200ms }\n"
			"- { name: slow, expr: 'handle:max > 1s', window: 100ms }");
	struct child *shop = publish(daemon, "shop", "record handle 5000000000");

	await_samples(daemon, 12);
	child_ask(shop, "record handle 1000");
	child_ask(shop, "add jobs 5");
	assert_contains(child_await_error(daemon->child, "'burst' is resolved"), "delta(jobs) = 5");
	assert_lacks(child_errors(daemon->child), "'idle'");
	assert_lacks(child_errors(daemon->child), "'slow'");
}

static void a_death_fires_and_a_restart_resolves_but_a_clean_exit_is_no_death(void **state)
{
	struct daemon *daemon = daemon_start(
		*state,
		"alerts: [{ name: died, on: death }, { name: gone, on: exit, region: job }]");

	child_wait(publish(daemon, "job", "add n 1"));
	child_await_error(daemon->child, "'gone' is firing for job@0");
	child_end(publish(daemon, "shop", "add n 1"), SIGKILL);
	child_await_error(daemon->child, "'died' is firing for shop@0");
	publish(daemon, "shop", "add n 1");
	child_await_error(daemon->child, "'died' is resolved for shop@0");
	assert_lacks(daemon_stop(daemon), "'died' is firing for job");

	/* The dead region is still there, and is no news to the next perfd. */
	daemon = daemon_start(*state, "alerts: [{ name: died, on: death }]");
	assert_string_equal(alert_state(daemon), "");
}

static void crashes_that_are_found_together_with_the_restart_leave_nothing_firing(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "alerts: [{ name: died, on: death }]");
	struct child *shop = NULL;

	child_signal(daemon->child, SIGSTOP);
	for (int start = 0; start < 5; start++) {
		if (shop)
			child_end(shop, SIGKILL);
		shop = child_start(box, "tests/publisher", "shop", NULL);
		child_ask(shop, "add n 1");
	}
	child_signal(daemon->child, SIGCONT);
	wait_until(listed_run(daemon, shop));
	assert_string_equal(alert_state(daemon), "");
	assert_contains(child_errors(daemon->child), "'died' is resolved for shop@0");
}

static void the_alert_of_a_program_that_stays_away_is_forgotten_not_resolved(void **state)
{
	struct daemon *daemon = daemon_start(
		*state, "alerts: [{ name: died, on: death, for: 30ms, forget_after: 200ms }]");

	child_end(publish(daemon, "shop", "add n 1"), SIGKILL);
	assert_contains(child_await_error(daemon->child, "is forgotten"), "is firing");
	assert_lacks(daemon_stop(daemon), "resolved");
}

static void a_command_gets_json_on_stdin_and_nothing_else_of_perfds(void **state)
{
	struct sandbox *box = *state;
	const char *settings = with_script(
		box, "expr: n > 0, timeout: 1h",
		"cd $0; id -u >uid; env >env; echo \"$1\" >word; ls /proc/self/fd >fds; cat >>input");
	struct daemon *daemon = daemon_start_under(box, WORDS("env", "SECRET=hunter2"), settings);
	struct child *shop = publish(daemon, "shop", "set n 1");

	await_alert(daemon, "firing");
	child_ask(shop, "set n 0");
	wait_until(file_exists("out/input") &&
		   count_occurrences(read_file(box, "out/input", NULL), "\n") == 2);

	json_object *input = parse_json_lines(box, read_file(box, "out/input", NULL));

	assert_string_equal(member_text(input, "0.state"), "firing");
	assert_string_equal(member_text(input, "1.state"), "resolved");
	assert_int_equal(member_signed(input, "0.region.pid"), shop->pid);
	assert_string_not_equal(read_file(box, "out/uid", NULL), "0\n");
	assert_string_equal(read_file(box, "out/word", NULL), "$(x); y\n");
	assert_lacks(read_file(box, "out/env", NULL), "hunter2");
	assert_string_equal(read_file(box, "out/fds", NULL), "0\n1\n2\n3\n"); /* 3 is ls's own */
}

static void a_hung_command_holds_nothing_up_and_ends_with_perfd(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon =
		daemon_start(box, with_script(box, "expr: n > 0, timeout: 1h", HANG_WITH_A_CHILD));

	publish(daemon, "shop", "set n 1");
	wait_until(file_exists("out/pid"));
	await_samples(daemon, 2);
	assert_false(process_has_ended(hung_child(box)));
	daemon_stop(daemon);
	wait_until(process_has_ended(hung_child(box)));
}

static void a_command_is_killed_with_its_children_at_its_timeout(void **state)
{
	struct sandbox *box = *state;
	const char *log = "";

	child_ask(child_start(box, "tests/publisher", "shop", NULL), "set n 1");

	/* On a slow machine, a short timeout passes before the script has got as far as hanging. */
	for (int timeout_ms = 100; !strstr(log, "was killed: stuck"); timeout_ms *= 2) {
		const char *keys = sandbox_format(box, "expr: n > 0, timeout: %dms", timeout_ms);
		struct daemon *daemon =
			daemon_start(box, with_script(box, keys, HANG_WITH_A_CHILD));

		assert_true(timeout_ms < PATIENCE_SECONDS * 1000);
		log = child_await_error(daemon->child, "timed out after ");
		if (file_exists("out/pid"))
			wait_until(process_has_ended(hung_child(box)));
		daemon_stop(daemon);
	}
}

static void a_command_that_cannot_run_is_logged_with_the_cause(void **state)
{
	struct daemon *daemon = daemon_start(
		*state, "alerts: [{ name: a, expr: n > 0, command: /no/such/program }]");

	publish(daemon, "shop", "set n 1");
	child_await_error(daemon->child, "status 127: /no/such/program: No such file");
	await_exposed(daemon, "perfd_alerts_failed_commands_total", "", 1);
}

static void a_comma_locale_changes_neither_thresholds_nor_output(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "localedef -i de_DE -f ISO-8859-1 ./de_DE");

	struct daemon *daemon = daemon_start_under(
		box,
		WORDS("env", sandbox_format(box, "LOCPATH=%s", box->directory), "LC_ALL=de_DE"),
		"alerts: [{ name: a, expr: load > 0.5 }]");
	struct child *shop = publish(daemon, "shop", "real load 0.25");

	assert_matches(scrape(daemon), "^load\\{.*\\} 0\\.25$");
	assert_string_equal(alert_state(daemon), "");
	child_ask(shop, "real load 0.75");
	await_alert(daemon, "firing");
	assert_near(member_real(api(daemon, "alerts"), "alerts.0.values.load"), 0.75, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_killed_workers_level_goes_and_the_alert_clears),
		sandbox_test(missing_data_never_resolves_an_alert),
		sandbox_test(an_alert_is_pending_until_it_has_held_for_long_enough),
		sandbox_test(a_rule_covers_its_window_and_waits_until_it_can),
		sandbox_test(a_death_fires_and_a_restart_resolves_but_a_clean_exit_is_no_death),
		sandbox_test(crashes_that_are_found_together_with_the_restart_leave_nothing_firing),
		sandbox_test(the_alert_of_a_program_that_stays_away_is_forgotten_not_resolved),
		sandbox_test(a_command_gets_json_on_stdin_and_nothing_else_of_perfds),
		sandbox_test(a_hung_command_holds_nothing_up_and_ends_with_perfd),
		sandbox_test(a_command_is_killed_with_its_children_at_its_timeout),
		sandbox_test(a_command_that_cannot_run_is_logged_with_the_cause),
		sandbox_test(a_comma_locale_changes_neither_thresholds_nor_output),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
