/* timing.h - the switches of timers. */
#ifndef WRITER_TIMING_H
#define WRITER_TIMING_H

#include "libperfdata/writer/thread.h"

static inline bool timing_is_off(void)
{
	return LOAD(thread.timing_off) | LOAD(process.timing_off);
}

#endif
