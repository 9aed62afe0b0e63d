/* snap.c - jstat -snap: a line for each counter of a JVM. */
#include "perfstat/jvm/snap.h"

static const char *const unit_names[] = {
	[PERFDATA_JVM_NONE] = "None",	  [PERFDATA_JVM_BYTES] = "Bytes",
	[PERFDATA_JVM_TICKS] = "Ticks",	  [PERFDATA_JVM_EVENTS] = "Events",
	[PERFDATA_JVM_STRING] = "String", [PERFDATA_JVM_HERTZ] = "Hertz",
};

static const char *const variability_names[] = {
	[PERFDATA_JVM_CONSTANT] = "Constant",
	[PERFDATA_JVM_MONOTONIC] = "Monotonic",
	[PERFDATA_JVM_VARIABLE] = "Variable",
};

static void add_line(const perfdata_jvm_counter *counter, bool verbose, struct sheet *sheet)
{
	struct buffer *text = &sheet->text;

	sheet_add_jvm_text(sheet, counter->name);
	buffer_add_char(text, '=');
	if (counter->text) {
		buffer_add_char(text, '"');
		sheet_add_jvm_text(sheet, counter->text);
		buffer_add_char(text, '"');
	} else {
		buffer_add_signed(text, counter->number);
	}
	if (verbose)
		buffer_printf(text, " %s %s %s", unit_names[counter->unit],
			      variability_names[counter->variability],
			      counter->supported ? "Supported" : "Unsupported");
	buffer_add_char(text, '\n');
}

static void add_record(const perfdata_jvm_counter *counter, struct sheet *sheet)
{
	sheet_add_string(sheet, "name", counter->name);
	if (counter->text)
		sheet_add_string(sheet, "value", counter->text);
	else
		sheet_add_integer(sheet, "value", counter->number);
	sheet_add_string(sheet, "unit", unit_names[counter->unit]);
	sheet_add_string(sheet, "variability", variability_names[counter->variability]);
	sheet_add_literal(sheet, "supported", counter->supported ? "true" : "false");
	sheet_end_record(sheet);
}

void snap_add(const perfdata_source *source, bool unsupported_too, bool verbose,
	      struct sheet *sheet)
{
	const perfdata_jvm_counter *counter;

	for (size_t index = 0; (counter = perfdata_jvm_at(source, index)); index++) {
		if (!counter->supported && !unsupported_too)
			continue;
		if (sheet->format == FORMAT_TABLE)
			add_line(counter, verbose, sheet);
		else
			add_record(counter, sheet);
	}
}
