/* locker.c - who holds the lock on a JVM's file. */
#include "libperfdata/reader/hsperfdata/locker.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>

/* A line is "1: FLOCK  ADVISORY  WRITE PID MAJOR:MINOR:INODE 0 EOF", with "->" in a waiter's. */
pid_t locker_of(const struct stat *file)
{
	FILE *locks = fopen("/proc/locks", "re");
	char wanted[64];
	char line[256];
	long locker = 0;

	if (!locks)
		return 0;
	snprintf(wanted, sizeof(wanted), " %02x:%02x:%ju ", major(file->st_dev),
		 minor(file->st_dev), (uintmax_t)file->st_ino);
	while (locker <= 0 && fgets(line, sizeof(line), locks)) {
		const char *exclusive = strstr(line, " WRITE ");

		if (exclusive && strstr(line, ": FLOCK ") && strstr(line, wanted))
			locker = strtol(exclusive + strlen(" WRITE "), NULL, 10);
	}
	fclose(locks);
	return locker > 0 ? (pid_t)locker : 0;
}
