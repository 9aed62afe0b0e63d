/* timestamp.c - moments in time, as text. */
#include "toolkit/text/timestamp.h"

#include <errno.h>
#include <time.h>

#include "common/characters.h"
#include "common/clock.h"
#include "toolkit/text/quantity.h"

#define SECOND ((int64_t)NS_PER_SECOND)

/* A time as it was written. */
struct written {
	struct tm parts;
	int64_t fraction_ns;
	int offset_seconds;
	bool has_zone;
};

int64_t timestamp_now(void)
{
	return (int64_t)nanoseconds_on(CLOCK_REALTIME);
}

static time_t whole_seconds(int64_t time)
{
	return time / SECOND - (time % SECOND < 0);
}

static bool take(const char **at, const char *any_of)
{
	bool found = **at && strchr(any_of, **at);

	*at += found;
	return found;
}

static bool take_number(const char **at, int digits, int most, int *number)
{
	for (*number = 0; digits; digits--) {
		if (!take(at, DIGITS))
			return false;
		*number = *number * 10 + ((*at)[-1] - '0');
	}
	return *number <= most;
}

static bool take_date(const char **at, struct tm *parts)
{
	if (!take_number(at, 4, 9999, &parts->tm_year) || !take(at, "-") ||
	    !take_number(at, 2, 12, &parts->tm_mon) || !take(at, "-") ||
	    !take_number(at, 2, 31, &parts->tm_mday))
		return false;
	parts->tm_year -= 1900;
	parts->tm_mon--;

	/* timegm() moves a day that does not exist into another month. */
	struct tm normal = *parts;

	timegm(&normal);
	return normal.tm_mon == parts->tm_mon;
}

static bool take_clock(const char **at, struct written *time)
{
	int hour_digits = (*at)[0] && (*at)[1] == ':' ? 1 : 2;

	if (!take_number(at, hour_digits, 23, &time->parts.tm_hour) || !take(at, ":") ||
	    !take_number(at, 2, 59, &time->parts.tm_min))
		return false;
	if (!take(at, ":"))
		return true;
	if (!take_number(at, 2, 60, &time->parts.tm_sec))
		return false;
	if (!take(at, "."))
		return true;

	const char *fraction = *at;

	for (int64_t place = SECOND / 10; take(at, DIGITS); place /= 10)
		time->fraction_ns += place * ((*at)[-1] - '0');
	return *at > fraction;
}

static bool take_zone(const char **at, struct written *time)
{
	int sign = **at == '-' ? -1 : 1;
	int hours;
	int minutes;

	time->has_zone = **at;
	if (!time->has_zone || take(at, "Zz"))
		return true;
	if (!take(at, "+-") || !take_number(at, 2, 23, &hours))
		return false;
	take(at, ":");
	if (!take_number(at, 2, 59, &minutes))
		return false;
	time->offset_seconds = sign * (hours * 60 + minutes) * 60;
	return true;
}

static bool read_dated(const char *at, struct written *time)
{
	*time = (struct written){ 0 };
	if (!take_date(&at, &time->parts))
		return false;
	return !*at || (take(&at, "Tt ") && take_clock(&at, time) && take_zone(&at, time) && !*at);
}

static int resolve(struct written written, int64_t *time)
{
	written.parts.tm_isdst = -1;

	time_t seconds = written.has_zone ? timegm(&written.parts) - written.offset_seconds
					  : mktime(&written.parts);
	__int128 ns = (__int128)seconds * SECOND + written.fraction_ns;

	if (ns < INT64_MIN || ns > INT64_MAX)
		return -ERANGE;
	*time = (int64_t)ns;
	return 0;
}

static int parse_time_of_day(const char *text, int64_t now, int64_t *time)
{
	struct written written = { 0 };
	time_t seconds = whole_seconds(now);

	localtime_r(&seconds, &written.parts);
	written.parts.tm_sec = 0;
	if (!take_clock(&text, &written) || *text)
		return -EINVAL;

	int error = resolve(written, time);

	if (error || *time <= now)
		return error;
	written.parts.tm_mday--;
	return resolve(written, time);
}

static int parse_ago(const char *text, int64_t now, int64_t *time)
{
	uint64_t ago;
	int error = duration_parse(text, &ago);

	if (error)
		return error;
	return __builtin_sub_overflow(now, (int64_t)ago, time) ? -ERANGE : 0;
}

int timestamp_parse(const char *text, int64_t now, int64_t *time)
{
	struct written written;

	if (!strcmp(text, "now")) {
		*time = now;
		return 0;
	}
	if (text[0] == '-')
		return parse_ago(text + 1, now, time);
	if (read_dated(text, &written))
		return resolve(written, time);
	return parse_time_of_day(text, now, time);
}

int timestamp_parse_absolute(const char *text, int64_t *time)
{
	struct written written;

	if (!read_dated(text, &written) || !written.has_zone)
		return -EINVAL;
	return resolve(written, time);
}

void timestamp_add(struct buffer *buffer, int64_t time)
{
	time_t seconds = whole_seconds(time);
	int64_t fraction_ns = (time % SECOND + SECOND) % SECOND;
	struct tm parts;

	gmtime_r(&seconds, &parts);
	buffer_printf(buffer, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", parts.tm_year + 1900,
		      parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
		      (int)(fraction_ns / (int64_t)NS_PER_MILLISECOND));
}

static struct timestamp_text format_local(int64_t time, bool with_date)
{
	time_t seconds = whole_seconds(time);
	struct timestamp_text result = { "" };
	struct tm parts;

	localtime_r(&seconds, &parts);
	if (!strftime(result.text, sizeof(result.text), with_date ? "%F %T" : "%T", &parts))
		result.text[0] = '\0';
	return result;
}

struct timestamp_text timestamp_local(int64_t time)
{
	return format_local(time, true);
}

struct timestamp_text timestamp_clock(int64_t time)
{
	return format_local(time, false);
}
