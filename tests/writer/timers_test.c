/* timers_test.c - timers on the real clocks, across threads, and seen from outside. */
#include "common/clock.h"
#include "tests/writer/look.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>

#define OPERATIONS(X) X(FLUSH, "flush") X(COMPACT, "compact")
PERFDATA_TIMERS(operation, OPERATIONS, "operation{name}", PERFDATA_CPU, "Operations");
PERFDATA_DEFINE(timer, outer, "outer", 0, NULL);
PERFDATA_DEFINE(timer, inner, "inner", 0, NULL);

/* Readings on both sides of each end bound the truth, however the process is scheduled. */
static void check_a_second(void)
{
	perfdata_stop(perfdata_start(outer));

	uint64_t before_start = nanoseconds_on(CLOCK_MONOTONIC);
	perfdata_span span = perfdata_start(outer);
	uint64_t after_start = nanoseconds_on(CLOCK_MONOTONIC);

	sleep(1);

	uint64_t before_stop = nanoseconds_on(CLOCK_MONOTONIC);

	perfdata_stop(span);

	double most = (double)(nanoseconds_on(CLOCK_MONOTONIC) - before_start);
	double measured = (double)summary_of(outer).max;

	CHECK(measured <= most * 1.001 && measured >= (double)(before_stop - after_start) * 0.999);
}

static void a_timer_agrees_with_the_monotonic_clock(void)
{
	open_test();
	check_a_second();
}

static void a_fenced_timer_agrees_with_the_monotonic_clock(void)
{
	CHECK_EQUAL(
		perfdata_open("test", &(perfdata_options){ sizeof(perfdata_options), .fenced = 1 }),
		0);
	check_a_second();
}

static void a_table_has_a_timer_with_cpu_time_for_each_operation(void)
{
	open_test();
	CHECK_EQUAL(operation_count, 2);
	CHECK(strcmp(operation_names[COMPACT], "compact") == 0);

	uint64_t cpu_before = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
	perfdata_span span = perfdata_start(operation_timers[COMPACT]);

	perfdata_start(operation_timers[COMPACT]);
	for (uint64_t from = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
	     nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) < from + 5000000;)
		continue;
	usleep(20000);
	perfdata_stop(span);

	uint64_t cpu_around = nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - cpu_before;
	const perfdata_distribution *compact = seen("operation{name=compact}").distribution;

	CHECK(compact->cpu >= 5000000 && compact->cpu <= cpu_around);
	CHECK(compact->total >= 24000000);
	CHECK_EQUAL(seen("operation{name=flush}").distribution->count, 0);
}

static perfdata_ticks begun;
static perfdata_span foreign;

static void end_elsewhere(size_t number)
{
	(void)number;
	perfdata_span own = perfdata_start(operation_timers[FLUSH]);

	perfdata_timer_end(outer, begun);
	perfdata_phase_end(inner);
	perfdata_stop(foreign);
	CHECK_EQUAL(summary_of(operation_timers[FLUSH]).count, 0);
	perfdata_stop(own);
}

static void work_and_phases_may_end_on_another_thread_but_spans_not(void)
{
	open_test();
	begun = perfdata_timer_begin(outer);
	foreign = perfdata_start(operation_timers[COMPACT]);
	perfdata_phase_start(inner);
	CHECK_EQUAL(seen("outer").distribution->active, 1);
	CHECK(seen("inner").distribution->oldest != PERFDATA_UNKNOWN);
	on_threads(1, end_elsewhere);
	CHECK(seen("outer").distribution->count == 1 && seen("outer").distribution->active == 0);
	CHECK(seen("inner").distribution->count == 1 && seen("inner").distribution->active == 0);
	CHECK_EQUAL(seen("operation{name=compact}").distribution->active, 1);
	CHECK_EQUAL(error_count(), 0);
}

static void an_unmatched_phase_call_is_ignored_and_counted(void)
{
	perfdata_phase_end(outer);
	perfdata_phase_start(outer);
	perfdata_phase_start(outer);
	perfdata_phase_end(outer);
	CHECK_EQUAL(summary_of(outer).count, 1);
	CHECK_EQUAL(error_count(), 2);
}

