/* wait.c - waiting for an event, with a deadline that only turns a hang into a failure. */
#include "tests/support/wait.h"

#include <poll.h>

#include "common/clock.h"
#include "common/process_stat.h"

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

bool process_has_ended(pid_t pid)
{
	struct process_stat stat;

	return !process_stat_read(pid, &stat) || !process_stat_is_running(&stat);
}

bool process_is_stopped(pid_t pid)
{
	struct process_stat stat;

	return process_stat_read(pid, &stat) && stat.state == 'T';
}
