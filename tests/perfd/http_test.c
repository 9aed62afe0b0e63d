/* http_test.c - perfd as an HTTP server: formats, sockets, limits and deadlines. */
#include "common/array.h"
#include "tests/perfd/daemon.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static struct http_reply scrape_with(struct daemon *daemon, const char *headers)
{
	return http_send(daemon->box, daemon->port, "GET", "/metrics", headers);
}

static bool send_text(int connection, const char *text)
{
	return send(connection, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}

static void the_format_and_compression_follow_the_request(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	publish(daemon, "shop", "add orders 3");

	struct http_reply plain = scrape_with(
		daemon, "Accept: application/openmetrics-text;q=0.2, text/plain; q=0.5\r\n"
			"Accept-Encoding: gzip;q=0\r\n");
	struct http_reply open = scrape_with(
		daemon, "Accept: application/openmetrics-text;version=1.0.0,text/plain;q=0.5\r\n");
	struct http_reply packed = scrape_with(daemon, "Accept-Encoding: br, GZIP\r\n");

	assert_contains(http_reply_header(box, plain, "Content-Type"), "text/plain; version=0.0.4");
	assert_contains(plain.body, "# TYPE orders_total counter\n");
	assert_contains(http_reply_header(box, open, "Content-Type"), "openmetrics-text");
	assert_contains(open.body, "# TYPE orders counter\n");
	assert_contains(open.body, "\n# EOF\n");
	assert_string_equal(http_reply_header(box, packed, "Content-Encoding"), "gzip");
	write_bytes(box, "page.gz", packed.body, packed.body_size);
	assert_contains(assert_succeeds(run(box, "gzip", "-dc", "page.gz", NULL)), "orders_total{");
	daemon_stop(daemon);
}

static void it_is_read_only_and_its_page_needs_no_network(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");
	struct http_reply page = http_get(box, daemon->port, "/");

	assert_contains(http_reply_header(box, page, "Content-Type"), "text/html");
	assert_contains(http_reply_header(box, page, "Content-Security-Policy"),
			"default-src 'none'");
	assert_lacks(http_reply_header(box, page, "Content-Security-Policy"), "unsafe");
	assert_contains(http_get(box, daemon->port, "/dygraph.min.js").body, "Dygraph");
	assert_string_equal(http_get(box, daemon->port, "/healthz").body, "ok\n");
	assert_int_equal(http_get(box, daemon->port, "/../perfd.yaml").status, 404);
	assert_int_equal(http_send(box, daemon->port, "HEAD", "/metrics", NULL).status, 200);
	assert_int_equal(http_send(box, daemon->port, "DELETE", "/api/v1/regions", NULL).status,
			 405);
}

static void awkward_labels_and_names_leave_every_series_distinct(void **state)
{
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	for (int i = 0; i < 2; i++) {
		struct child *shop = publish(daemon, "shop", "add a.b 1");

		child_ask(shop, "add a_b 2");
		child_ask(shop, "add odd{k=\"\\x5c\\x2c\\x0a\\x1b\\xff日本} 3");
	}
	await_samples(daemon, 1);

	const char *page = scrape(daemon);

	assert_contains(page, "k=\"\\\"\\\\,\\n");
	assert_contains(page, "日本");
	assert_int_equal(count_occurrences(page, "\na_b_total{"), 2);
	write_file(box, "page", page);
	assert_prints(run_shell(box, "iconv -f UTF-8 -t UTF-8 page | sed 's/ [^ ]*$//' | "
				     "grep -v '^#' | sort | uniq -d"),
		      "");
	assert_contains(
		member_text(api(daemon, "snapshot?region=shop@1&select=odd"), "metrics.0.labels.k"),
		"\"\\,\n\x1b");
	await_exposed(daemon, "perfd_series_colliding", "", 2);
}

static void assert_buckets_are_cumulative(const char *page)
{
	double below = 0;

	for (const char *line = page; (line = strstr(line, "\nsize_bucket{")); line++) {
		double count = exposed(line + 1, "size_bucket", "");

		assert_true(count >= below);
		below = count;
	}
	assert_near(exposed(page, "size_bucket", "le=\"+Inf\""), below, 0);
	assert_near(exposed(page, "size_count", ""), below, 0);
}

static void a_histogram_is_whole_in_every_scrape_while_it_is_written(void **state)
{
	struct daemon *daemon = daemon_start(*state, "interval: 10ms");
	struct child *shop = publish(daemon, "shop", "sample size 0 1 18446744073709551615");

	child_tell(shop, "repeat 1000000000 sample size 0 1 18446744073709551615");
	for (int i = 0; i < 300; i++)
		assert_buckets_are_cumulative(scrape(daemon));
	wait_until(exposed(scrape(daemon), "size_count", "") > 3);
}

static void stalled_clients_give_way_to_one_that_asks(void **state)
{
	struct daemon *daemon = daemon_start(*state, "http: { max_connections: 8, timeout: 1h }");
	int stalled[40];

	for (size_t i = 0; i < COUNT_OF(stalled); i++) {
		stalled[i] = loopback_connect(daemon->port);
		send_text(stalled[i], "GET /metrics HTTP/1.1\r\nHo");
	}
	await_samples(daemon, 2);
	assert_int_equal(http_read_reply(*state, stalled[0]).status, 0);
	daemon_stop(daemon);
	for (size_t i = 0; i < COUNT_OF(stalled); i++)
		close(stalled[i]);
}

static void a_client_that_trickles_is_cut_off_at_the_deadline(void **state)
{
	struct daemon *daemon = daemon_start(*state, "http: { timeout: 300ms }");
	int connection = loopback_connect(daemon->port);

	assert_true(send_text(connection, "GET /metrics HTTP/1.1\r\nX: "));
	wait_until(!send_text(connection, "x"));
	close(connection);
	daemon_reload(daemon, "");
	assert_true(exposed(scrape(daemon), "perfd_http_dropped_total", "") >= 1);
}

static void a_client_that_never_reads_delays_nobody(void **state)
{
	struct daemon *daemon = daemon_start(*state, "interval: 50ms\nhttp: { timeout: 1h }");
	struct child *wide = publish(daemon, "wide", "many counter c 2000");
	struct pollfd stalled = { .fd = loopback_connect(daemon->port), .events = POLLIN };

	/* More answers than the sockets can hold. */
	for (int i = 0; i < 100; i++)
		assert_true(
			send_text(stalled.fd, "GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n"));
	assert_int_equal(poll(&stalled, 1, PATIENCE_SECONDS * 1000), 1);
	child_ask(wide, "add orders 1");
	await_exposed(daemon, "orders_total", "wide", 1);
	daemon_stop(daemon);
	close(stalled.fd);
}

static void a_unix_socket_is_private_and_is_taken_over_after_a_kill(void **state)
{
	struct sandbox *box = *state;
	struct sockaddr_un address = { AF_UNIX, "socket" };
	int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

	child_end(daemon_start(box, "listen: unix:socket")->child, SIGKILL);
	daemon_start(box, "listen: unix:socket");
	assert_fails(run(box, "perfd", "-c", "perfd.yaml", "--data", "other", NULL), 1, "in use");
	assert_prints(run(box, "stat", "-c", "%a", "socket", NULL), "660\n");
	assert_int_equal(connect(connection, (struct sockaddr *)&address, sizeof(address)), 0);
	assert_true(send_text(connection, "GET /healthz HTTP/1.0\r\nHost: any\r\n\r\n"));
	assert_int_equal(http_read_reply(box, connection).status, 200);
	close(connection);
}

static void it_listens_on_ipv6_loopback(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "grep -q '^0*1 ' /proc/net/if_inet6");

	const char *log = child_errors(daemon_start(box, "listen: '[::1]:0'")->child);
	long port = strtol(strstr(log, "[::1]:") + strlen("[::1]:"), NULL, 10);

	assert_contains(
		assert_succeeds(run_shell(box,
					  "exec 3<>/dev/tcp/::1/%ld; "
					  "printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3",
					  port)),
		"200 OK");
}

