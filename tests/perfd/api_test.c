/* api_test.c - the JSON API, on live programs and on a history with known contents. */
#include "common/array.h"
#include "tests/perfd/daemon.h"
#include "tests/support/snapshots.h"
#include "toolkit/store/writer.h"

#include <unistd.h>

#define KEEP_ALL "retention: { tiers: [{ keep: 36500d }] }"
#define START_MS 1767607200000 /* of made_region */
#define FIRST_MINUTE "&from=2026-01-05T10:00:00Z&to=2026-01-05T10:01:00Z"
#define ONE_STEP "&points=1" FIRST_MINUTE

static void record_second(struct sandbox *box, struct recorder *recorder,
			  const perfdata_region *region, int second)
{
	static const uint64_t durations[] = { 10, 10, 10, 10, 10, 30 };
	uint64_t orders = (uint64_t)second * 10 + (second >= 13 ? 1000 : 0);
	struct made_series handle = { .name = "handle",
				      .kind = PERFDATA_TIMER,
				      .samples = durations,
				      .sample_count = second < 5    ? 0
						      : second < 15 ? 5
								    : 6 };

	assert_int_equal(recorder_add(recorder,
				      SNAPSHOT_OF(box, region, second, A_COUNTER("orders", orders),
						  A_GAUGE("queue", second == 7 ? 99 : 1), handle),
				      NULL),
			 0);
}

static struct recorder *start_history(struct sandbox *box)
{
	struct recorder *recorder;

	assert_int_equal(
		recorder_open(write_file(box, HISTORY_FILE, ""), RECORDER_HISTORY, &recorder, NULL),
		0);
	return recorder;
}

/* "shop" runs for 30 s, with spikes at 7 s and 13 s; and again from 40 s to 50 s. */
static struct daemon *serve_known_history(struct sandbox *box)
{
	perfdata_region region = made_region;
	struct recorder *recorder = start_history(box);

	region.uid = geteuid();
	for (int second = 0; second < 30; second++)
		record_second(box, recorder, &region, second);
	region.uuid = "22222222-2222-4222-8222-222222222222";
	region.started_ns += 40000000000;
	for (int second = 0; second < 10; second++)
		record_second(box, recorder, &region, second);
	assert_int_equal(recorder_close(recorder, NULL), 0);
	return daemon_start(box, KEEP_ALL);
}

/* "shop" is busiest at 2 s, has the series "guests" until 3 s, and ends at 5 s. */
static struct daemon *serve_short_run(struct sandbox *box, perfdata_state end)
{
	static const uint64_t durations[] = { 30, 30, 10, 10, 10 };
	perfdata_region region = made_region;
	struct recorder *recorder = start_history(box);

	region.uid = geteuid();
	for (size_t second = 0; second <= 5; second++) {
		const struct made_series series[] = {
			A_COUNTER("orders", second * 10 + (second >= 2 ? 100 : 0)),
			A_TIMER("handle", .samples = durations, .sample_count = second),
			A_COUNTER("guests", second * 7),
		};

		region.state = second == 5 ? end : PERFDATA_LIVE;

		const perfdata_snapshot *snapshot =
			make_snapshot(box, &region, (double)second, series, second <= 3 ? 3 : 2);

		assert_int_equal(recorder_add(recorder, snapshot, NULL), 0);
	}
	assert_int_equal(recorder_close(recorder, NULL), 0);
	return daemon_start(box, KEEP_ALL);
}

/* The points of the first series as "SECOND:VALUE/MAX ...", with "-" for a gap. */
static const char *points_of(struct daemon *daemon, const char *query)
{
	struct sandbox *box = daemon->box;
	json_object *answer = api(daemon, sandbox_format(box, "history?region=shop&%s", query));
	json_object *points = member_at(answer, "series.0.points");
	const char *text = "";

	assert_int_equal(member_length(answer, "series"), 1);
	for (size_t i = 0; i < json_object_array_length(points); i++) {
		json_object *point = json_object_array_get_idx(points, i);

		if (!json_object_array_get_idx(point, 1))
			text = sandbox_format(box, "%s- ", text);
		else
			text = sandbox_format(box, "%s%g:%g/%g ", text,
					      (member_real(point, "0") - START_MS) / 1000,
					      member_real(point, "1"), member_real(point, "2"));
	}
	return text;
}

static void history_keeps_maxima_and_leaves_a_gap_at_a_restart(void **state)
{
	struct daemon *daemon = serve_known_history(*state);

	assert_string_equal(points_of(daemon, "select=orders&points=6" FIRST_MINUTE),
			    "9:10/10 19:110/1010 29:10/10 - 49:10/10 ");
	assert_string_equal(points_of(daemon, "select=queue&points=6" FIRST_MINUTE),
			    "9:1/99 19:1/1 29:1/1 - 49:1/99 ");
	assert_string_equal(points_of(daemon, "select=handle&points=6" FIRST_MINUTE),
			    "9:10/10 19:30/30 - 49:10/10 ");
	assert_string_equal(points_of(daemon, "select=orders&points=1" FIRST_MINUTE),
			    "49:10/1010 ");
	daemon_stop(daemon);
}

