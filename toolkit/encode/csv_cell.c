/* csv_cell.c - single CSV cells, as RFC 4180 quotes them. */
#include "toolkit/encode/csv.h"
#include "toolkit/text/terminal.h"
#include "toolkit/text/timestamp.h"

static bool looks_like_formula(const char *text)
{
	char first = text[strspn(text, " \n")];

	return first && strchr("=+-@\t", first);
}

void csv_add_text(struct buffer *buffer, const char *text)
{
	if (!text)
		return;

	/* Spreadsheets in many countries split at a semicolon too. */
	bool is_quoted = strpbrk(text, "\",;\t\n");

	if (is_quoted)
		buffer_add_char(buffer, '"');
	if (looks_like_formula(text))
		buffer_add_char(buffer, '\'');

	size_t start = buffer->length;

	terminal_add_data(buffer, text);
	if (is_quoted) {
		buffer_escape(buffer, start, "\"", '"');
		buffer_add_char(buffer, '"');
	}
}

void csv_add_composed(struct buffer *buffer, struct buffer *text)
{
	csv_add_text(buffer, buffer_string(text));
	if (text->error)
		buffer_fail(buffer, text->error);
	buffer_release(text);
}

void csv_add_figure(struct buffer *buffer, struct figure figure)
{
	if (figure.type == FIGURE_TEXT)
		csv_add_text(buffer, figure.text);
	else
		figure_add_exact(buffer, figure);
}

void csv_add_origin(struct buffer *buffer, const perfdata_snapshot *snapshot)
{
	const perfdata_region *region = perfdata_snapshot_region(snapshot);

	timestamp_add(buffer, perfdata_snapshot_time_ns(snapshot));
	buffer_add_char(buffer, ',');
	csv_add_text(buffer, region->name);
	buffer_add_char(buffer, ',');
	csv_add_text(buffer, region->instance);
}

void csv_add_series(struct buffer *buffer, const perfdata_series *series)
{
	struct buffer labels = { 0 };

	csv_add_text(buffer, series->name);
	buffer_add_char(buffer, ',');
	selector_add_labels(&labels, series);
	csv_add_composed(buffer, &labels);
}

void csv_open_wide_row(struct buffer *buffer, const perfdata_snapshot *snapshot)
{
	csv_add_origin(buffer, snapshot);
	buffer_add_char(buffer, ',');
	buffer_add_string(buffer, perfdata_state_name(perfdata_snapshot_region(snapshot)->state));
}

void csv_add_ending(struct buffer *buffer, const perfdata_snapshot *snapshot)
{
	perfdata_state state = perfdata_snapshot_region(snapshot)->state;

	if (state == PERFDATA_LIVE)
		return;
	csv_add_origin(buffer, snapshot);
	buffer_printf(buffer, ",perfdata.region,,state,%s\n", perfdata_state_name(state));
}
