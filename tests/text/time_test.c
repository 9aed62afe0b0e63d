/* time_test.c - times as text, and the schedule. */
#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "common/array.h"
#include "common/clock.h"
#include "common/schedule.h"
#include "tests/support/support.h"
#include "tests/support/toolkit.h"
#include "toolkit/text/timestamp.h"

#define NOW INT64_C(1767607200000000000) /* 2026-01-05T10:00:00Z */

static void times_are_read_in_the_local_zone_unless_they_name_one(void **state)
{
	static const char *const cases[][2] = {
		{ "2026-01-05T10:00:00.250Z", "2026-01-05T10:00:00.250Z" },
		{ "2026-01-05t12:30:00+02:30", "2026-01-05T10:00:00.000Z" },
		{ "2026-01-05 11:00", "2026-01-05T10:00:00.000Z" },
		{ "2026-07-05T12:00:00", "2026-07-05T10:00:00.000Z" },
		{ "2024-02-29", "2024-02-28T23:00:00.000Z" },
		{ "1969-12-31T23:59:59.999999Z", "1969-12-31T23:59:59.999Z" },
		{ "03:00", "2026-01-05T02:00:00.000Z" },
		{ "3:00:15", "2026-01-05T02:00:15.000Z" },
		{ "23:00", "2026-01-04T22:00:00.000Z" },
		{ "-10m", "2026-01-05T09:50:00.000Z" },
		{ "now", "2026-01-05T10:00:00.000Z" },
	};

	setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
	tzset();
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		int64_t time;

		assert_int_equal(timestamp_parse(cases[i][0], NOW, &time), 0);
		assert_string_equal(WRITTEN(*state, timestamp_add, time), cases[i][1]);
	}
	assert_string_equal(timestamp_local(NOW).text, "2026-01-05 11:00:00");
	assert_string_equal(timestamp_clock(NOW).text, "11:00:00");
}

static void a_time_that_does_not_exist_is_refused(void **state)
{
	static const char *const cases[] = {
		"",
		"3",
		"24:00",
		"03:60",
		"-10",
		"10m",
		"2026-02-29",
		"2026-00-10",
		"2026-01-05T",
		"2026-01-05T10:00:00.Z",
		"2026-01-05T10:00:00Zx",
		"01/02/2026",
	};
	int64_t time;

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		if (timestamp_parse(cases[i], NOW, &time) != -EINVAL)
			fail_because("'%s' was taken", cases[i]);
	assert_int_equal(timestamp_parse("9999-01-01T00:00:00Z", NOW, &time), -ERANGE);
	assert_int_equal(timestamp_parse_absolute("2026-01-05T10:00:00", &time), -EINVAL);
}

static void a_late_tick_moves_no_later_one_and_missed_ticks_are_skipped(void **state)
{
	struct schedule schedule = { .interval_ns = 100, .due_ns = 1000 };

	(void)state;
	assert_false(schedule_take(&schedule, 999));
	assert_true(schedule_take(&schedule, 1030));
	assert_int_equal(schedule.due_ns, 1100);
	assert_true(schedule_take(&schedule, 1750));
	assert_int_equal(schedule.due_ns, 1800);
}

static void a_wait_never_ends_before_its_tick(void **state)
{
	struct schedule schedule = schedule_start(1000000);
	uint64_t due_ns = schedule.due_ns;

	(void)state;
	assert_true(due_ns <= monotonic_ns() + NS_PER_MILLISECOND);
	assert_int_equal(schedule_wait(&schedule), 0);
	assert_true(monotonic_ns() >= due_ns);
	assert_true(schedule.due_ns > due_ns);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(times_are_read_in_the_local_zone_unless_they_name_one),
		cmocka_unit_test(a_time_that_does_not_exist_is_refused),
		cmocka_unit_test(a_late_tick_moves_no_later_one_and_missed_ticks_are_skipped),
		cmocka_unit_test(a_wait_never_ends_before_its_tick),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
