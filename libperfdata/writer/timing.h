/* timing.h - the switches of timers. */
#ifndef WRITER_TIMING_H
#define WRITER_TIMING_H

#include "libperfdata/writer/process.h"

static inline bool timing_is_off(void)
{
	return LOAD(*perfdata_thread_untimed_);
}

#endif