static void the_step_in_which_a_run_or_a_series_ends_is_covered_whole(void **state)
{
	struct daemon *daemon = serve_short_run(*state, PERFDATA_EXITED);

	assert_string_equal(points_of(daemon, "select=orders" ONE_STEP), "5:30/110 ");
	assert_string_equal(points_of(daemon, "select=orders:delta" ONE_STEP), "5:150/110 ");
	assert_string_equal(points_of(daemon, "select=handle" ONE_STEP), "5:30/30 ");
	assert_string_equal(points_of(daemon, "select=guests" ONE_STEP), "3:7/7 ");
}

static void the_step_of_a_death_has_the_rate_up_to_the_last_living_sample(void **state)
{
	struct daemon *daemon = serve_short_run(*state, PERFDATA_DEAD);

	assert_string_equal(points_of(daemon, "select=orders" ONE_STEP), "5:35/110 ");
	assert_string_equal(points_of(daemon, "select=orders:delta" ONE_STEP), "5:150/110 ");
	assert_string_equal(points_of(daemon, "select=handle" ONE_STEP), "5:30/30 ");
}

static void the_first_point_of_a_range_has_a_rate_from_the_sample_before(void **state)
{
	assert_string_equal(points_of(serve_known_history(*state),
				      "select=orders&from=1767607213000&to=1767607214000"),
			    "13:1010/1010 14:10/10 ");
}

static void a_snapshot_from_the_past_is_of_the_run_that_ran_then(void **state)
{
	struct daemon *daemon = serve_known_history(*state);
	json_object *then = api(daemon, "snapshot?region=shop&at=2026-01-05T10:00:13.500Z");

	assert_string_equal(member_text(then, "region.uuid"), made_region.uuid);
	assert_int_equal(member_unsigned(find_metric(then, "orders"), "delta"), 1010);
	assert_contains(member_text(api(daemon, "snapshot?region=shop"), "region.uuid"), "2222-");
	assert_string_equal(member_text(api(daemon, "snapshot?region=22222222-2"), "region.name"),
			    "shop");
}

static void a_live_snapshot_has_rates_intervals_and_open_spans(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");
	struct child *shop = publish(daemon, "shop", "add orders 3");

	child_ask(shop, "record handle 1030 1050 1070");
	child_ask(shop, "start handle");
	await_samples(daemon, 2);

	json_object *now = api(daemon, "snapshot?region=shop&select=orders&select=han*");

	assert_int_equal(member_length(now, "metrics"), 2);
	assert_near(member_real(find_metric(now, "orders"), "rate"), 0, 0);
	assert_int_equal(member_unsigned(find_metric(now, "handle"), "buckets.0.2"), 3);
	assert_int_equal(member_unsigned(find_metric(now, "handle"), "interval.count"), 0);
	assert_string_equal(member_text(now, "spans.0.name"), "handle");
	assert_int_equal(member_signed(now, "spans.0.pid"), shop->pid);
	assert_true(member_unsigned(now, "spans.0.age_ns") > 0);
}

static void a_query_for_too_many_series_is_cut_short_and_says_so(void **state)
{
	struct daemon *daemon = daemon_start(*state, "");
	const char *query = "history?region=wide&select=*:value";

	publish(daemon, "wide", "many counter c 300");
	wait_until(member_length(api(daemon, query), "series") == 200);
	assert_true(json_object_get_boolean(member_at(api(daemon, query), "truncated")));
}

static void a_bad_request_gets_its_cause_as_json(void **state)
{
	static const struct {
		const char *path;
		int status;
		const char *cause;
	} cases[] = {
		{ "nothing", 404, "no such path" },
		{ "regions?colour=red", 400, "no parameter 'colour'" },
		{ "snapshot", 400, "region=NAME" },
		{ "snapshot?region=%3Cb%3E%FF%22", 404, "no region is called '<b>" },
		{ "snapshot?region=shop", 400, "2 regions are called 'shop'" },
		{ "snapshot?region=shop@0&at=5", 404, "no sample" },
		{ "snapshot?region=shop@0&select=a%7B", 400, "bad select" },
		{ "history?region=shop", 400, "select=" },
		{ "history?region=shop&select=a&points=2001", 400, "from 1 to 2000" },
		{ "history?region=shop&select=a&from=99999999999999999999", 400, "bad from" },
		{ "history?region=shop&select=a&from=-1m&to=-2m", 400, "later than" },
	};
	struct sandbox *box = *state;
	struct daemon *daemon = daemon_start(box, "");

	publish(daemon, "shop", "add orders 1");
	publish(daemon, "shop", "add orders 2");
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct http_reply reply = http_get(
			box, daemon->port, sandbox_format(box, "/api/v1/%s", cases[i].path));

		assert_contains(member_text(parse_json(box, reply.body), "error.message"),
				cases[i].cause);
		assert_int_equal(reply.status, cases[i].status);
	}
	daemon_stop(daemon);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(history_keeps_maxima_and_leaves_a_gap_at_a_restart),
		sandbox_test(the_step_in_which_a_run_or_a_series_ends_is_covered_whole),
		sandbox_test(the_step_of_a_death_has_the_rate_up_to_the_last_living_sample),
		sandbox_test(the_first_point_of_a_range_has_a_rate_from_the_sample_before),
		sandbox_test(a_snapshot_from_the_past_is_of_the_run_that_ran_then),
		sandbox_test(a_live_snapshot_has_rates_intervals_and_open_spans),
		sandbox_test(a_query_for_too_many_series_is_cut_short_and_says_so),
		sandbox_test(a_bad_request_gets_its_cause_as_json),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
