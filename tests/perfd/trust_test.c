/* trust_test.c - whom perfd serves, and what it keeps to itself. */
#include "common/array.h"
#include "tests/perfd/daemon.h"

#include <string.h>

static int status_with(struct daemon *daemon, const char *path, const char *headers)
{
	return http_send(daemon->box, daemon->port, "GET", path, headers).status;
}

static const char *whole_answer(struct daemon *daemon, const char *path)
{
	return http_get(daemon->box, daemon->port, path).body;
}

static void another_users_region_is_served_only_while_that_user_is_listed(void **state)
{
	struct child *other = publish_as(*state, 54321, "payroll", "add wages 7");
	struct daemon *daemon = daemon_start(*state, "");

	assert_lacks(scrape(daemon), "payroll");
	assert_lacks(whole_answer(daemon, "/api/v1/regions"), "payroll");
	assert_contains(child_errors(daemon->child), "not serving the programs of user 54321");

	daemon_reload(daemon, "users: [54321]");
	assert_near(exposed(scrape(daemon), "wages_total", "user=\"54321\""), 7, 0);
	wait_until(member_length(api(daemon, "history?region=payroll&select=wages"), "series"));

	daemon_reload(daemon, "users: [54322]");
	assert_lacks(scrape(daemon), "payroll");
	assert_null(listed_run(daemon, other));
	assert_int_equal(status_with(daemon, "/api/v1/snapshot?region=payroll", NULL), 404);
	assert_int_equal(status_with(daemon, "/api/v1/history?region=payroll&select=*", NULL), 404);
}

static void one_user_at_a_limit_leaves_room_for_the_rest(void **state)
{
	struct sandbox *box = *state;

	for (int i = 0; i < 3; i++)
		publish_as(box, 54321, "crowd", "add calls 1");
	publish_as(box, 54322, "wide", "many counter c 300");
	publish_as(box, 54323, "modest", "add orders 2");

	struct daemon *daemon = daemon_start(
		box, "users: '*'\nlimits: { regions_per_user: 2, series_per_user: 200 }");
	const char *page = scrape(daemon);

	assert_int_equal(count_occurrences(page, "\ncalls_total{"), 2);
	assert_lacks(page, "wide");
	assert_near(exposed(page, "orders_total", "modest"), 2, 0);
	assert_int_equal(member_length(api(daemon, "regions"), "skipped"), 2);
	await_samples(daemon, 5);

	const char *log = daemon_stop(daemon);

	assert_int_equal(count_occurrences(log, "raise regions_per_user"), 1);
	assert_int_equal(count_occurrences(log, "raise series_per_user"), 1);
}

static void text_metrics_are_neither_served_nor_stored_by_default(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon =
		daemon_start(box, "alerts: [{ name: a, expr: 'default(secret, 0) == 0' }]");

	publish(daemon, "shop", "text secret hunter2");
	await_samples(daemon, 2);
	assert_lacks(scrape(daemon), "hunter2");
	assert_lacks(whole_answer(daemon, "/api/v1/snapshot?region=shop"), "hunter2");
	assert_lacks(whole_answer(daemon, "/api/v1/alerts"), "hunter2");
	assert_lacks(daemon_stop(daemon), "hunter2");

	struct result stored = run(box, "perfstat", "show", "-f", HISTORY_FILE, "-n", "shop", NULL);

	assert_contains(stored.out, "perfdata.errors");
	assert_lacks(stored.out, "hunter2");
}

static void texts_stored_while_they_were_allowed_are_hidden_again(void **state)
{
	struct daemon *daemon = daemon_start(*state, "metrics: { text: true }");
	const char *stored = "/api/v1/snapshot?region=shop&at=now";
	struct child *shop = publish(daemon, "shop", "text secret hunter2");

	assert_contains(scrape(daemon), "hunter2");
	child_end(shop, SIGKILL);
	wait_until(strstr(whole_answer(daemon, stored), "\"dead\""));
	assert_contains(whole_answer(daemon, stored), "hunter2");

	daemon_reload(daemon, "");
	assert_int_equal(status_with(daemon, stored, NULL), 200);
	assert_lacks(whole_answer(daemon, stored), "hunter2");
	assert_lacks(whole_answer(daemon, "/api/v1/snapshot?region=shop"), "hunter2");
}

