/* delta_test.c - differences and rates between two snapshots, and when there are none. */
#include "tests/support/deltas.h"

#include <math.h>

static void assert_restarted(const perfdata_change *change)
{
	assert_int_equal(change->continuity, PERFDATA_RESTARTED);
	assert_true(isnan(change->rate));
}

static void each_kind_has_its_difference_and_its_rate(void **state)
{
	struct sandbox *box = *state;
	perfdata_delta *delta = delta_of(
		box,
		SNAPSHOT(box, 1, A_COUNTER("c", UINT64_MAX - 10), A_GAUGE("g", 5), A_REAL("r", 0.5),
			 A_TEXT("t", "old"), A_TIMER("w", SAMPLES(100), .self = 40)),
		SNAPSHOT(box, 3, A_COUNTER("c", UINT64_MAX), A_GAUGE("g", -3), A_REAL("r", 2),
			 A_TEXT("t", "new"),
			 A_TIMER("w", SAMPLES(100, 1030), .self = 70, .active = 2, .oldest = 9)));
	const perfdata_distribution *interval = change_of(delta, "w")->difference.distribution;

	assert_int_equal(perfdata_delta_elapsed_ns(delta), 2000000000);
	assert_int_equal(change_of(delta, "c")->difference.counter, 10);
	assert_near(change_of(delta, "c")->rate, 5, 0);
	assert_int_equal(change_of(delta, "g")->difference.integer, -8);
	assert_near(change_of(delta, "r")->rate, 0.75, 0);
	assert_string_equal(change_of(delta, "t")->difference.text, "old");
	assert_near(change_of(delta, "w")->rate, 0.5, 0);
	assert_int_equal(interval->min, 1030);
	assert_int_equal(interval->total, 1030);
	assert_int_equal(interval->self, 30);
	assert_int_equal(interval->active, 2);
	assert_int_equal(interval->oldest, 9);
	for (size_t i = 0; i < 5; i++)
		assert_true(perfdata_delta_change(delta, i)->changed);
}

static void nothing_changes_between_a_snapshot_and_itself(void **state)
{
	perfdata_snapshot *snapshot =
		SNAPSHOT(*state, 1, A_COUNTER("c", 1), A_LEVEL("l", 1), A_REAL("r", NAN),
			 A_TEXT("t", NULL), A_TIMER("w", SAMPLES(5), .active = 1));
	perfdata_delta *delta = delta_of(*state, snapshot, snapshot);

	for (size_t i = 0; i < 5; i++) {
		assert_int_equal(perfdata_delta_change(delta, i)->continuity, PERFDATA_CONTINUED);
		assert_false(perfdata_delta_change(delta, i)->changed);
		assert_true(isnan(perfdata_delta_change(delta, i)->rate));
	}
}

static void a_series_that_was_made_anew_or_fell_has_restarted(void **state)
{
	struct sandbox *box = *state;
	perfdata_delta *delta = delta_of(
		box,
		SNAPSHOT(box, 1, A_SAMPLER("buckets", SAMPLES(5)),
			 A_SAMPLER("count", SAMPLES(5, 5)), A_COUNTER("fell", 9),
			 A_COUNTER("kind", 1), A_COUNTER("serial", 1),
			 A_SAMPLER("sum", SAMPLES(1080)), A_COUNTER("unit", 1)),
		SNAPSHOT(box, 2, A_SAMPLER("buckets", SAMPLES(6, 7)),
			 A_SAMPLER("count", SAMPLES(5)), A_COUNTER("fell", 8), A_GAUGE("kind", 2),
			 A_COUNTER("serial", 2, .serial = 1), A_SAMPLER("sum", SAMPLES(1030)),
			 A_COUNTER("unit", 2, .unit = PERFDATA_BYTES)));

	for (size_t i = 0; i < 7; i++)
		assert_restarted(perfdata_delta_change(delta, i));
}

