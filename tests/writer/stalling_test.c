/* stalling_test.c - one thread stalls in a system call of the library's while another goes on.
 *
 * The library is linked statically, so it calls the madvise() and getrandom() below. The threads
 * take turns through relaxed words: ThreadSanitizer then sees only the library's own ordering.
 */
#include "common/process_stat.h"
#include "libperfdata/format/shared.h"
#include "tests/writer/look.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/syscall.h>

static enum turn {
	BEFORE_THE_STALL,
	STALLED,
	RESUMED
} turn;

static __thread long stall_in; /* the number of a system call, or 0 */

static void wait_for_turn(enum turn wanted)
{
	while (LOAD(turn) != wanted)
		sched_yield();
}

static void stall_if_asked(long call)
{
	if (call != stall_in)
		return;
	stall_in = 0;
	STORE(turn, STALLED);
	wait_for_turn(RESUMED);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
int madvise(void *start, size_t size, int advice)
{
	stall_if_asked(SYS_madvise);
	return (int)syscall(SYS_madvise, start, size, advice);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
ssize_t getrandom(void *out, size_t size, unsigned flags)
{
	stall_if_asked(SYS_getrandom);
	return syscall(SYS_getrandom, out, size, flags);
}

/* A ring is large, so the region grows between the choice of its place and the claim. */
static void claim_a_ring(size_t number)
{
	perfdata_counter traced = new_counter("traced");

	(void)number;
	perfdata_inc(new_counter("plain"));
	stall_in = SYS_madvise;
	perfdata_add(traced, 7);
}

/* The first record that @take makes is where the stalled thread means to put its own. */
static void during_a_stalled_claim(void (*take)(void))
{
	open_test();
	CHECK_EQUAL(perfdata_trace("traced", true), 0);
	start_threads(1, claim_a_ring);
	wait_for_turn(STALLED);
	take();
	STORE(turn, RESUMED);
	stop_threads();
	CHECK_EQUAL(seen("traced").counter, 7);
	CHECK_EQUAL(error_count(), 0);
}

static perfdata_counter distant;

static void count_beyond_the_table(void)
{
	perfdata_add(distant, 3);
}

static void a_table_of_cells_stays_with_the_winner(void)
{
	perfdata_inc(new_counter("plain"));
	for (size_t number = 0; number < 100; number++)
		distant = new_counter(numbered("c", number));
	during_a_stalled_claim(count_beyond_the_table);
	CHECK_EQUAL(seen("c99").counter, 3);
}

static perfdata_timer timer;

static void open_a_span(void)
{
	perfdata_start(timer);
}

static void a_stack_stays_with_the_winner(void)
{
	timer = new_timer("timer");
	perfdata_timer_record(timer, 1);
	during_a_stalled_claim(open_a_span);
	CHECK_EQUAL(seen("timer").distribution->active, 1);
}

static void set_and_get_a_text(void)
{
	perfdata_text text = perfdata_text_new("text", 20, NULL);
	char value[21];

	perfdata_text_set(text, "mine");
	CHECK_EQUAL(perfdata_text_get(text, value, sizeof(value)), 4);
}

static void a_text_stays_with_the_winner(void)
{
	during_a_stalled_claim(set_and_get_a_text);
	CHECK(strcmp(seen("text").text, "mine") == 0);
}

static void make_and_remove_a_series(void)
{
	perfdata_counter_remove(new_counter("brief"));
}

static void a_removed_series_can_be_used_again(void)
{
	during_a_stalled_claim(make_and_remove_a_series);
	perfdata_add(new_counter("later"), 5);
	CHECK_EQUAL(seen("later").counter, 5);
	CHECK(!is_seen("brief"));
}

static pid_t reporter;

static void create_or_report(size_t number)
{
	char text[100] = "";

	if (number == 0) {
		stall_in = SYS_getrandom;
		CHECK(new_counter("first").id);
		return;
	}

	FILE *out = fmemopen(text, sizeof(text), "w");

	wait_for_turn(STALLED);
	STORE(reporter, gettid());
	CHECK_EQUAL(perfdata_report(out, NULL), 0);
	fclose(out);
	CHECK_CONTAINS(text, "0 events");
}

static bool is_running(pid_t thread)
{
	struct process_stat stat;

	return process_stat_read(thread, &stat) && stat.state == 'R';
}

static void a_report_waits_for_a_region_that_is_half_made(void)
{
	start_threads(2, create_or_report);
	while (!LOAD(reporter) || is_running(LOAD(reporter)))
		sched_yield();
	STORE(turn, RESUMED);
	stop_threads();
}

RUN_SCENARIOS(SCENARIO(a_table_of_cells_stays_with_the_winner),
	      SCENARIO(a_stack_stays_with_the_winner), SCENARIO(a_text_stays_with_the_winner),
	      SCENARIO(a_removed_series_can_be_used_again),
	      SCENARIO(a_report_waits_for_a_region_that_is_half_made))
