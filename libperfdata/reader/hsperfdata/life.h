/* life.h - whether the JVM that made a file still runs. */
#ifndef HSPERFDATA_LIFE_H
#define HSPERFDATA_LIFE_H

#include "perfdata_reader.h"

#include <sys/stat.h>
#include <sys/types.h>

struct life {
	perfdata_state state;
	pid_t pid;	      /* as the reader sees it; 0 for a copy */
	bool only_locked;     /* the lock is all that speaks for it */
	uint64_t start_ticks; /* of the process @pid, otherwise */
	bool was_linked;
};

/* @found_pid: the process through which the file was found, or 0. @begin_ms: when the file says
 * that its JVM began. */
void life_find(struct life *life, int descriptor, const struct stat *file, pid_t found_pid,
	       int64_t begin_ms);

/* Looks again, cheaply. A JVM that has ended stays so. */
void life_check(struct life *life, const struct stat *file);

#endif
