/* process.c - what /proc says about the process behind a region. */
#include "perfstat/live/process.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum {
	STAT_STATE = 3,
	STAT_USER_TICKS = 14,
	STAT_SYSTEM_TICKS = 15,
	STAT_THREADS = 20,
	STAT_RESIDENT_PAGES = 24,
};

struct process_stat {
	char state;
	uint64_t fields[STAT_RESIDENT_PAGES + 1];
};

static bool read_stat(int32_t pid, struct process_stat *stat)
{
	char path[32];
	char line[1024];

	snprintf(path, sizeof(path), "/proc/%d/stat", pid);
	FILE *file = fopen(path, "re");
	if (!file)
		return false;
	line[fread(line, 1, sizeof(line) - 1, file)] = '\0';
	fclose(file);

	/* The command's name, in brackets, may itself hold brackets and spaces. */
	char *at = strrchr(line, ')');
	if (!at || strlen(at) < 3)
		return false;
	stat->state = at[2];
	at += 3;
	for (int field = STAT_STATE + 1; field <= STAT_RESIDENT_PAGES; field++)
		stat->fields[field] = strtoull(at, &at, 10);
	return true;
}

/* A region from another PID namespace may carry a number that here belongs to a stranger. */
static bool pid_publishes(const perfdata_region *region)
{
	perfdata_source *source;

	if (perfdata_attach_pid(region->pid, &source, NULL) != 0)
		return false;
	bool same = strcmp(perfdata_source_region(source)->uuid, region->uuid) == 0;
	perfdata_detach(source);
	return same;
}

void process_update(struct process *process, const perfdata_snapshot *snapshot)
{
	const perfdata_region *region = perfdata_snapshot_region(snapshot);
	bool first = process->pid != region->pid;
	struct process_stat stat;

	if (first)
		*process = (struct process){ .pid = region->pid, .known = pid_publishes(region) };
	process->known = process->known && region->state == PERFDATA_LIVE &&
			 !(region->flags & PERFDATA_REGION_MERGED) && read_stat(region->pid, &stat);
	if (!process->known)
		return;

	uint64_t ticks = stat.fields[STAT_USER_TICKS] + stat.fields[STAT_SYSTEM_TICKS];
	uint64_t uptime_ns = perfdata_snapshot_uptime_ns(snapshot);
	double used = (double)(ticks - process->cpu_ticks) / (double)sysconf(_SC_CLK_TCK);
	double elapsed = (double)(uptime_ns - process->uptime_ns) / NS_PER_SECOND;

	process->cpu_share = first || elapsed <= 0 ? NAN : used / elapsed;
	process->cpu_ticks = ticks;
	process->uptime_ns = uptime_ns;
	process->stopped = stat.state == 'T' || stat.state == 't';
	process->threads = stat.fields[STAT_THREADS];
	process->resident_bytes =
		stat.fields[STAT_RESIDENT_PAGES] * (uint64_t)sysconf(_SC_PAGESIZE);
}
