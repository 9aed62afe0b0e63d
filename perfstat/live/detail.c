/* detail.c - the pane that tells all about the selected series. */
#include <sys/param.h>

#include "common/array.h"
#include "common/model.h"
#include "perfstat/live/chart.h"
#include "perfstat/live/histogram.h"
#include "perfstat/live/view.h"
#include "toolkit/text/human.h"

/* In columns, but for the height. */
enum {
	LABEL_WIDTH = 8,
	FIGURE_WIDTH = 8,
	WINDOW_FIGURE_WIDTH = 10,
	WINDOWS_WIDTH = LABEL_WIDTH + 2 * WINDOW_FIGURE_WIDTH + FIGURE_WIDTH,
	NARROWEST_CHART = 24,
	WIDEST_HISTOGRAM = 120,
	CHART_HEIGHT = 5
};

struct detail {
	const struct monitor *monitor;
	const perfdata_series *series;
	size_t index;
	struct area area; /* what is left of the pane */
	int chart_width;
};

static struct pen next_line(struct detail *detail)
{
	struct pen pen = pen_within(detail->area, 0);

	detail->area.top++;
	detail->area.height--;
	return pen;
}

static const struct named_field statistics[] = {
	{ "COUNT", { .id = FIELD_COUNT } },
	{ "MEAN", { .id = FIELD_MEAN } },
	{ "STDDEV", { .id = FIELD_STDDEV } },
	{ "MIN", { .id = FIELD_MIN } },
	{ "P50", { .id = FIELD_PERCENTILE, .percent = 50 } },
	{ "P90", { .id = FIELD_PERCENTILE, .percent = 90 } },
	{ "P99", { .id = FIELD_PERCENTILE, .percent = 99 } },
	{ "P999", { .id = FIELD_PERCENTILE, .percent = 99.9 } },
	{ "MAX", { .id = FIELD_MAX } },
};

/* Without an @observation, the headings. */
static void draw_statistics(struct detail *detail, const char *label,
			    const struct observation *observation)
{
	struct pen pen = next_line(detail);

	pen_cell(&pen, STYLE_FAINT, label, LABEL_WIDTH, ALIGN_LEFT);
	for (size_t i = 0; i < COUNT_OF(statistics); i++) {
		if (pen_room(&pen) < FIGURE_WIDTH)
			return;
		if (observation)
			pen_figure(&pen, STYLE_PLAIN,
				   field_read(statistics[i].field, observation, detail->index),
				   FIGURE_WIDTH);
		else
			pen_cell(&pen, STYLE_STRONG, statistics[i].name, FIGURE_WIDTH, ALIGN_RIGHT);
	}
}

/* To the right of the chart, or in its place on a narrow screen. */
static void draw_windows(const struct detail *detail)
{
	const struct windows *windows = detail->monitor->windows;
	size_t position = windows_find(windows, detail->series);
	int left = detail->chart_width ? detail->chart_width + 2 : 0;
	struct pen pen = pen_within(detail->area, 1);

	pen.column = left;
	pen_printf(&pen, STYLE_STRONG, "%-*s%*s%*s%*s", LABEL_WIDTH, "WINDOW", WINDOW_FIGURE_WIDTH,
		   "AVERAGE", WINDOW_FIGURE_WIDTH, "MAXIMUM", FIGURE_WIDTH, "COVERS");
	for (enum window window = 0; window < WINDOW_COUNT; window++) {
		struct window_summary summary = windows_summary(windows, position, window);

		pen = pen_within(detail->area, 2 + (int)window);
		pen.column = left;
		pen_cell(&pen, STYLE_FAINT, window_name(window), LABEL_WIDTH, ALIGN_LEFT);
		pen_figure(&pen, STYLE_PLAIN, summary.average, WINDOW_FIGURE_WIDTH);
		pen_figure(&pen, STYLE_PLAIN, summary.maximum, WINDOW_FIGURE_WIDTH);
		pen_figure(&pen, STYLE_PLAIN,
			   figure_integer(summary.covered_ns, PERFDATA_NANOSECONDS), FIGURE_WIDTH);
	}
}

/* Below a line for its caption. Returns a pen for its axis. */
static struct pen draw_chart(const struct detail *detail, const struct chart *chart)
{
	for (int line = 0; line < chart->height; line++) {
		struct pen pen = pen_within(detail->area, 1 + line);

		chart_draw_line(chart, &pen, line);
	}
	return pen_within(detail->area, 1 + chart->height);
}

