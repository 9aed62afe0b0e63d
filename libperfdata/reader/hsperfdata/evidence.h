/* evidence.h - what /proc says about who is using a file. */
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

struct process_status {
	pid_t own_pid; /* as the process sees it */
	uid_t effective_uid;
};

bool evidence_status(pid_t pid, struct process_status *status);

/* 1 if @pid maps @file shared and writable, 0 if not, -EACCES if that is not ours to know.
 * @name_pid is the number that the file is named by. */
int evidence_maps(pid_t pid, const struct stat *file, pid_t name_pid);

/* The process that took an exclusive flock() on @file which is still held; 0 if there is none. */
pid_t evidence_locker(const struct stat *file);

/* N if @path is …/hsperfdata_USER/N, deleted or not; else 0. */
pid_t evidence_name_pid(const char *path);

#endif
