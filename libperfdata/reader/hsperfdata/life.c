/* life.c - whether the JVM that made a file still runs.
 *
 * Every JVM keeps its file mapped, which a process that has merely inherited its PID does not, so
 * the mapping is the proof. Newer JVMs also lock the file, but a JVM that meets another's lock runs
 * without counters: the lock is only ever looked up, never tried.
 */
#include "libperfdata/reader/hsperfdata/life.h"

#include "libperfdata/reader/hsperfdata/evidence.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static pid_t name_pid_of(int descriptor)
{
	char link[64];
	char path[PATH_MAX];

	snprintf(link, sizeof(link), "/proc/self/fd/%d", descriptor);

	ssize_t length = readlink(link, path, sizeof(path) - 1);

	if (length < 0)
		return 0;
	path[length] = 0;
	return evidence_name_pid(path);
}

static int64_t milliseconds_of(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* For a process whose mappings are hidden. One that took the PID over began after the JVM did. */
static bool could_be_the_jvm(pid_t pid, const struct process_facts *facts, const struct stat *file,
			     int64_t begin_ms)
{
	int64_t boot_ms = milliseconds_of(CLOCK_REALTIME) - milliseconds_of(CLOCK_BOOTTIME);
	int64_t start_ms = boot_ms + (int64_t)facts->start_ticks * 1000 / sysconf(_SC_CLK_TCK);
	struct process_status status;

	return start_ms - 1 <= begin_ms && facts->threads > 1 && evidence_status(pid, &status) &&
	       status.effective_uid == file->st_uid;
}

struct search {
	struct life *life;
	const struct stat *file;
	pid_t name_pid;
	int64_t begin_ms;
};

/* The start time is taken first, so that it cannot be that of the PID's next owner. */
static bool try_process(const struct search *search, pid_t pid, bool may_infer)
{
	struct process_facts facts;

	if (!evidence_process(pid, &facts))
		return false;

	int maps = evidence_maps(pid, search->file, search->name_pid);
	bool inferred = maps == -EACCES && may_infer &&
			could_be_the_jvm(pid, &facts, search->file, search->begin_ms);

	if (maps != 1 && !inferred)
		return false;
	search->life->pid = pid;
	search->life->start_ticks = facts.start_ticks;
	return true;
}

/* A container that shares this /tmp names its file by a PID of its own. */
static bool try_other_namespaces(const struct search *search)
{
	DIR *processes = opendir("/proc");
	const struct dirent *entry;
	bool found = false;

	if (!processes)
		return false;
	while (!found && (entry = readdir(processes))) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
		struct process_status status;

		found = pid > 0 && evidence_status(pid, &status) &&
			status.own_pid == search->name_pid && try_process(search, pid, false);
	}
	closedir(processes);
	return found;
}

static bool try_lock(const struct search *search)
{
	pid_t locker = evidence_locker(search->file);

	if (locker && !try_process(search, locker, true))
		search->life->only_locked = true;
	return locker != 0;
}

void life_find(struct life *life, int descriptor, const struct stat *file, pid_t found_pid,
	       int64_t begin_ms)
{
	const struct search search = { life, file, name_pid_of(descriptor), begin_ms };

	*life = (struct life){
		.state = PERFDATA_DEAD,
		.pid = found_pid ? found_pid : search.name_pid,
		.was_linked = file->st_nlink > 0,
	};
	if (life->pid && (try_process(&search, life->pid, true) || try_lock(&search) ||
			  try_other_namespaces(&search)))
		life->state = PERFDATA_LIVE;
}

static bool still_runs(const struct life *life, const struct stat *file)
{
	struct process_facts facts;

	if (life->only_locked)
		return evidence_locker(file) != 0;
	return evidence_process(life->pid, &facts) && facts.start_ticks == life->start_ticks;
}

void life_check(struct life *life, const struct stat *file)
{
	if (life->state != PERFDATA_LIVE || still_runs(life, file))
		return;

	/* A JVM removes its file on the way out, unless it is killed or crashes. */
	life->state = life->was_linked && file->st_nlink == 0 ? PERFDATA_EXITED : PERFDATA_DEAD;
}
