/* peaks.c - the maxima that a thinned history keeps beside its snapshots. */
#include "perfstat/windows/peaks.h"

#include <string.h>
#include <sys/stat.h>

#include "common/model.h"

void peaks_open(struct peaks *peaks, const char *path)
{
	struct stat file;

	/* A look into a pipe would take its data away from the feed. */
	if (stat(path, &file) || !S_ISREG(file.st_mode) ||
	    recording_open(path, &peaks->recording, NULL))
		peaks->recording = NULL;
}

void peaks_close(struct peaks *peaks)
{
	recording_cursor_close(peaks->cursor);
	recording_close(peaks->recording);
}

static bool step(struct peaks *peaks)
{
	if (recording_cursor_next(peaks->cursor, &peaks->sample, NULL) != 1)
		peaks->sample.snapshot = NULL;
	return peaks->sample.snapshot;
}

static bool start_at(struct peaks *peaks, const perfdata_snapshot *snapshot)
{
	recording_cursor_close(peaks->cursor);
	peaks->cursor = NULL;
	peaks->sample.snapshot = NULL;
	return !recording_cursor_open(peaks->recording, perfdata_snapshot_region(snapshot)->uuid,
				      perfdata_snapshot_time_ns(snapshot), RECORDING_END,
				      &peaks->cursor, NULL) &&
	       step(peaks);
}

static bool is_in_run_of(const struct peaks *peaks, const perfdata_snapshot *snapshot)
{
	return peaks->sample.snapshot && snapshots_share_run(peaks->sample.snapshot, snapshot);
}

const double *peaks_of(struct peaks *peaks, const perfdata_snapshot *snapshot)
{
	uint64_t uptime_ns = perfdata_snapshot_uptime_ns(snapshot);

	/* The peaks of several runs need not have come at one time, so a sum has none. */
	if (!peaks->recording || perfdata_snapshot_region(snapshot)->flags & PERFDATA_REGION_MERGED)
		return NULL;
	if (!is_in_run_of(peaks, snapshot) && !start_at(peaks, snapshot))
		return NULL;
	while (perfdata_snapshot_uptime_ns(peaks->sample.snapshot) < uptime_ns)
		if (!step(peaks))
			return NULL;
	if (perfdata_snapshot_uptime_ns(peaks->sample.snapshot) != uptime_ns ||
	    perfdata_snapshot_count(peaks->sample.snapshot) != perfdata_snapshot_count(snapshot))
		return NULL;
	return peaks->sample.peaks;
}
