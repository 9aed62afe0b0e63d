/* header.c - the top of the live view: whose figures these are, and what they cover. */
#include <math.h>

#include "perfstat/live/view.h"
#include "toolkit/text/human.h"
#include "toolkit/text/quantity.h"
#include "toolkit/text/timestamp.h"

#define GAP 2

/* A fact that does not fit is left out, since half a number misleads. */
static void put_fact(struct pen *pen, const char *label, const char *value)
{
	pen->column += GAP;
	if ((int)(strlen(label) + 1 + strlen(value)) > pen_room(pen))
		return;
	pen_printf(pen, STYLE_FAINT, "%s ", label);
	pen_put(pen, STYLE_PLAIN, value);
}

static void put_state(struct pen *pen, const struct monitor *monitor)
{
	perfdata_state state = perfdata_snapshot_region(monitor->snapshot)->state;

	pen->column += GAP;
	if (monitor->status > STATUS_OK)
		pen_put(pen, STYLE_ALARM, "unreadable");
	else if (state != PERFDATA_LIVE)
		pen_put(pen, STYLE_ALARM, perfdata_state_name(state));
	else if (monitor->replay)
		pen_put(pen, STYLE_NOTE, "replay");
	else if (monitor->paused)
		pen_put(pen, STYLE_NOTE, "paused");
	else
		pen_put(pen, STYLE_GOOD, perfdata_state_name(state));
}

static void put_process(struct pen *pen, const struct process *process)
{
	put_fact(pen, "cpu", human_percent(process->cpu_share).text);
	put_fact(pen, "rss", human_bytes((double)process->resident_bytes).text);
	put_fact(pen, "threads", human_count((double)process->threads).text);
}

static void draw_identity(const struct monitor *monitor, struct pen pen)
{
	const perfdata_region *region = perfdata_snapshot_region(monitor->snapshot);
	int64_t time_ns = perfdata_snapshot_time_ns(monitor->snapshot);
	struct timestamp_text time =
		monitor->replay ? timestamp_local(time_ns) : timestamp_clock(time_ns);
	struct pen name = pen;
	char pid[16];

	name.end /= 3;
	pen_put(&name, STYLE_STRONG, region->name);
	if (region->instance)
		pen_printf(&name, STYLE_STRONG, "@%s", region->instance);
	pen.column = name.column;
	put_state(&pen, monitor);
	snprintf(pid, sizeof(pid), "%d", region->pid);
	if (region->flags & PERFDATA_REGION_MERGED)
		put_fact(&pen, "sum of", human_count((double)monitor->part_count).text);
	else
		put_fact(&pen, "pid", pid);
	put_fact(&pen, region_uptime_label(region),
		 human_duration((double)perfdata_snapshot_uptime_ns(monitor->snapshot)).text);
	if (monitor->process.known && monitor_is_running(monitor))
		put_process(&pen, &monitor->process);
	if (pen_room(&pen) > (int)strlen(time.text))
		pen_cell(&pen, STYLE_PLAIN, time.text, pen_room(&pen), ALIGN_RIGHT);
}

static void put_note(struct pen *pen, const char *note)
{
	pen_put(pen, STYLE_NOTE, note);
	pen->column += GAP;
}

static void put_ending(struct pen *pen, const struct monitor *monitor)
{
	bool died = perfdata_snapshot_region(monitor->snapshot)->state == PERFDATA_DEAD;

	pen_printf(pen, STYLE_ALARM, " %s: no longer running; last values%s ",
		   died ? "DEAD" : "EXITED", monitor->awaits_restart ? ", until it restarts" : "");
	pen->column += GAP;
}

static void put_restart(struct pen *pen, const struct restart *restart)
{
	pen_printf(pen, STYLE_NOTE, "restarted %s", timestamp_clock(restart->time_ns).text);
	if (restart->state != PERFDATA_LIVE)
		pen_printf(pen, STYLE_NOTE, " (pid %d %s)", restart->pid,
			   restart->state == PERFDATA_DEAD ? "died" : "exited");
	pen->column += GAP;
}