static void on_loopback_only_a_host_of_this_machine_is_answered(void **state)
{
	static const struct {
		const char *host;
		int status;
	} cases[] = {
		{ "localhost", 200 },
		{ "LOCALHOST:8080", 200 },
		{ "127.0.0.1:1", 200 },
		{ "[::1]:9746", 200 },
		{ "[::1]", 200 },
		{ "proxy.test:443", 200 },
		{ "other.test", 403 },
		{ "localhost.other.test", 403 },
		{ "0.0.0.0", 403 },
		{ "127.0.0.1.other.test", 403 },
		{ "proxy.test.other.test", 403 },
		{ "localhost:80@other.test", 403 },
	};
	struct daemon *daemon = daemon_start(*state, "http: { allowed_hosts: proxy.test }");

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		const char *header = sandbox_format(*state, "Host: %s\r\n", cases[i].host);

		assert_int_equal(status_with(daemon, "/metrics", header), cases[i].status);
		assert_int_equal(status_with(daemon, "/api/v1/regions", header), cases[i].status);
	}
}

static void beyond_loopback_it_needs_a_token_or_an_opt_out(void **state)
{
	static const char *const addresses[] = { "0.0.0.0:9746", ":9746", "[::]:9746",
						 "192.0.2.1:80" };
	struct sandbox *box = *state;

	write_file(box, "token.yaml", "http: { token: abc }");
	write_file(box, "open.yaml", "http: { allow_unauthenticated: true }");
	for (size_t i = 0; i < COUNT_OF(addresses); i++) {
		const char *listen = sandbox_format(box, "--listen=%s", addresses[i]);

		assert_fails(run(box, "perfd", "--check", listen, NULL), 2, "needs a token");
		assert_succeeds(run(box, "perfd", "--check", listen, "-c", "token.yaml", NULL));
		assert_succeeds(run(box, "perfd", "--check", listen, "-c", "open.yaml", NULL));
	}
	write_file(box, "wide.yaml", "\nlisten: 0.0.0.0:9746");
	assert_fails(run(box, "perfd", "--check", "-c", "wide.yaml", NULL), 2, "wide.yaml:2:9: ");
}

/* Within a network namespace that has nothing but its own loopback. */
static void beyond_loopback_the_token_decides_and_not_the_host(void **state)
{
	struct sandbox *box = *state;
	const char *ask = "nsenter -n -t %d bash -c 'exec 3<>/dev/tcp/127.0.0.1/80; printf \"GET "
			  "/healthz HTTP/1.0\\r\\nHost: web-3\\r\\n%s\\r\\n\" >&3; cat <&3'";

	skip_unless_shell_can(box, "unshare -n ip link set lo up");

	struct daemon *daemon = daemon_start_under(
		box, WORDS("unshare", "-n", "sh", "-c", "ip link set lo up && exec \"$0\" \"$@\""),
		"listen: 0.0.0.0:80\nhttp: { token: sesame }");
	pid_t pid = daemon->child->pid;

	assert_contains(run_shell(box, ask, pid, "").out, " 401 ");
	assert_contains(run_shell(box, ask, pid, "Authorization: Bearer sesame\\r\\n").out,
			" 200 ");
	daemon_reload(daemon, "listen: 0.0.0.0:80");
	assert_contains(run_shell(box, ask, pid, "").out, " 401 ");
}

static void a_token_is_needed_for_every_path(void **state)
{
	static const char *const paths[] = { "/", "/metrics", "/healthz", "/api/v1/regions" };
	static const char *const wrong[] = { NULL, "Authorization: Bearer \r\n",
					     "Authorization: Bearer sesam\r\n",
					     "Authorization: Bearer sesamesesame\r\n",
					     "Authorization: Basic c2VzYW1lOg==\r\n" };

	write_file(*state, "token", "sesame\r\n");

	struct daemon *daemon = daemon_start(*state, "http: { token_file: token }");

	for (size_t path = 0; path < COUNT_OF(paths); path++)
		for (size_t i = 0; i < COUNT_OF(wrong); i++)
			assert_int_equal(status_with(daemon, paths[path], wrong[i]), 401);
	assert_int_equal(status_with(daemon, "/metrics", "Authorization: Bearer sesame\r\n"), 200);
	/* "me:sesame" */
	assert_int_equal(status_with(daemon, "/metrics", "Authorization: Basic bWU6c2VzYW1l\r\n"),
			 200);
	assert_lacks(daemon_stop(daemon), "sesame");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(another_users_region_is_served_only_while_that_user_is_listed),
		sandbox_test(one_user_at_a_limit_leaves_room_for_the_rest),
		sandbox_test(text_metrics_are_neither_served_nor_stored_by_default),
		sandbox_test(texts_stored_while_they_were_allowed_are_hidden_again),
		sandbox_test(on_loopback_only_a_host_of_this_machine_is_answered),
		sandbox_test(beyond_loopback_it_needs_a_token_or_an_opt_out),
		sandbox_test(beyond_loopback_the_token_decides_and_not_the_host),
		sandbox_test(a_token_is_needed_for_every_path),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
