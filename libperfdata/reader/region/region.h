/* region.h - what the rest of the library may ask of the region decoder, beyond its table. */
#ifndef READER_REGION_H
#define READER_REGION_H

#include "libperfdata/reader/source.h"

/* For an open region. If it is live: whether the reader's process @pid is a living member. If it
 * has ended: whether a member had that PID, in the reader's PID namespace. */
bool region_has_member(perfdata_source *source, pid_t pid);

/* A snapshot of a region that is mapped in this process. */
int region_read_mapped(const void *base, perfdata_snapshot **snapshot);

#endif
