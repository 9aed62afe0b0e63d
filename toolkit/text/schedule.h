/* schedule.h - ticks at a fixed interval that do not drift.
 *
 * Tick N is due N intervals after the start, however long the work between ticks takes. Ticks that
 * were missed, say while the process was stopped, are skipped and not made up in a burst.
 */
#ifndef TOOLKIT_TEXT_SCHEDULE_H
#define TOOLKIT_TEXT_SCHEDULE_H

#include <stdbool.h>
#include <stdint.h>

struct schedule {
	uint64_t interval_ns;
	uint64_t due_ns; /* the next tick, on the monotonic clock */
};

/* The first tick is due one interval from now. @interval_ns is above 0. */
struct schedule schedule_start(uint64_t interval_ns);

/* Sleeps until the next tick and takes it. Return: 0, or -EINTR with the tick still to come. */
int schedule_wait(struct schedule *schedule);

/* Takes the next tick if it is due at @now_ns, and says whether it was. */
bool schedule_take(struct schedule *schedule, uint64_t now_ns);

#endif
