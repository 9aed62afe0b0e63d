/* evidence.c - what /proc says about a JVM and its file, beyond what attaching asks of it. */
#include "libperfdata/reader/hsperfdata/evidence.h"

#include "libperfdata/reader/system/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>

/* As proc(5) numbers the fields of /proc/PID/stat. */
enum stat_field {
	STAT_STATE = 3,
	STAT_THREADS = 20,
	STAT_START = 22
};

/* @fields is at the state. "" if the line is too short. */
static const char *stat_field(const char *fields, enum stat_field wanted)
{
	for (unsigned field = STAT_STATE; field < wanted; field++) {
		fields += strcspn(fields, " ");
		fields += strspn(fields, " ");
	}
	return fields;
}

bool evidence_process(pid_t pid, struct process_facts *facts)
{
	FILE *file = process_open(&(struct process){ .thread = pid }, "stat");
	char text[1024];

	if (!file)
		return false;
	text[fread(text, 1, sizeof(text) - 1, file)] = 0;
	fclose(file);

	/* The command may hold anything, parentheses included. */
	const char *command_end = strrchr(text, ')');

	if (!command_end || !command_end[1])
		return false;

	const char *fields = command_end + strlen(") ");

	facts->threads = strtol(stat_field(fields, STAT_THREADS), NULL, 10);
	facts->start_ticks = strtoull(stat_field(fields, STAT_START), NULL, 10);

	/* A first thread that ends before the others is a zombie too. */
	return (*fields != 'Z' && *fields != 'X') || facts->threads > 1;
}

/* A line is "1: FLOCK  ADVISORY  WRITE PID MAJOR:MINOR:INODE 0 EOF", with "->" in a waiter's. */
pid_t evidence_locker(const struct stat *file)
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
