/* peaks.h - the maxima that a thinned history keeps beside its snapshots. */
#ifndef PERFSTAT_WINDOWS_PEAKS_H
#define PERFSTAT_WINDOWS_PEAKS_H

#include "toolkit/store/reader.h"

/* A second reading of the file, in step with the feed's. Zeroed, it has no peaks. */
struct peaks {
	struct recording *recording;
	struct recording_cursor *cursor;
	struct recording_sample sample;
};

/* There are none unless @path is a recording. Its faults are the feed's to report. */
void peaks_open(struct peaks *peaks, const char *path);
void peaks_close(struct peaks *peaks);

/* Those of @snapshot, which came from the same file, or NULL. They last until the next call. */
const double *peaks_of(struct peaks *peaks, const perfdata_snapshot *snapshot);

#endif
