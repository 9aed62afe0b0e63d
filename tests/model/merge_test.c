/* merge_test.c - the sum of several regions' snapshots, or of their deltas. */
#include "tests/support/deltas.h"

#include <errno.h>
#include <math.h>

static const perfdata_region *another_run(struct sandbox *box, int number, perfdata_state state)
{
	perfdata_region *region = sandbox_allocate(box, sizeof(*region));

	*region = made_region;
	region->uuid = sandbox_format(box, "%08d-2222-4333-8444-555555555555", number);
	region->pid = number;
	region->state = state;
	return region;
}

static perfdata_snapshot *sum_of(struct sandbox *box, const perfdata_snapshot *first,
				 const perfdata_snapshot *second)
{
	perfdata_snapshot *sum;

	assert_int_equal(
		perfdata_snapshot_merge((const perfdata_snapshot *[]){ first, second }, 2, &sum),
		0);
	return own_snapshot(box, sum);
}

static void series_of_the_same_name_labels_kind_and_unit_add_up(void **state)
{
	struct sandbox *box = *state;
	perfdata_snapshot *sum = sum_of(
		box,
		SNAPSHOT(box, 1, A_COUNTER("a{k=1}", 1), A_GAUGE("b", -5), A_COUNTER("c", 7),
			 A_TEXT("d", "first"), A_COUNTER("e", UINT64_MAX),
			 A_TIMER("f", NO_SAMPLES, .active = 1, .oldest = 30)),
		SNAPSHOT_OF(box, another_run(box, 2, PERFDATA_LIVE), 9, A_COUNTER("a{k=1}", 2),
			    A_COUNTER("a{k=2}", 4), A_GAUGE("b", 3),
			    A_COUNTER("c", 100, .unit = PERFDATA_BYTES), A_TEXT("d", "second"),
			    A_COUNTER("e", 1), A_TIMER("f", SAMPLES(50, 60), .active = 2)));
	const perfdata_distribution *timer = perfdata_snapshot_value(sum, 6).distribution;

	assert_int_equal(perfdata_snapshot_count(sum), 7);
	assert_int_equal(perfdata_snapshot_value(sum, 0).counter, 3);
	assert_int_equal(perfdata_snapshot_value(sum, 1).counter, 4);
	assert_int_equal(perfdata_snapshot_value(sum, 2).integer, -2);
	assert_int_equal(perfdata_snapshot_value(sum, 3).counter, 7);
	assert_string_equal(perfdata_snapshot_value(sum, 4).text, "first");
	assert_int_equal(perfdata_snapshot_value(sum, 5).counter, UINT64_MAX);
	assert_int_equal(timer->min, 50);
	assert_int_equal(timer->active, 3);
	assert_int_equal(timer->oldest, PERFDATA_UNKNOWN);
	assert_true(perfdata_snapshot_region(sum)->flags & PERFDATA_REGION_MERGED);
	assert_int_equal(perfdata_snapshot_region(sum)->pid, 0);
	assert_int_equal(perfdata_snapshot_merge(NULL, 0, &sum), -EINVAL);
}

static void a_sum_is_the_same_run_only_while_its_parts_are(void **state)
{
	struct sandbox *box = *state;
	perfdata_snapshot *parts[3];

	for (int i = 0; i < 3; i++)
		parts[i] = SNAPSHOT_OF(box, another_run(box, i, i ? PERFDATA_DEAD : PERFDATA_LIVE),
				       i + 1, A_COUNTER("c", 1));

	perfdata_snapshot *sum = sum_of(box, parts[1], parts[0]);
	const perfdata_region *region = perfdata_snapshot_region(sum);

	assert_string_equal(region->uuid,
			    perfdata_snapshot_region(sum_of(box, parts[0], parts[1]))->uuid);
	assert_string_not_equal(region->uuid,
				perfdata_snapshot_region(sum_of(box, parts[0], parts[2]))->uuid);
	assert_int_equal(region->state, PERFDATA_LIVE);
}

