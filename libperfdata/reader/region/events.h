/* events.h - reads the lanes' trace rings. */
#ifndef READER_REGION_EVENTS_H
#define READER_REGION_EVENTS_H

#include "libperfdata/reader/region/reading.h"

struct taken_event {
	struct ring_event event;
	uint32_t lane;
	uint32_t order; /* keeps a lane's events of the same tick in their order */
};

/* Appends to @events, a list of taken_event, those written since the last call, and sorts it.
 * @places starts empty, and is where the reader is in each ring. */
int events_take(const struct reading *reading, const struct input *input, struct list *places,
		struct list *events, uint64_t *overwritten, perfdata_problem *problem);

#endif
