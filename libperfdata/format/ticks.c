/* ticks.c - the clocks that a region's times are on. */
#include "libperfdata/format/ticks.h"

#include "common/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t monotonic_offset_ns(void)
{
	static const char prefix[] = "monotonic";
	FILE *file = fopen("/proc/self/timens_offsets", "re");
	char line[128];
	int64_t offset = 0;

	if (!file)
		return 0;
	while (fgets(line, sizeof(line), file)) {
		if (strncmp(line, prefix, strlen(prefix)) != 0)
			continue;

		char *rest;
		int64_t seconds = strtoll(line + strlen(prefix), &rest, 10);

		offset = seconds * (int64_t)NS_PER_SECOND + strtoll(rest, NULL, 10);
	}
	fclose(file);
	return offset;
}
