/* human.c - figures rounded for people to read. */
#include "toolkit/text/human.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/array.h"
#include "common/clock.h"

/* Units that are each `step` times the one before. The list ends with NULL. */
struct scale {
	double step;
	const char *const *names;
};

static const struct scale counts = { 1000, (const char *const[]){ "", "k", "M", "G", "T", "P", "E",
								  NULL } };
static const struct scale sizes = { 1024, (const char *const[]){ "B", "KiB", "MiB", "GiB", "TiB",
								 "PiB", "EiB", NULL } };
static const struct scale frequencies = { 1000, (const char *const[]){ "Hz", "kHz", "MHz", "GHz",
								       "THz", NULL } };
static const struct scale times = { 1000, (const char *const[]){ "ns", "us", "ms", "s", NULL } };

/* Only integers go through printf() here, so no locale applies. */
__attribute__((format(printf, 1, 2))) static struct human compose(const char *format, ...)
{
	struct human result;
	va_list arguments;

	va_start(arguments, format);
	(void)vsnprintf(result.text, sizeof(result.text), format, arguments);
	va_end(arguments);
	return result;
}

static const char *sign_of(double value)
{
	return value < 0 ? "-" : "";
}

static struct human with_decimals(double value, int decimals, const char *unit)
{
	long long scale = llround(pow(10, decimals));
	long long digits = llround(fabs(value) * (double)scale);

	if (!decimals)
		return compose("%s%lld%s", sign_of(value), digits, unit);
	return compose("%s%lld.%0*lld%s", sign_of(value), digits / scale, decimals, digits % scale,
		       unit);
}

/* For what no unit brings near 1: a single digit and a power of ten. */
static struct human with_exponent(double value, const char *unit)
{
	char text[16];

	(void)snprintf(text, sizeof(text), "%.0e", value); /* has no decimal point */
	return compose("%s%s", text, strlen(text) + strlen(unit) <= HUMAN_WIDTH ? unit : "");
}

/* Three significant digits. With @keep_whole, 5 is "5" and not "5.00". */
static struct human rounded(double value, const char *unit, bool keep_whole)
{
	double size = fabs(value);

	if (isnan(value))
		return compose("-");
	if (size >= 99999.5 || (size > 0 && size < 0.001))
		return with_exponent(value, unit);
	if (size >= 99.95 || (keep_whole && value == floor(value)))
		return with_decimals(value, 0, unit);
	return with_decimals(value, size >= 9.995 ? 1 : size >= 0.0995 ? 2 : 3, unit);
}

static struct human scaled(double value, const struct scale *scale)
{
	const char *const *name = scale->names;
	double reduced = value;

	for (; fabs(reduced) >= 999.5; name++) {
		if (!name[1])
			return with_exponent(value, scale->names[0]);
		reduced /= scale->step;
	}
	return rounded(reduced, *name, name == scale->names);
}

struct human human_count(double count)
{
	return fabs(count) < 99999.5 ? rounded(count, "", true) : scaled(count, &counts);
}

struct human human_bytes(double bytes)
{
	return scaled(bytes, &sizes);
}

struct human human_duration(double ns)
{
	static const struct {
		double seconds;	 /* in the smaller unit */
		long long ratio; /* of the larger to the smaller */
		long long limit; /* of the larger */
		char larger;
		char smaller;
	} pairs[] = {
		{ 1, 60, 60, 'm', 's' },
		{ 60, 60, 24, 'h', 'm' },
		{ 3600, 24, 1000, 'd', 'h' },
	};
	double seconds = fabs(ns) / NS_PER_SECOND;

	if (isnan(ns) || seconds < 59.95)
		return scaled(ns, &times);
	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		double smaller = round(seconds / pairs[i].seconds);

		if (smaller < (double)(pairs[i].limit * pairs[i].ratio)) {
			lldiv_t parts = lldiv((long long)smaller, pairs[i].ratio);

			return compose("%s%lld%c%02lld%c", sign_of(ns), parts.quot, pairs[i].larger,
				       parts.rem, pairs[i].smaller);
		}
	}
	return rounded(ns / 86400e9, "d", false);
}

struct human human_percent(double ratio)
{
	return rounded(ratio * 100, "%", true);
}

struct human human_value(perfdata_unit unit, double value)
{
	switch (unit) {
	case PERFDATA_BYTES:
		return human_bytes(value);
	case PERFDATA_NANOSECONDS:
		return human_duration(value);
	case PERFDATA_HERTZ:
		return scaled(value, &frequencies);
	case PERFDATA_RATIO:
		return human_percent(value);
	default:
		return human_count(value);
	}
}

struct human human_rate(perfdata_unit unit, double per_second)
{
	return compose("%s%s", human_value(unit, per_second).text, isnan(per_second) ? "" : "/s");
}
