/* threads.c - a writer's thread as the reader's /proc knows it. */
#include "libperfdata/reader/region/threads.h"

#include <dirent.h>
#include <string.h>

static FILE *open_task(pid_t pid, pid_t tid, const char *file)
{
	char path[64];

	snprintf(path, sizeof(path), "/proc/%d/task/%d/%s", pid, tid, file);
	return fopen(path, "re");
}

/* The number that a thread has for itself; 0 if there is no such thread. */
static pid_t inner_number(pid_t pid, pid_t tid)
{
	FILE *status = open_task(pid, tid, "status");
	char line[256];
	pid_t inner = 0;

	if (!status)
		return 0;
	while (!inner && fgets(line, sizeof(line), status))
		if (strncmp(line, "NSpid:\t", strlen("NSpid:\t")) == 0)
			inner = (pid_t)strtol(strrchr(line, '\t'), NULL, 10);
	fclose(status);
	return inner;
}

static pid_t outer_thread(pid_t pid, pid_t inner)
{
	char path[32];
	pid_t outer = 0;

	snprintf(path, sizeof(path), "/proc/%d/task", pid);

	DIR *tasks = opendir(path);

	if (!tasks)
		return 0;
	for (const struct dirent *task; !outer && (task = readdir(tasks));) {
		pid_t tid = (pid_t)strtol(task->d_name, NULL, 10);

		if (tid > 0 && inner_number(pid, tid) == inner)
			outer = tid;
	}
	closedir(tasks);
	return outer;
}

static void read_name(struct thread_identity *thread)
{
	FILE *comm = open_task(thread->pid, thread->tid, "comm");

	if (!comm)
		return;

	size_t length = fread(thread->name, 1, sizeof(thread->name) - 1, comm);

	/* Without the newline that /proc adds. */
	if (length)
		thread->name[length - 1] = '\0';
	fclose(comm);
}

void threads_identify(const struct reading *reading, const struct member_record *member,
		      struct thread_identity *thread)
{
	pid_t found = reading->found_pid;

	if (member->pid_namespace != reading->image.view.pid_namespace) {
		/* Of another namespace, only the process that we came through can be placed. */
		pid_t outer = found && inner_number(found, found) == member->pid
				      ? outer_thread(found, thread->tid)
				      : 0;

		if (!outer)
			return;
		thread->pid = found;
		thread->tid = outer;
	}
	read_name(thread);
}
