/* windows_test.c - averages and maxima over moving windows. */
#include "tests/query/shop.h"
#include "toolkit/query/windows.h"

struct watch {
	struct sandbox *box;
	struct windows *windows;
	const perfdata_snapshot *last;
};

static void release_windows(void *windows)
{
	windows_free(windows);
}

static struct watch start_watch(struct sandbox *box)
{
	return (struct watch){ .box = box,
			       .windows = sandbox_own(box, windows_new(), release_windows) };
}

static void feed(struct watch *watch, const perfdata_snapshot *snapshot)
{
	assert_int_equal(
		windows_add(watch->windows, observe(watch->box, watch->last, snapshot), NULL), 0);
	watch->last = snapshot;
}

static struct window_summary summary_of(const struct watch *watch, const char *name,
					enum window window)
{
	size_t position = windows_find(watch->windows, &(perfdata_series){ .name = name });

	return windows_summary(watch->windows, position, window);
}

#define assert_summary(got, wanted_average, wanted_maximum, wanted_seconds) \
	do { \
		struct window_summary summary = got; \
		assert_near(figure_as_double(summary.average), wanted_average, 1e-6); \
		assert_near(figure_as_double(summary.maximum), wanted_maximum, 1e-6); \
		assert_near((double)summary.covered_ns / 1e9, wanted_seconds, 1e-6); \
	} while (0)

static void a_burst_leaves_each_window_in_turn(void **state)
{
	struct watch watch = start_watch(*state);

	for (uint64_t second = 0; second <= 1200; second++) {
		feed(&watch, SNAPSHOT(*state, (double)second,
				      A_COUNTER("orders", 10 * second + (second >= 5 ? 600 : 0))));
		if (second == 14)
			assert_summary(summary_of(&watch, "orders", WINDOW_10_SECONDS), 70, 610,
				       10);
		if (second == 15)
			assert_summary(summary_of(&watch, "orders", WINDOW_10_SECONDS), 10, 10, 10);
		if (second == 600)
			assert_summary(summary_of(&watch, "orders", WINDOW_10_MINUTES), 11, 610,
				       600);
	}
	assert_summary(summary_of(&watch, "orders", WINDOW_10_MINUTES), 10, 10, 600);
	assert_summary(summary_of(&watch, "orders", WINDOW_10_HOURS), 10.5, 610, 1200);
	assert_summary(summary_of(&watch, "orders", WINDOW_TOTAL), 10.5, 610, 1200);
}

static void the_total_outlasts_ten_hours(void **state)
{
	struct watch watch = start_watch(*state);

	for (int minute = 0; minute <= 12 * 60; minute++)
		feed(&watch,
		     SNAPSHOT(*state, minute * 60, A_GAUGE("queue", minute == 120 ? 721 : 1)));
	assert_summary(summary_of(&watch, "queue", WINDOW_10_HOURS), 1, 1, 10 * 3600);
	assert_summary(summary_of(&watch, "queue", WINDOW_TOTAL), 2, 721, 12 * 3600);
}

static void gauges_are_weighted_by_time_and_timers_by_sample(void **state)
{
	struct watch watch = start_watch(*state);

	feed(&watch, SNAPSHOT(*state, 0, A_GAUGE("queue", 9), A_TIMER("pause", SAMPLES(31)),
			      A_TEXT("mode", "a")));
	feed(&watch, SNAPSHOT(*state, 1, A_GAUGE("queue", -8), A_TIMER("pause", SAMPLES(31, 20))));
	feed(&watch,
	     SNAPSHOT(*state, 4, A_GAUGE("queue", -4), A_TIMER("pause", SAMPLES(31, 20, 4, 4, 4))));
	assert_summary(summary_of(&watch, "queue", WINDOW_TOTAL), -5, 9, 4);
	assert_summary(summary_of(&watch, "pause", WINDOW_TOTAL), 8, 20, 4);
	assert_int_equal(windows_count(watch.windows), 2);
}

