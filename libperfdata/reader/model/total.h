/* total.h - adding up values of one kind. */
#ifndef READER_MODEL_TOTAL_H
#define READER_MODEL_TOTAL_H

#include "perfdata_reader.h"

struct total {
	perfdata_kind kind;
	perfdata_value value; /* may point into this struct */
	size_t addends;
	perfdata_distribution distribution;
	perfdata_bucket buckets[2][PERFDATA_BUCKETS]; /* each addition writes the one not in use */
};

void total_start(struct total *total, perfdata_kind kind);

/* Integers stop at the end of their range rather than wrap. A text keeps its first value. */
void total_add(struct total *total, perfdata_value value);

#endif
