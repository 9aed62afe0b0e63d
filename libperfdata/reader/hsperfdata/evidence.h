/* evidence.h - what /proc says about a JVM and its file, beyond what attaching asks of it. */
#ifndef HSPERFDATA_EVIDENCE_H
#define HSPERFDATA_EVIDENCE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

struct process_facts {
	uint64_t start_ticks; /* since boot; a PID's next owner has a later one */
	long threads;
};

/* False if there is no such process, or only its zombie. */
bool evidence_process(pid_t pid, struct process_facts *facts);

/* The process that took an exclusive flock() on @file which is still held; 0 if there is none. */
pid_t evidence_locker(const struct stat *file);

#endif
