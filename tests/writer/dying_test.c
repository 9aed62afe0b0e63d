/* dying_test.c - the moments in which a region's lock and its members tell different stories.
 *
 * The library is linked statically, so its pread() is the one below.
 */
#include "tests/writer/look.h"

#include <sys/prctl.h>
#include <sys/syscall.h>

enum {
	FILLING_WORKERS = 16
};

PERFDATA_DEFINE(counter, counter, "counter", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(level, busy, "busy", PERFDATA_NONE, NULL);

static void (*before_read)(void);
static size_t reads_to_go;
static pid_t victim;
static pid_t *heir;
static pid_t *workers;
static int go_on[2];
static int done[2];

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
ssize_t pread(int descriptor, void *out, size_t size, off_t offset)
{
	void (*act)(void) = before_read;

	if (act && reads_to_go-- == 0) {
		before_read = NULL;
		act();
	}
	return syscall(SYS_pread64, descriptor, out, size, offset);
}

static void prepare(void)
{
	skip_scenario_if(prctl(PR_SET_CHILD_SUBREAPER, 1), "this process cannot adopt a daemon");
	heir = shared_memory(sizeof(*heir));
	CHECK(pipe(go_on) == 0 && pipe(done) == 0);
}

static void signal_on(const int *ends)
{
	CHECK(write(ends[1], "", 1) == 1);
}

static void wait_on(const int *ends)
{
	char byte;

	CHECK(read(ends[0], &byte, 1) == 1);
}

static void open_and_get_busy(void)
{
	open_test();
	perfdata_add(counter, 500);
	perfdata_level_add(busy, 3);
}

static void count_one(void)
{
	perfdata_inc(counter);
}

/* The kernel lets go of the lock only after it has freed a dead process's memory, which for a large
 * one takes seconds. A copy of that memory which runs no fork handler draws the moment out. */
static void get_busy_and_leave_memory_behind(void)
{
	open_and_get_busy();
	CHECK_EQUAL(reap(fork_to(count_one)), 0);

	pid_t copy = (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);

	CHECK(copy >= 0);
	if (copy) {
		*heir = copy;
		return;
	}
	for (;;)
		pause();
}

static void a_killed_process_is_dead_while_its_memory_is_still_being_freed(void)
{
	skip_if_emulated();
	prepare();
	victim = fork_to_linger(get_busy_and_leave_memory_behind);
	CHECK_EQUAL(state_of("test"), PERFDATA_LIVE);
	kill_and_reap(victim);
	CHECK_EQUAL(state_of("test"), PERFDATA_DEAD);
	CHECK_EQUAL(perfdata_snapshot_region(look())->pid, victim);
	CHECK_EQUAL(seen("counter").counter, 501);
	kill_and_reap(*heir);
}

/* Whether @act came before the reader's last read. */
static bool look_while(void (*act)(void), size_t after_reads, const perfdata_snapshot **snapshot)
{
	perfdata_source *source = attach("test");

	reads_to_go = after_reads;
	before_read = act;
	*snapshot = look_through(source);
	perfdata_detach(source);

	bool acted = !before_read;

	before_read = NULL;
	if (!acted)
		act();
	return acted;
}

static void kill_victim(void)
{
	kill_and_reap(victim);
}

static void a_reading_that_a_death_interrupts_is_of_before_it_or_of_after(void)
{
	const perfdata_snapshot *snapshot;
	size_t reads = 0;

	for (bool acted = true; acted; reads++) {
		victim = fork_to_linger(open_and_get_busy);
		acted = look_while(kill_victim, reads, &snapshot);

		bool live = perfdata_snapshot_region(snapshot)->state == PERFDATA_LIVE;

		CHECK_EQUAL(value_in(snapshot, "busy").integer, live ? 3 : 0);
		CHECK(unlink(region_path("test")) == 0);
	}
	CHECK(reads > 3);
}

static bool holds_children;

static void hold_child(void)
{
	if (holds_children)
		wait_on(go_on);
}

/* Before the library's, so that in a child this handler runs first. */
static void add_fork_handler(void)
{
	pthread_atfork(NULL, NULL, hold_child);
}

__attribute__((section(".preinit_array"),
	       used)) static void (*const early)(void) = add_fork_handler;

static void open_and_fork_a_slow_child(void)
{
	open_and_get_busy();
	holds_children = true;

	pid_t child = fork();

	CHECK(child >= 0);
	if (child) {
		*heir = child;
		return;
	}
	signal_on(done);
	for (;;)
		pause();
}

static void let_the_child_run(void)
{
	signal_on(go_on);
	wait_on(done);
}

static void a_daemon_is_live_between_its_parents_end_and_its_own_first_step(void)
{
	const perfdata_snapshot *snapshot;
	size_t reads = 0;

	prepare();
	for (bool acted = true; acted; reads++) {
		CHECK_EQUAL(reap(fork_to(open_and_fork_a_slow_child)), 0);
		CHECK_EQUAL(state_of("test"), PERFDATA_LIVE);
		acted = look_while(let_the_child_run, reads, &snapshot);
		CHECK_EQUAL(perfdata_snapshot_region(snapshot)->state, PERFDATA_LIVE);
		kill_and_reap(*heir);
		CHECK(unlink(region_path("test")) == 0);
	}
	CHECK(reads > 3);
}

static void fill_the_region_and_fork(void)
{
	CHECK_EQUAL(
		perfdata_open("test", &(perfdata_options){ sizeof(perfdata_options), .limit = 1 }),
		0);
	for (size_t number = 0; !error_count(); number++)
		new_counter(numbered("filler", number));
	/* Any of these may take the last room, so that the heir finds none. */
	for (size_t worker = 0; worker < FILLING_WORKERS; worker++)
		workers[worker] = fork_to_linger(count_one);
	*heir = fork_to_linger(count_one);
}

static void a_worker_that_found_no_room_to_join_keeps_the_region_live(void)
{
	prepare();
	workers = shared_memory(FILLING_WORKERS * sizeof(*workers));
	CHECK_EQUAL(reap(fork_to(fill_the_region_and_fork)), 0);
	for (size_t worker = 0; worker < FILLING_WORKERS; worker++)
		kill_and_reap(workers[worker]);
	CHECK_EQUAL(state_of("test"), PERFDATA_LIVE);
	kill_and_reap(*heir);
	CHECK_EQUAL(state_of("test"), PERFDATA_DEAD);
}

RUN_SCENARIOS(SCENARIO(a_killed_process_is_dead_while_its_memory_is_still_being_freed),
	      SCENARIO(a_reading_that_a_death_interrupts_is_of_before_it_or_of_after),
	      SCENARIO(a_daemon_is_live_between_its_parents_end_and_its_own_first_step),
	      SCENARIO(a_worker_that_found_no_room_to_join_keeps_the_region_live))
