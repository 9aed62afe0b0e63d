/* target.h - what the user asked perfstat to read. */
#ifndef PERFSTAT_FEED_TARGET_H
#define PERFSTAT_FEED_TARGET_H

#include <stdbool.h>
#include <stdint.h>

#include <perfdata_reader.h>

/* What was not given is zero or NULL. Times are nanoseconds since 1970. */
struct target {
	int32_t pid;
	const char *name; /* NAME or NAME@INSTANCE */
	const char *uuid; /* a prefix */
	const char *file; /* "-" is standard input */
	bool sum;
	int64_t from_ns;
	int64_t to_ns; /* --to, or --at */
	bool at;       /* only the last snapshot up to `to_ns` is wanted */
};

/* Whether there is a -p, -n, -u or -f. */
bool target_given(const struct target *target);

/* Whether @region passes the target's -n and -u, and its -p within a file. */
bool target_matches(const struct target *target, const perfdata_region *region);

#endif