static void nothing_is_subtracted_across_runs_or_backwards_in_time(void **state)
{
	struct sandbox *box = *state;
	perfdata_snapshot *earlier = SNAPSHOT(box, 5, A_COUNTER("c", 1));
	perfdata_region next_run = made_region;

	next_run.uuid = "99999999-2222-4333-8444-555555555555";

	perfdata_delta *deltas[] = {
		delta_of(box, earlier, SNAPSHOT_OF(box, &next_run, 6, A_COUNTER("c", 1000000))),
		delta_of(box, earlier, SNAPSHOT(box, 4, A_COUNTER("c", 2))),
	};

	for (size_t i = 0; i < 2; i++) {
		assert_restarted(change_of(deltas[i], "c"));
		assert_int_equal(perfdata_delta_elapsed_ns(deltas[i]), 0);
	}
}

static void a_new_series_began_at_zero_unless_the_earlier_snapshot_is_partial(void **state)
{
	struct sandbox *box = *state;
	perfdata_snapshot *later = SNAPSHOT(box, 3, A_COUNTER("b", 8), A_COUNTER("c", 3));
	perfdata_region selection = made_region;

	selection.flags = PERFDATA_REGION_PARTIAL;

	perfdata_delta *whole =
		delta_of(box, SNAPSHOT(box, 1, A_COUNTER("a", 1), A_COUNTER("c", 1)), later);
	perfdata_delta *partial =
		delta_of(box, SNAPSHOT_OF(box, &selection, 1, A_COUNTER("c", 1)), later);

	assert_int_equal(change_of(whole, "b")->continuity, PERFDATA_APPEARED);
	assert_near(change_of(whole, "b")->rate, 4, 0);
	assert_int_equal(change_of(whole, "c")->difference.counter, 2);
	assert_restarted(change_of(partial, "b"));
	assert_int_equal(change_of(partial, "c")->difference.counter, 2);
}

static void up_to_a_death_there_are_differences_but_no_rates(void **state)
{
	struct sandbox *box = *state;
	perfdata_region dead = made_region;

	dead.state = PERFDATA_DEAD;
	for (int last_known = 4; last_known <= 6; last_known++) {
		perfdata_delta *delta =
			delta_of(box, SNAPSHOT(box, 5, A_COUNTER("c", 1)),
				 SNAPSHOT_OF(box, &dead, last_known, A_COUNTER("c", 4)));

		assert_int_equal(perfdata_delta_elapsed_ns(delta), 0);
		assert_int_equal(change_of(delta, "c")->continuity, PERFDATA_CONTINUED);
		assert_int_equal(change_of(delta, "c")->difference.counter, 3);
		assert_true(isnan(change_of(delta, "c")->rate));
	}
}

static void a_gauge_that_crosses_its_whole_range_does_not_wrap(void **state)
{
	struct sandbox *box = *state;
	perfdata_delta *delta = delta_of(box, SNAPSHOT(box, 1, A_GAUGE("g", INT64_MAX)),
					 SNAPSHOT(box, 2, A_GAUGE("g", INT64_MIN)));

	assert_int_equal(change_of(delta, "g")->difference.integer, INT64_MIN);
}

static void a_series_with_its_keys_in_another_order_is_not_taken_for_a_new_one(void **state)
{
	perfdata_delta *delta =
		delta_of(*state, SNAPSHOT(*state, 1, A_COUNTER("hits{verb=GET,code=200}", 10)),
			 SNAPSHOT(*state, 2, A_COUNTER("hits{code=200,verb=GET}", 15)));

	assert_int_equal(change_of(delta, "hits")->continuity, PERFDATA_RESTARTED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(each_kind_has_its_difference_and_its_rate),
		sandbox_test(nothing_changes_between_a_snapshot_and_itself),
		sandbox_test(a_series_that_was_made_anew_or_fell_has_restarted),
		sandbox_test(nothing_is_subtracted_across_runs_or_backwards_in_time),
		sandbox_test(a_new_series_began_at_zero_unless_the_earlier_snapshot_is_partial),
		sandbox_test(up_to_a_death_there_are_differences_but_no_rates),
		sandbox_test(a_gauge_that_crosses_its_whole_range_does_not_wrap),
		sandbox_test(a_series_with_its_keys_in_another_order_is_not_taken_for_a_new_one),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
