/* evidence.c - what /proc says about who is using a file. */
#include "libperfdata/reader/hsperfdata/evidence.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>

#define DIRECTORY_PREFIX "/hsperfdata"

static FILE *open_of_process(pid_t pid, const char *name)
{
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/%s", pid, name);
	return fopen(path, "re");
}

bool evidence_process(pid_t pid, struct process_facts *facts)
{
	FILE *file = open_of_process(pid, "stat");
	char text[1024];
	char state;

	if (!file)
		return false;
	text[fread(text, 1, sizeof(text) - 1, file)] = 0;
	fclose(file);

	/* The command may hold anything, parentheses included. */
	const char *fields = strrchr(text, ')');

	return fields &&
	       sscanf(fields,
		      ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s"
		      " %ld %*s %" SCNu64,
		      &state, &facts->threads, &facts->start_ticks) == 3 &&
	       state != 'Z' && state != 'X';
}

bool evidence_status(pid_t pid, struct process_status *status)
{
	FILE *file = open_of_process(pid, "status");
	char *line = NULL;
	size_t size = 0;

	if (!file)
		return false;
	*status = (struct process_status){ .own_pid = pid, .effective_uid = (uid_t)-1 };
	while (getline(&line, &size, file) > 0) {
		sscanf(line, "Uid: %*u %u", &status->effective_uid);
		if (strncmp(line, "NSpid:\t", strlen("NSpid:\t")) == 0)
			status->own_pid = (pid_t)strtol(strrchr(line, '\t'), NULL, 10);
	}
	free(line);
	fclose(file);
	return true;
}

pid_t evidence_name_pid(const char *path)
{
	const char *name = strrchr(path, '/');
	const char *directory = name ? memrchr(path, '/', (size_t)(name - path)) : NULL;

	if (!directory || strncmp(directory, DIRECTORY_PREFIX, strlen(DIRECTORY_PREFIX)) != 0)
		return 0;

	const char *rest = name + 1 + strspn(name + 1, "0123456789");
	long pid = strtol(name + 1, NULL, 10);

	return (!*rest || strcmp(rest, " (deleted)") == 0) && pid <= INT32_MAX ? (pid_t)pid : 0;
}

static bool is_mapping_of(char *line, const struct stat *file, pid_t name_pid)
{
	unsigned device_major;
	unsigned device_minor;
	uint64_t inode;

	if (!strstr(line, " rw-s ") ||
	    sscanf(line, "%*s rw-s %*s %x:%x %" SCNu64, &device_major, &device_minor, &inode) !=
		    3 ||
	    inode != file->st_ino)
		return false;
	if (makedev(device_major, device_minor) == file->st_dev)
		return true;

	/* On overlayfs and btrfs, a mapping shows another device than stat() does. */
	line[strcspn(line, "\n")] = 0;
	return name_pid && evidence_name_pid(line) == name_pid;
}

int evidence_maps(pid_t pid, const struct stat *file, pid_t name_pid)
{
	FILE *maps = open_of_process(pid, "maps");
	char *line = NULL;
	size_t size = 0;
	bool found = false;

	if (!maps)
		return errno == EACCES || errno == EPERM ? -EACCES : 0;
	while (!found && getline(&line, &size, maps) > 0)
		found = is_mapping_of(line, file, name_pid);
	free(line);
	fclose(maps);
	return found;
}

pid_t evidence_locker(const struct stat *file)
{
	FILE *locks = fopen("/proc/locks", "re");
	char line[256];
	pid_t locker = 0;

	if (!locks)
		return 0;
	while (locker <= 0 && fgets(line, sizeof(line), locks)) {
		unsigned device_major;
		unsigned device_minor;
		uint64_t inode;
		pid_t pid;

		if (sscanf(line, "%*d: FLOCK ADVISORY WRITE %d %x:%x:%" SCNu64, &pid, &device_major,
			   &device_minor, &inode) == 4 &&
		    inode == file->st_ino && makedev(device_major, device_minor) == file->st_dev)
			locker = pid;
	}
	fclose(locks);
	return locker > 0 ? locker : 0;
}