static void draw_histogram(const struct detail *detail, const perfdata_distribution *distribution)
{
	perfdata_unit unit = detail->series->unit;
	double heights[WIDEST_HISTOGRAM];
	struct histogram histogram = histogram_of(distribution, heights, detail->chart_width);
	struct chart chart = chart_of(heights, histogram.width, CHART_HEIGHT);
	struct pen axis = draw_chart(detail, &chart);
	int step = roundup(HUMAN_WIDTH + 2, histogram.columns_per_bar);

	for (; axis.column + 2 * HUMAN_WIDTH <= histogram.width || !axis.column;
	     axis.column += step) {
		struct pen mark = axis;

		pen_put(&mark, STYLE_FAINT,
			human_value(unit, (double)histogram_value_at(&histogram, axis.column))
				.text);
	}
	axis.column = histogram.width - HUMAN_WIDTH;
	pen_cell(&axis, STYLE_FAINT, human_value(unit, (double)histogram_end(&histogram)).text,
		 HUMAN_WIDTH, ALIGN_RIGHT);
}

static void draw_distribution(struct detail *detail)
{
	const struct monitor *monitor = detail->monitor;
	const struct observation scope = monitor_scope(monitor);
	perfdata_value value = perfdata_snapshot_value(monitor->snapshot, detail->index);

	draw_statistics(detail, "", NULL);
	if (scope.delta)
		draw_statistics(detail, monitor->baseline ? "baseline" : "interval", &scope);
	draw_statistics(detail, "run", &(struct observation){ .snapshot = monitor->snapshot });
	draw_windows(detail);
	if (!detail->chart_width)
		return;

	bool since_baseline =
		monitor->baseline &&
		perfdata_delta_change(scope.delta, detail->index)->continuity != PERFDATA_RESTARTED;
	struct pen caption = pen_within(detail->area, 0);

	if (since_baseline)
		value = perfdata_delta_change(scope.delta, detail->index)->difference;
	pen_printf(&caption, STYLE_FAINT, "%s %s",
		   value.distribution->count ? "histogram" : "no samples",
		   since_baseline ? "since the baseline" : "over the whole run");
	if (value.distribution->count)
		draw_histogram(detail, value.distribution);
}

static void draw_trend(const struct detail *detail)
{
	bool is_rate = detail->series->kind == PERFDATA_COUNTER;
	struct human (*human)(perfdata_unit, double) = is_rate ? human_rate : human_value;
	double points[HISTORY_LENGTH];
	int count = MIN(detail->chart_width, HISTORY_LENGTH);
	struct pen caption = pen_within(detail->area, 0);

	history_trend(&detail->monitor->history, &detail->index, 1, points, count);

	struct chart chart = chart_of(points, count, CHART_HEIGHT + 2);
	struct pen axis = draw_chart(detail, &chart);

	pen_printf(&caption, STYLE_FAINT, "%s, from %s to %s", is_rate ? "rate" : "value",
		   human(detail->series->unit, chart.low).text,
		   human(detail->series->unit, chart.high).text);
	pen_printf(&axis, STYLE_FAINT, "%d readings ago", count - 1);
	pen_cell(&axis, STYLE_FAINT, "latest", count - axis.column, ALIGN_RIGHT);
}

static void draw_number(struct detail *detail)
{
	perfdata_value value = perfdata_snapshot_value(detail->monitor->snapshot, detail->index);
	struct pen pen = next_line(detail);
	struct buffer exact = { 0 };

	figure_add_exact(&exact, field_of_value((struct field){ 0 }, detail->series, value));
	pen_put(&pen, STYLE_STRONG, buffer_string(&exact));
	buffer_release(&exact);
	if (detail->series->unit != PERFDATA_NONE)
		pen_printf(&pen, STYLE_FAINT, " %s", perfdata_unit_name(detail->series->unit));
	if (detail->series->flags & PERFDATA_SERIES_CONSTANT)
		return;
	draw_windows(detail);
	if (detail->chart_width)
		draw_trend(detail);
}

static void draw_text(struct detail *detail)
{
	const char *text = perfdata_snapshot_value(detail->monitor->snapshot, detail->index).text;

	while (text && *text && detail->area.height > 0) {
		struct pen pen = next_line(detail);

		text = pen_put_start(&pen, STYLE_PLAIN, text);
	}
}

void detail_draw(const struct view *view, struct area area)
{
	const struct row *row = view_selected(view);
	struct detail detail = { .monitor = view->monitor, .area = area };
	struct pen pen = next_line(&detail);
	int chart_width = MIN(pen.end - WINDOWS_WIDTH - 2, WIDEST_HISTOGRAM);

	if (!row || row->series.count > 1) {
		pen_rule(pen, row ? "unfold with Right for the detail" : "nothing is selected", "");
		return;
	}
	detail.index = row->series.indexes[0];
	detail.series = perfdata_snapshot_series(view->monitor->snapshot, detail.index);
	detail.chart_width = chart_width >= NARROWEST_CHART ? chart_width : 0;
	pen_rule(pen, row_name(row, view->monitor), perfdata_kind_name(detail.series->kind));
	if (kind_is_distribution(detail.series->kind))
		draw_distribution(&detail);
	else if (detail.series->kind == PERFDATA_TEXT)
		draw_text(&detail);
	else
		draw_number(&detail);
}