static void open_spans_follow_their_timers_into_the_sum(void **state)
{
	struct sandbox *box = *state;
	perfdata_snapshot *timers = SNAPSHOT(box, 1, A_TIMER("m", NO_SAMPLES));
	perfdata_builder *builder =
		perfdata_builder_new(perfdata_snapshot_catalog(timers), &made_region, 0, 0);
	perfdata_snapshot *busy;

	perfdata_builder_add_span(builder, &(perfdata_open_span){ .series = 0, .tid = 7 });
	assert_int_equal(perfdata_builder_finish(builder, &busy), 0);

	perfdata_snapshot *sum = sum_of(box, SNAPSHOT(box, 1, A_COUNTER("a", 1), A_COUNTER("z", 1)),
					own_snapshot(box, busy));

	assert_int_equal(perfdata_snapshot_span_count(sum), 1);
	assert_int_equal(perfdata_snapshot_span(sum, 0)->series, 1);
}

static void rates_add_up_and_a_part_that_restarted_is_left_out(void **state)
{
	struct sandbox *box = *state;
	const perfdata_region *second = another_run(box, 2, PERFDATA_LIVE);
	const perfdata_delta *deltas[] = {
		delta_of(box, SNAPSHOT(box, 1, A_COUNTER("c", 10), A_TIMER("t", SAMPLES(1))),
			 SNAPSHOT(box, 2, A_COUNTER("c", 20), A_TIMER("t", SAMPLES(1, 2)))),
		delta_of(box, SNAPSHOT_OF(box, second, 1, A_COUNTER("c", 0)),
			 SNAPSHOT_OF(box, second, 5, A_COUNTER("c", 4), A_TIMER("t", SAMPLES(3)))),
		delta_of(box, SNAPSHOT(box, 1, A_COUNTER("c", 1)),
			 SNAPSHOT_OF(box, another_run(box, 3, PERFDATA_LIVE), 2,
				     A_COUNTER("c", 5000), A_COUNTER("lone", 1),
				     A_TIMER("t", SAMPLES(9), .active = 1))),
	};
	perfdata_delta *sum;

	assert_int_equal(perfdata_delta_merge(deltas, 3, &sum), 0);
	own_delta(box, sum);

	assert_int_equal(perfdata_snapshot_value(perfdata_delta_later(sum), 0).counter, 5024);
	assert_int_equal(change_of(sum, "c")->continuity, PERFDATA_CONTINUED);
	assert_int_equal(change_of(sum, "c")->difference.counter, 14);
	assert_near(change_of(sum, "c")->rate, 11, 0);
	assert_int_equal(change_of(sum, "lone")->continuity, PERFDATA_RESTARTED);
	assert_true(isnan(change_of(sum, "lone")->rate));
	assert_int_equal(change_of(sum, "t")->difference.distribution->sum[0], 5);
	assert_int_equal(change_of(sum, "t")->difference.distribution->active, 1);
}

static void runs_that_followed_each_other_last_from_the_first_start_to_the_last_end(void **state)
{
	struct sandbox *box = *state;
	perfdata_snapshot *first =
		SNAPSHOT_OF(box, another_run(box, 1, PERFDATA_EXITED), 3, A_COUNTER("c", 1));

	for (perfdata_state now = PERFDATA_LIVE; now <= PERFDATA_DEAD; now++) {
		perfdata_region next = *another_run(box, 2, now);

		next.started_ns += 4000000000;

		perfdata_snapshot *sum =
			sum_of(box, SNAPSHOT_OF(box, &next, 2, A_COUNTER("c", 1)), first);

		assert_int_equal(perfdata_snapshot_uptime_ns(sum), 6000000000);
		assert_int_equal(perfdata_snapshot_region(sum)->state, now);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(series_of_the_same_name_labels_kind_and_unit_add_up),
		sandbox_test(a_sum_is_the_same_run_only_while_its_parts_are),
		sandbox_test(open_spans_follow_their_timers_into_the_sum),
		sandbox_test(rates_add_up_and_a_part_that_restarted_is_left_out),
		sandbox_test(
			runs_that_followed_each_other_last_from_the_first_start_to_the_last_end),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
