/* wait.c - waiting for an event, with a deadline that only turns a hang into a failure. */
#include "tests/support/wait.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/clock.h"

enum {
	LONGEST_PAUSE_MS = 40
};

static int64_t now_ms(void)
{
	return (int64_t)(monotonic_ns() / NS_PER_MILLISECOND);
}

struct deadline deadline_start(void)
{
	return (struct deadline){ .end_ms = now_ms() + PATIENCE_SECONDS * 1000L };
}

bool deadline_passed(const struct deadline *deadline)
{
	return now_ms() > deadline->end_ms;
}

bool deadline_pause(struct deadline *deadline)
{
	if (deadline->pause_ms < LONGEST_PAUSE_MS)
		deadline->pause_ms++;
	poll(NULL, 0, deadline->pause_ms);
	return !deadline_passed(deadline);
}

/* What /proc says of @pid: a state letter and a number of threads. 'X' if it is gone. */
static char process_state(pid_t pid, int *threads)
{
	char text[256];
	char state = 'X';

	snprintf(text, sizeof(text), "/proc/%d/status", pid);
	FILE *status = fopen(text, "re");

	*threads = 0;
	if (!status)
		return state;
	while (fgets(text, sizeof(text), status)) {
		sscanf(text, "State: %c", &state);
		sscanf(text, "Threads: %d", threads);
	}
	fclose(status);
	return state;
}

bool process_has_ended(pid_t pid)
{
	int threads;
	char state = process_state(pid, &threads);

	/* The first thread is a zombie while others may still hold the process's memory. */
	return state == 'X' || (state == 'Z' && threads <= 1);
}

bool process_is_stopped(pid_t pid)
{
	int threads;

	return process_state(pid, &threads) == 'T';
}
