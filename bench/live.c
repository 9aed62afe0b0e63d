/* live.c - the share of a core that the live view takes at 10,000 metrics, all of them changing. */
#include <errno.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <perfdata.h>

#include "bench/support/bench.h"

enum {
	COUNTERS = 9000,
	TIMERS = 1000,
	SETTLING_SECONDS = 2,
	MEASURED_SECONDS = 10,
	UPDATE_INTERVAL_MS = 200
};

static perfdata_counter counters[COUNTERS];
static perfdata_timer timers[TIMERS];

static void publish(void)
{
	char name[64];

	if (perfdata_open("live", NULL) != 0)
		bench_fail("cannot publish a region");
	for (int i = 0; i < COUNTERS; i++) {
		snprintf(name, sizeof(name), "service%d.counter%d", i / 100, i);
		counters[i] = perfdata_counter_new(name, PERFDATA_EVENTS, "A counter");
	}
	for (int i = 0; i < TIMERS; i++) {
		snprintf(name, sizeof(name), "service%d.timer%d", i / 100, i);
		timers[i] = perfdata_timer_new(name, 0, "A timer");
	}
}

static void update_all(void)
{
	for (int i = 0; i < COUNTERS; i++)
		perfdata_add(counters[i], 1 + (uint64_t)lrand48() % 1000);
	for (int i = 0; i < TIMERS; i++)
		perfdata_timer_record(timers[i], 100000 + (uint64_t)lrand48() % 1000000);
}

static pid_t start_view(int *terminal)
{
	const struct winsize size = { .ws_row = 50, .ws_col = 160 };
	char program[16];

	snprintf(program, sizeof(program), "%d", getpid());

	pid_t view = forkpty(terminal, NULL, NULL, &size);
	if (view < 0)
		bench_fail("cannot open a pseudo-terminal: %s", strerror(errno));
	if (view > 0)
		return view;
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setenv("TERM", "xterm-256color", 1);
	setenv("LC_ALL", "C.UTF-8", 1);
	execlp("perfstat", "perfstat", "top", "-p", program, NULL);
	_exit(127);
}

/* Plays both the program and the terminal. Returns the bytes that the view drew. */
static size_t keep_busy(int terminal, int seconds)
{
	size_t drawn = 0;

	for (double end_ns = bench_now_ns() + seconds * 1e9; bench_now_ns() < end_ns;) {
		char bytes[1 << 16];

		update_all();
		if (poll(&(struct pollfd){ .fd = terminal, .events = POLLIN }, 1,
			 UPDATE_INTERVAL_MS) <= 0)
			continue;

		ssize_t size = read(terminal, bytes, sizeof(bytes));
		if (size <= 0)
			bench_fail("the live view ended too soon");
		drawn += (size_t)size;
	}
	return drawn;
}

static void measure(const char *what, const char *keys)
{
	int terminal;
	pid_t view = start_view(&terminal);

	keep_busy(terminal, SETTLING_SECONDS / 2);
	if (write(terminal, keys, strlen(keys)) < 0)
		bench_fail("cannot type: %s", strerror(errno));
	keep_busy(terminal, SETTLING_SECONDS / 2);

	struct child_cost before = bench_cost_so_far(view);
	if (!keep_busy(terminal, MEASURED_SECONDS))
		bench_fail("the live view drew nothing");

	struct child_cost after = bench_cost_so_far(view);
	bench_at_most(what, 100 * (after.cpu_ns - before.cpu_ns) / (after.wall_ns - before.wall_ns),
		      2, 0);
	bench_figure("its peak memory", after.peak_bytes / (1 << 20), "MiB");
	close(terminal);
	bench_stop(view);
}

int main(void)
{
	publish();
	bench_heading("The live view at 10,000 metrics, in % of a core");
	measure("as it starts", "");
	measure("sorted by rate, with a baseline and the detail pane", "\tssb\r");
	return bench_status();
}
