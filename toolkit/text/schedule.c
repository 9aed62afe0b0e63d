/* schedule.c - ticks at a fixed interval that do not drift. */
#include "toolkit/text/schedule.h"

#include <time.h>

#include "common/clock.h"

struct schedule schedule_start(uint64_t interval_ns)
{
	return (struct schedule){ interval_ns, monotonic_ns() + interval_ns };
}

bool schedule_take(struct schedule *schedule, uint64_t now_ns)
{
	if (now_ns < schedule->due_ns)
		return false;

	uint64_t missed = (now_ns - schedule->due_ns) / schedule->interval_ns;

	schedule->due_ns += (missed + 1) * schedule->interval_ns;
	return true;
}

int schedule_wait(struct schedule *schedule)
{
	struct timespec due = timespec_of(schedule->due_ns);
	int error = clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);

	if (!error)
		schedule_take(schedule, monotonic_ns());
	return -error;
}
