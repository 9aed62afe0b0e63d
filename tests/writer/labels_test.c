/* labels_test.c - labelled series: finding them, their cap, and their removal. */
#include "tests/writer/look.h"

enum {
	FLOOD = BUILD_SANITIZED ? 50000 : 1000000,
	CHURN = BUILD_SANITIZED ? 10000 : 100000
};

PERFDATA_DEFINE(counter, requests, "requests{method,code}", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(counter, hits, "hits{key}", PERFDATA_EVENTS, NULL);

static void an_integer_and_its_text_name_the_same_series(void)
{
	open_test();
	perfdata_inc(PERFDATA_WITH(requests, "GET", 200));
	perfdata_inc(PERFDATA_WITH(requests, PERFDATA_STRN("GETS", 3), "200"));
	perfdata_inc(PERFDATA_WITH(requests, "GE", "T200"));
	CHECK_EQUAL(seen("requests{method=GET,code=200}").counter, 2);
	CHECK_EQUAL(PERFDATA_WITH(hits, 0).id, PERFDATA_WITH(hits, "0").id);
	CHECK_EQUAL(PERFDATA_WITH(hits, -7).id, PERFDATA_WITH(hits, "-7").id);
	CHECK_EQUAL(PERFDATA_WITH(hits, 99999999).id, PERFDATA_WITH(hits, "99999999").id);
	CHECK_EQUAL(PERFDATA_WITH(hits, 100000000).id, PERFDATA_WITH(hits, "100000000").id);
	CHECK_EQUAL(PERFDATA_WITH(hits, INT64_MIN).id,
		    PERFDATA_WITH(hits, "-9223372036854775808").id);
	CHECK_EQUAL(PERFDATA_WITH(hits, UINT64_MAX).id,
		    PERFDATA_WITH(hits, "18446744073709551615").id);
	CHECK_EQUAL(PERFDATA_WITH(hits, NULL).id, PERFDATA_WITH(hits, "").id);
	CHECK(!is_seen("requests") && !is_seen("requests{overflow=true}"));
}

static void values_that_differ_in_any_one_byte_stay_apart(void)
{
	char series[64];

	open_test();
	for (size_t length = 1; length <= 26; length++) {
		for (size_t odd = 0; odd < length; odd++) {
			/* Allocated to size, so that a sanitizer sees a read past its end. */
			char *value = memset(malloc(length), 'a', length);

			value[odd] = 'b';
			perfdata_inc(PERFDATA_WITH(hits, PERFDATA_STRN(value, length)));
			snprintf(series, sizeof(series), "hits{key=%.*s}", (int)length, value);
			CHECK_EQUAL(seen(series).counter, 1);
			free(value);
		}
	}
	perfdata_add(PERFDATA_WITH(hits, PERFDATA_STRN("b\0", 2)), 5);
	CHECK_EQUAL(seen("hits{key=b\\x00}").counter, 5);
}

static void a_misused_metric_discards_and_says_why(void)
{
	static char too_long[1026];

	open_test();
	perfdata_inc(hits);
	CHECK_CONTAINS(last_error(), "PERFDATA_WITH");
	perfdata_inc(PERFDATA_WITH(requests, "GET"));
	perfdata_inc(PERFDATA_WITH(PERFDATA_WITH(hits, "a"), "b"));
	CHECK_CONTAINS(last_error(), "one label value for each key");
	memset(too_long, 'x', 1025);
	perfdata_inc(PERFDATA_WITH(hits, too_long + 1));
	perfdata_inc(PERFDATA_WITH(hits, too_long));
	CHECK_EQUAL(seen("hits{overflow=true}").counter, 1);
	CHECK_EQUAL(error_count(), 4);
}

static void past_the_cap_updates_go_to_the_overflow_series(void)
{
	open_test();
	CHECK_EQUAL(PERFDATA_SERIES_CAP(hits, 100), 0);
	for (int key = 0; key < 100; key++)
		perfdata_inc(PERFDATA_WITH(hits, key));

	perfdata_source *source = attach("test");
	size_t bytes = region_bytes("test");

	CHECK_EQUAL(index_of(look_through(source), "hits{overflow=true}"), SIZE_MAX);
	for (int key = 100; key < 100 + FLOOD; key++)
		perfdata_inc(PERFDATA_WITH(hits, key));
	perfdata_inc(PERFDATA_WITH(hits, 0));
	perfdata_counter_remove(PERFDATA_WITH(hits, "over"));
	CHECK_EQUAL(value_in(look_through(source), "hits{overflow=true}").counter, FLOOD);
	CHECK_EQUAL(seen("hits{key=0}").counter, 2);
	CHECK_EQUAL(region_bytes("test"), bytes);
	CHECK_EQUAL(error_count(), 0);
	perfdata_detach(source);
}

static void the_default_cap_is_2000_and_past_it_a_gauge_is_an_error(void)
{
	perfdata_gauge gauge = perfdata_gauge_new("gauge{key}", PERFDATA_NONE, NULL);

	open_test();
	for (int key = 0; key < 2003; key++)
		perfdata_gauge_set(PERFDATA_WITH(gauge, key), 1);
	CHECK(is_seen("gauge{key=1999}") && !is_seen("gauge{key=2000}"));
	CHECK(!is_seen("gauge{overflow=true}"));
	CHECK_EQUAL(error_count(), 3);
}

static void add_to_300_keys(size_t number)
{
	for (size_t key = 0; key < 300; key++)
		perfdata_inc(PERFDATA_WITH(hits, (key + number * 75) % 300));
}

static void add_on_two_threads(void)
{
	on_threads(2, add_to_300_keys);
}

static void the_cap_holds_exactly_when_threads_and_processes_race(void)
{
	open_test();
	PERFDATA_SERIES_CAP(hits, 200);

	pid_t children[] = { fork_to(add_on_two_threads), fork_to(add_on_two_threads) };

	on_threads(4, add_to_300_keys);
	CHECK(reap(children[0]) == 0 && reap(children[1]) == 0);

	const perfdata_snapshot *snapshot = look();
	size_t first = perfdata_snapshot_seek(snapshot, "hits");

	for (size_t index = first; index < first + 200; index++)
		CHECK_EQUAL(perfdata_snapshot_value(snapshot, index).counter, 8);
	CHECK_EQUAL(index_of(snapshot, "hits{overflow=true}"), first + 200);
	CHECK_EQUAL(value_in(snapshot, "hits{overflow=true}").counter, 800);
}

static void watch_churn(size_t number)
{
	(void)number;
	perfdata_source *source = attach("test");

	while (keep_going()) {
		const perfdata_snapshot *snapshot = look_through(source);

		for (size_t index = 0; index < perfdata_snapshot_count(snapshot); index++) {
			const perfdata_series *series = perfdata_snapshot_series(snapshot, index);
			uint64_t value = perfdata_snapshot_value(snapshot, index).counter;

			if (strcmp(series->name, "hits") == 0)
				CHECK(!value ||
				      value == strtoull(series->labels[0].value, NULL, 10));
		}
	}
	perfdata_detach(source);
}

static void removed_series_free_their_place_and_leave_nothing_behind(void)
{
	open_test();
	PERFDATA_SERIES_CAP(hits, 10);
	start_threads(1, watch_churn);
	for (uint64_t key = 1; key <= CHURN; key++) {
		perfdata_counter series = PERFDATA_WITH(hits, key);

		CHECK_EQUAL(perfdata_counter_get(series), 0);
		perfdata_add(series, key);
		if (key > 5)
			perfdata_counter_remove(PERFDATA_WITH(hits, key - 5));
	}
	stop_threads();
	CHECK(!is_seen("hits{overflow=true}") && !is_seen("hits{key=1}"));
	CHECK(region_bytes("test") <= 64 << 10);
}

static void random_removals_never_hide_the_series_that_stay(void)
{
	enum {
		KEYS = 1500
	};
	static uint64_t handles[KEYS];
	struct random dice = { 3 };

	for (int step = 0; step < 50000; step++) {
		uint64_t key = random_below(&dice, KEYS);
		perfdata_counter series = PERFDATA_WITH(hits, key);

		CHECK(!handles[key] || handles[key] == series.id);
		handles[key] = random_below(&dice, 2) ? series.id : 0;
		if (!handles[key])
			perfdata_counter_remove(series);
	}
}

static void removing_a_metric_removes_its_series(void)
{
	open_test();

	perfdata_counter series = PERFDATA_WITH(hits, "a");

	perfdata_inc(series);
	perfdata_inc(PERFDATA_WITH(requests, "GET", 200));
	perfdata_counter_remove(hits);
	CHECK_EQUAL(PERFDATA_WITH(hits, "a").id, 0);
	CHECK_EQUAL(perfdata_counter_get(series), 0);
	CHECK(!is_seen("hits{key=a}") && is_seen("requests{method=GET,code=200}"));
	CHECK(new_timer("hits{other}").id);
}

static void descriptions_past_the_readers_limit_are_refused_by_name(void)
{
	static char help[4097];
	perfdata_snapshot *snapshot;
	perfdata_problem problem;

	skip_scenario_if(BUILD_SANITIZED, "it is slow under a sanitizer");
	open_test();

	perfdata_counter wordy =
		perfdata_counter_new("wordy{key}", PERFDATA_NONE, memset(help, 'h', 4096));
	perfdata_source *source = attach("test");

	PERFDATA_SERIES_CAP(wordy, 70000);
	for (int key = 0; key < 70000; key++)
		PERFDATA_WITH(wordy, key);
	CHECK_EQUAL(perfdata_source_read(source, 0, &snapshot, &problem), -EBADMSG);
	CHECK(strcmp(problem.text, "its names, labels and help pass the limit of 256 MiB") == 0);
	perfdata_detach(source);
}

RUN_SCENARIOS(SCENARIO(descriptions_past_the_readers_limit_are_refused_by_name),
	      SCENARIO(an_integer_and_its_text_name_the_same_series),
	      SCENARIO(values_that_differ_in_any_one_byte_stay_apart),
	      SCENARIO(a_misused_metric_discards_and_says_why),
	      SCENARIO(past_the_cap_updates_go_to_the_overflow_series),
	      SCENARIO(the_default_cap_is_2000_and_past_it_a_gauge_is_an_error),
	      SCENARIO(the_cap_holds_exactly_when_threads_and_processes_race),
	      SCENARIO(removed_series_free_their_place_and_leave_nothing_behind),
	      SCENARIO(random_removals_never_hide_the_series_that_stay),
	      SCENARIO(removing_a_metric_removes_its_series))