static void a_restart_covers_nothing_and_forgets_nothing(void **state)
{
	struct watch watch = start_watch(*state);
	perfdata_region next = made_region;

	next.uuid = "the next run";
	next.started_ns += 60000000000;
	feed(&watch, SNAPSHOT(*state, 1, A_COUNTER("orders", 1000000), A_COUNTER("rare", 0)));
	feed(&watch, SNAPSHOT(*state, 2, A_COUNTER("orders", 1000030), A_COUNTER("rare", 4)));
	feed(&watch, SNAPSHOT_OF(*state, &next, 1, A_COUNTER("orders", 5)));
	feed(&watch, SNAPSHOT_OF(*state, &next, 2, A_COUNTER("orders", 15)));
	assert_summary(summary_of(&watch, "orders", WINDOW_10_SECONDS), 10, 10, 1);
	assert_summary(summary_of(&watch, "orders", WINDOW_10_MINUTES), 20, 30, 2);
	assert_summary(summary_of(&watch, "rare", WINDOW_TOTAL), 4, 4, 1);
	assert_int_equal(summary_of(&watch, "rare", WINDOW_10_SECONDS).average.type,
			 FIGURE_MISSING);
	assert_int_equal(windows_covered_ns(watch.windows, WINDOW_TOTAL), 2000000000);
}

static void a_long_gap_is_owned_up_to_and_then_left_behind(void **state)
{
	struct watch watch = start_watch(*state);

	feed(&watch, SNAPSHOT(*state, 0, A_COUNTER("orders", 0)));
	feed(&watch, SNAPSHOT(*state, 3600, A_COUNTER("orders", 3600)));
	assert_summary(summary_of(&watch, "orders", WINDOW_10_SECONDS), 1, 1, 3600);
	feed(&watch, SNAPSHOT(*state, 3601, A_COUNTER("orders", 3650)));
	assert_summary(summary_of(&watch, "orders", WINDOW_10_MINUTES), 50, 50, 1);
	assert_summary(summary_of(&watch, "orders", WINDOW_10_HOURS), 3650.0 / 3601, 50, 3601);
}

static void a_step_of_the_clock_moves_no_window(void **state)
{
	struct watch watch = start_watch(*state);
	perfdata_region stepped = made_region;

	stepped.started_ns += 86400000000000;
	feed(&watch, SNAPSHOT(*state, 0, A_COUNTER("orders", 0)));
	feed(&watch, SNAPSHOT(*state, 1, A_COUNTER("orders", 6)));
	feed(&watch, SNAPSHOT_OF(*state, &stepped, 2, A_COUNTER("orders", 8)));
	assert_summary(summary_of(&watch, "orders", WINDOW_10_SECONDS), 4, 6, 2);
}

static void series_that_come_and_go_do_not_pile_up(void **state)
{
	enum {
		AT_ONCE = 3000
	};
	struct made_series *series = sandbox_allocate(*state, AT_ONCE * sizeof(*series));
	struct watch watch = start_watch(*state);

	for (int second = 0; second < 6; second++) {
		for (int i = 0; i < AT_ONCE; i++)
			series[i] = A_COUNTER(sandbox_format(*state, "job%d.%d", second, i), 1);
		feed(&watch, make_snapshot(*state, &made_region, second, series, AT_ONCE));
	}
	assert_int_equal(windows_count(watch.windows), WINDOWS_ABSENT_LIMIT + AT_ONCE);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_burst_leaves_each_window_in_turn),
		sandbox_test(the_total_outlasts_ten_hours),
		sandbox_test(gauges_are_weighted_by_time_and_timers_by_sample),
		sandbox_test(a_restart_covers_nothing_and_forgets_nothing),
		sandbox_test(a_long_gap_is_owned_up_to_and_then_left_behind),
		sandbox_test(a_step_of_the_clock_moves_no_window),
		sandbox_test(series_that_come_and_go_do_not_pile_up),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