static void put_events(struct pen *pen, const struct monitor *monitor)
{
	if (!monitor_is_running(monitor))
		put_ending(pen, monitor);
	if (monitor->paused)
		put_note(pen, "PAUSED");
	if (monitor->replay && monitor->status == STATUS_DONE)
		put_note(pen, "end of file");
	if (monitor->process.known && monitor->process.stopped)
		put_note(pen, "process stopped");
	if (perfdata_snapshot_region(monitor->snapshot)->flags & PERFDATA_REGION_TIMING_OFF)
		put_note(pen, "timing off");
}

static void put_arrangement(struct pen *pen, const struct arrangement *arrangement)
{
	if (arrangement->filter) {
		pen_put(pen, STYLE_NOTE, "/");
		put_note(pen, arrangement->filter);
	}
	if (arrangement->hide_zeros)
		put_note(pen, "zeros hidden");
	if (arrangement->hide_idle)
		put_note(pen, "idle hidden");
}

/* The measured time is never quite the interval, and need not flicker for that. */
static bool covers_one_interval(const struct monitor *monitor)
{
	double elapsed_ns = monitor->delta ? (double)perfdata_delta_elapsed_ns(monitor->delta) : 0;

	return !monitor->replay && !monitor->baseline &&
	       fabs(elapsed_ns / (double)monitor->interval_ns - 1) < 0.05;
}

static void put_scope(struct pen *pen, const struct monitor *monitor)
{
	bool usual = covers_one_interval(monitor);
	struct buffer interval = { 0 };

	duration_add(&interval, monitor->interval_ns);
	if (monitor->baseline)
		pen_printf(pen, STYLE_NOTE, "since baseline %s",
			   timestamp_clock(perfdata_snapshot_time_ns(monitor->baseline)).text);
	else if (monitor->delta)
		pen_printf(pen, STYLE_FAINT, "over the last %s",
			   usual ? buffer_string(&interval)
				 : human_duration((double)perfdata_delta_elapsed_ns(monitor->delta))
					   .text);
	else
		pen_put(pen, STYLE_FAINT, "over the whole run");
	if (!usual && monitor->status == STATUS_OK && monitor_is_running(monitor))
		pen_printf(pen, STYLE_FAINT, ", every %s", buffer_string(&interval));
	buffer_release(&interval);
	pen->column += GAP;
}

static void put_count(struct pen *pen, size_t shown, size_t all)
{
	char text[64];

	if (shown == all)
		snprintf(text, sizeof(text), "%zu series", all);
	else
		snprintf(text, sizeof(text), "%zu of %zu series", shown, all);
	if ((int)strlen(text) <= pen_room(pen))
		pen_cell(pen, STYLE_FAINT, text, pen_room(pen), ALIGN_RIGHT);
}

/* In full, however long the path in it. Returns the line after it. */
static int draw_failure(const char *message, struct area area, int line)
{
	while (*message && line < area.height) {
		struct pen pen = pen_within(area, line++);

		message = pen_put_start(&pen, STYLE_ALARM, message);
	}
	return line;
}

int header_draw(const struct view *view, struct area area)
{
	struct monitor *monitor = view->monitor;
	struct pen pen = pen_within(area, 1);

	draw_identity(monitor, pen_within(area, 0));
	if (monitor->status > STATUS_OK)
		return draw_failure(buffer_string(&monitor->message), area, 1);
	put_events(&pen, monitor);
	put_arrangement(&pen, &view->arrangement);
	if (monitor->restart.time_ns && monitor_is_running(monitor))
		put_restart(&pen, &monitor->restart);
	put_scope(&pen, monitor);
	put_count(&pen, view->rows.series_count, perfdata_snapshot_count(monitor->snapshot));
	return 2;
}
