/* names.c - what states, kinds and units are called in every output format. */
#include "common/array.h"

#include "perfdata_reader.h"

#define NAME_IN(table, value) ((size_t)(value) < COUNT_OF(table) ? (table)[value] : NULL)

const char *perfdata_state_name(perfdata_state state)
{
	static const char *const names[] = {
		[PERFDATA_LIVE] = "live",
		[PERFDATA_EXITED] = "exited",
		[PERFDATA_DEAD] = "dead",
	};

	return NAME_IN(names, state);
}

const char *perfdata_kind_name(perfdata_kind kind)
{
	static const char *const names[] = {
		[PERFDATA_COUNTER] = "counter", [PERFDATA_GAUGE] = "gauge",
		[PERFDATA_REAL] = "real",	[PERFDATA_LEVEL] = "level",
		[PERFDATA_TEXT] = "text",	[PERFDATA_SAMPLER] = "sampler",
		[PERFDATA_TIMER] = "timer",	[PERFDATA_EVENT] = "event",
	};

	return NAME_IN(names, kind);
}

const char *perfdata_unit_name(perfdata_unit unit)
{
	static const char *const names[] = {
		[PERFDATA_NONE] = "none",   [PERFDATA_EVENTS] = "events",
		[PERFDATA_BYTES] = "bytes", [PERFDATA_NANOSECONDS] = "nanoseconds",
		[PERFDATA_TICKS] = "ticks", [PERFDATA_HERTZ] = "hertz",
		[PERFDATA_RATIO] = "ratio",
	};

	return NAME_IN(names, unit);
}