static void the_service_manager_hears_when_it_is_ready_and_when_it_stops(void **state)
{
	struct sockaddr_un address = { AF_UNIX, "manager" };
	int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	char ready[32] = "";
	char stopping[32] = "";

	assert_int_equal(bind(manager, (struct sockaddr *)&address, sizeof(address)), 0);

	struct daemon *daemon =
		daemon_start_under(*state, WORDS("env", "NOTIFY_SOCKET=manager"), "");

	wait_until(recv(manager, ready, sizeof(ready) - 1, 0) > 0);
	assert_contains(scrape(daemon), "perfd_");
	daemon_stop(daemon);
	recv(manager, stopping, sizeof(stopping) - 1, 0);
	close(manager);
	assert_string_equal(ready, "READY=1");
	assert_string_equal(stopping, "STOPPING=1");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(the_format_and_compression_follow_the_request),
		sandbox_test(it_is_read_only_and_its_page_needs_no_network),
		sandbox_test(awkward_labels_and_names_leave_every_series_distinct),
		sandbox_test(a_histogram_is_whole_in_every_scrape_while_it_is_written),
		sandbox_test(stalled_clients_give_way_to_one_that_asks),
		sandbox_test(a_client_that_trickles_is_cut_off_at_the_deadline),
		sandbox_test(a_client_that_never_reads_delays_nobody),
		sandbox_test(a_unix_socket_is_private_and_is_taken_over_after_a_kill),
		sandbox_test(it_listens_on_ipv6_loopback),
		sandbox_test(the_service_manager_hears_when_it_is_ready_and_when_it_stops),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