static void time_once(size_t number)
{
	(void)number;
	PERFDATA_SCOPE(inner);
}

static void a_switch_stops_new_timings_and_lets_open_ones_finish(void)
{
	perfdata_ticks started = perfdata_timer_begin(outer);

	perfdata_phase_start(outer);
	perfdata_thread_timing(false);
	perfdata_timer_end(outer, started);
	perfdata_phase_end(outer);
	started = perfdata_timer_begin(outer);
	perfdata_phase_start(outer);
	perfdata_timer_record(outer, 5);
	time_once(0);
	on_threads(1, time_once);
	perfdata_thread_timing(true);
	perfdata_timer_end(outer, started);
	perfdata_phase_end(outer);
	perfdata_timing(false);
	on_threads(1, time_once);
	CHECK(summary_of(outer).count == 2 && summary_of(outer).active == 0);
	CHECK_EQUAL(summary_of(inner).count, 1);
	CHECK_EQUAL(error_count(), 0);
}

static void a_reader_sees_each_threads_open_spans_and_the_phases(void)
{
	open_test();
	PERFDATA_SCOPE(outer);
	PERFDATA_SCOPE(inner);
	perfdata_phase_start(operation_timers[FLUSH]);
	prctl(PR_SET_NAME, "renamed");

	const perfdata_snapshot *snapshot = look();

	CHECK_EQUAL(perfdata_snapshot_span_count(snapshot), 3);

	const perfdata_open_span *first = perfdata_snapshot_span(snapshot, 0);
	const perfdata_open_span *second = perfdata_snapshot_span(snapshot, 1);

	CHECK(first->series == index_of(snapshot, "outer") && first->depth == 0);
	CHECK(second->series == index_of(snapshot, "inner") && second->depth == 1);
	CHECK(first->age_ns >= second->age_ns);
	CHECK(first->pid == getpid() && first->tid == syscall(SYS_gettid));
	CHECK(strcmp(first->thread_name, "renamed") == 0);
	CHECK(perfdata_snapshot_span(snapshot, 2)->is_phase);
}

static void alternate(size_t number)
{
	(void)number;
	while (keep_going()) {
		perfdata_span span = perfdata_start(outer);

		perfdata_start(outer);
		perfdata_start(outer);
		perfdata_stop(span);
		span = perfdata_start(inner);
		perfdata_start(inner);
		perfdata_start(inner);
		perfdata_stop(span);
	}
}

static void a_stack_is_never_a_mixture_of_two_moments(void)
{
	open_test();
	start_threads(1, alternate);

	perfdata_source *source = attach("test");

	for (int nested = 0, readings = 0; nested < 100 || readings < 3000; readings++) {
		const perfdata_snapshot *snapshot = look_through(source);

		for (size_t span = 1; span < perfdata_snapshot_span_count(snapshot);
		     span++, nested++)
			CHECK_EQUAL(perfdata_snapshot_span(snapshot, span)->series,
				    perfdata_snapshot_span(snapshot, 0)->series);
		if (!perfdata_snapshot_span_count(snapshot))
			sched_yield();
	}
	stop_threads();
	perfdata_detach(source);
}

RUN_SCENARIOS(SCENARIO(a_timer_agrees_with_the_monotonic_clock),
	      SCENARIO_WITH(a_timer_agrees_with_the_monotonic_clock, "PERFDATA_CLOCK=monotonic"),
	      SCENARIO(a_fenced_timer_agrees_with_the_monotonic_clock),
	      SCENARIO(a_table_has_a_timer_with_cpu_time_for_each_operation),
	      SCENARIO(work_and_phases_may_end_on_another_thread_but_spans_not),
	      SCENARIO(an_unmatched_phase_call_is_ignored_and_counted),
	      SCENARIO(a_switch_stops_new_timings_and_lets_open_ones_finish),
	      SCENARIO(a_reader_sees_each_threads_open_spans_and_the_phases),
	      SCENARIO(a_stack_is_never_a_mixture_of_two_moments))
