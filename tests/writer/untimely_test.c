/* untimely_test.c - calls that come before the library is loaded, or in the middle of another. */
#include "tests/writer/look.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>

PERFDATA_DEFINE(counter, hits, "hits{key}", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(sampler, sampler, "sampler", PERFDATA_NONE, NULL);
PERFDATA_DEFINE(timer, outer, "outer", 0, NULL);
PERFDATA_DEFINE(timer, inner, "inner", 0, NULL);

static bool updated_early;

/* As an instrumented allocator does, when another library's constructor calls it. */
static void update_early(void)
{
	PERFDATA_SCOPE(outer);
	perfdata_inc(PERFDATA_WITH(hits, 1));
	perfdata_sample(sampler, 1);
	perfdata_timer_record(inner, 1);
	perfdata_timer_end(inner, perfdata_timer_begin(inner));
	updated_early = true;
}

__attribute__((section(".init_array.00050"), used)) static void (*before_all)(void) = update_early;

static void updates_before_the_librarys_constructor_are_discarded(void)
{
	open_test();
	CHECK(updated_early);
	CHECK(seen("sampler").distribution->count == 0 && error_count() == 0);
}

static char *unreadable_help;

/* As exit handlers do when a signal handler calls exit(), or an allocator the library calls. */
static void call_from_within(int signal)
{
	(void)signal;
	perfdata_inc(PERFDATA_WITH(hits, "new"));
	CHECK(new_counter("within").id == 0 && errno == EDEADLK);
	CHECK_EQUAL(perfdata_open("test", NULL), -EDEADLK);
	CHECK_EQUAL(PERFDATA_SERIES_CAP(hits, 5), -EDEADLK);
	CHECK_EQUAL(perfdata_trace("hits", true), -EDEADLK);
	perfdata_close();
	mprotect(unreadable_help, 1, PROT_READ);
}

static void a_call_within_a_create_fails_and_never_hangs(void)
{
	skip_if_sanitized();
	open_test();
	unreadable_help = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	sigaction(SIGSEGV, &(struct sigaction){ .sa_handler = call_from_within }, NULL);
	CHECK(perfdata_counter_new("around", PERFDATA_NONE, unreadable_help).id);
	CHECK_EQUAL(seen("hits{overflow=true}").counter, 1);
	CHECK_EQUAL(error_count(), 6);
}

static perfdata_counter signals;
static perfdata_level busy;
static bool interrupts_the_fork;

/* The library is linked statically, and calls this as a child joins. It stands for a handler. */
pid_t getpid(void)
{
	if (interrupts_the_fork) {
		interrupts_the_fork = false;
		perfdata_inc(signals);
	}
	return (pid_t)syscall(SYS_getpid);
}

static void get_busy(void)
{
	perfdata_level_add(busy, 1);
}

static void an_update_within_a_fork_does_not_tie_the_child_to_its_parent(void)
{
	skip_if_sanitized();
	signals = new_counter("signals");
	busy = new_level("busy");
	open_test();
	interrupts_the_fork = true;
	CHECK_EQUAL(reap(fork_to(get_busy)), 0);
	interrupts_the_fork = false;
	CHECK_EQUAL(seen("signals").counter, 1);
	CHECK_EQUAL(seen("busy").integer, 0);
}

static atomic_bool timing;

static void time_through_the_open(size_t number)
{
	(void)number;

	perfdata_span held = perfdata_start(outer);

	while (keep_going()) {
		PERFDATA_SCOPE(inner);
		timing = true;
	}

	uint64_t total = summary_of(inner).total;
	perfdata_span last = perfdata_start(inner);

	CHECK_EQUAL(summary_of(inner).active, 1);
	CHECK_EQUAL(perfdata_snapshot_span_count(look()), 2);
	perfdata_stop(last);
	perfdata_stop(held);
	CHECK(summary_of(inner).total > total);
	CHECK(summary_of(inner).active == 0 && summary_of(outer).active == 0);
}

static void spans_that_race_with_the_open_leave_nothing_behind(void)
{
	skip_scenario_if(BUILD_SANITIZED, "it races on purpose");
	for (uint64_t round = 1; round <= 20; round++) {
		timing = false;
		start_threads(1, time_through_the_open);
		while (!timing)
			sched_yield();
		open_test();
		stop_threads();
		CHECK_EQUAL(summary_of(outer).count, round);
		perfdata_close();
	}
}

RUN_SCENARIOS(SCENARIO(updates_before_the_librarys_constructor_are_discarded),
	      SCENARIO(a_call_within_a_create_fails_and_never_hangs),
	      SCENARIO(an_update_within_a_fork_does_not_tie_the_child_to_its_parent),
	      SCENARIO(spans_that_race_with_the_open_leave_nothing_behind))
