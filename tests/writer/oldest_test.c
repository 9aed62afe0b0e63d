/* oldest_test.c - the age of the oldest work that was begun and has not ended. */
#include "tests/writer/look.h"

enum {
	MOST_IN_FLIGHT = 1500
};

PERFDATA_DEFINE(timer, work, "work", 0, NULL);

static perfdata_ticks in_flight[MOST_IN_FLIGHT];
static size_t count;

static uint64_t age_of(perfdata_ticks start)
{
	return (uint64_t)((unsigned __int128)(perfdata_now() - start) * 1000000000 /
			  perfdata_tick_hz());
}

static void check_oldest(void)
{
	perfdata_ticks first = UINT64_MAX;

	for (size_t index = 0; index < count; index++)
		first = in_flight[index] < first ? in_flight[index] : first;

	uint64_t least = age_of(first);
	const perfdata_distribution *timer = seen("work").distribution;

	CHECK_EQUAL(timer->active, count);
	if (count)
		CHECK(timer->oldest >= least && timer->oldest <= age_of(first));
	else
		CHECK_EQUAL(timer->oldest, PERFDATA_UNKNOWN);
}

static void end_one(size_t index)
{
	perfdata_timer_end(work, in_flight[index]);
	in_flight[index] = in_flight[--count];
}

static void it_is_exact_in_whatever_order_work_ends(void)
{
	struct random dice = { 1 };

	open_test();
	for (size_t step = 0; step < 30000 || count; step++) {
		bool begins = step < 30000 && random_below(&dice, MOST_IN_FLIGHT) >= count;

		if (begins)
			in_flight[count++] = perfdata_timer_begin(work);
		else
			end_one(random_below(&dice, count));
		if (step % 50 == 0 || count < 3)
			check_oldest();
	}
	CHECK(region_bytes("test") <= 128 << 10);
}

static void end_the_first(size_t number)
{
	end_one(number);
}

static void it_is_unknown_once_work_has_changed_thread(void)
{
	open_test();
	while (count < 2)
		in_flight[count++] = perfdata_timer_begin(work);
	check_oldest();
	on_threads(1, end_the_first);
	for (int more = 0; more < 50000; more++)
		perfdata_timer_begin(work);
	CHECK_EQUAL(seen("work").distribution->active, 50001);
	CHECK_EQUAL(seen("work").distribution->oldest, PERFDATA_UNKNOWN);
	CHECK(region_bytes("test") <= 64 << 10);

	PERFDATA_SCOPE(work);

	CHECK_EQUAL(seen("work").distribution->oldest, PERFDATA_UNKNOWN);
}

static void it_is_unknown_past_the_limit(void)
{
	open_test();
	while (summary_of(work).active < 16000)
		for (int more = 0; more < 1000; more++)
			perfdata_timer_begin(work);
	CHECK(seen("work").distribution->oldest != PERFDATA_UNKNOWN);
	for (int more = 0; more < 17000; more++)
		perfdata_timer_begin(work);
	CHECK_EQUAL(seen("work").distribution->oldest, PERFDATA_UNKNOWN);
	CHECK_EQUAL(error_count(), 0);
}

static void begin_one(void)
{
	in_flight[count++] = perfdata_timer_begin(work);
}

static void a_dead_workers_work_is_forgotten(void)
{
	open_test();
	kill_and_reap(fork_to_linger(begin_one));
	check_oldest();
	begin_one();
	check_oldest();
}

RUN_SCENARIOS(SCENARIO(it_is_exact_in_whatever_order_work_ends),
	      SCENARIO(it_is_unknown_once_work_has_changed_thread),
	      SCENARIO(it_is_unknown_past_the_limit), SCENARIO(a_dead_workers_work_is_forgotten))
