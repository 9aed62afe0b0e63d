/* quantity.c - numbers with units, as people type them. */
#include "toolkit/text/quantity.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "common/array.h"
#include "common/clock.h"

#define EXPONENT_LIMIT 9999 /* far past any double */

/* A suffix multiplies by `factor` and by 10^`exponent`. Durations are listed largest first. */
static const struct suffix {
	const char *name;
	uint64_t factor;
	perfdata_unit unit;
	int exponent;
} suffixes[] = {
	{ "d", NS_PER_DAY, PERFDATA_NANOSECONDS, 0 },
	{ "h", NS_PER_HOUR, PERFDATA_NANOSECONDS, 0 },
	{ "m", NS_PER_MINUTE, PERFDATA_NANOSECONDS, 0 },
	{ "s", NS_PER_SECOND, PERFDATA_NANOSECONDS, 0 },
	{ "ms", NS_PER_MILLISECOND, PERFDATA_NANOSECONDS, 0 },
	{ "us", 1000, PERFDATA_NANOSECONDS, 0 },
	{ "ns", 1, PERFDATA_NANOSECONDS, 0 },
	{ "\u00b5s", 1000, PERFDATA_NANOSECONDS, 0 },
	{ "B", 1, PERFDATA_BYTES, 0 },
	{ "kB", 1, PERFDATA_BYTES, 3 },
	{ "KB", 1, PERFDATA_BYTES, 3 },
	{ "MB", 1, PERFDATA_BYTES, 6 },
	{ "GB", 1, PERFDATA_BYTES, 9 },
	{ "TB", 1, PERFDATA_BYTES, 12 },
	{ "KiB", UINT64_C(1) << 10, PERFDATA_BYTES, 0 },
	{ "MiB", UINT64_C(1) << 20, PERFDATA_BYTES, 0 },
	{ "GiB", UINT64_C(1) << 30, PERFDATA_BYTES, 0 },
	{ "TiB", UINT64_C(1) << 40, PERFDATA_BYTES, 0 },
	{ "%", 1, PERFDATA_RATIO, -2 },
	{ "", 1, PERFDATA_NONE, 0 },
};

/* mantissa * 10^exponent */
struct decimal {
	unsigned __int128 mantissa;
	int exponent;
};

static bool is_digit(char character)
{
	return character >= '0' && character <= '9';
}

/* Keeps 24 digits, which leaves room for any suffix's factor. */
static const char *scan_digits(const char *at, struct decimal *number, bool is_fraction)
{
	for (; is_digit(*at); at++) {
		bool fits = number->mantissa < (unsigned __int128)1 << 76;

		if (fits)
			number->mantissa = number->mantissa * 10 + (unsigned)(*at - '0');
		number->exponent += !fits - is_fraction;
	}
	return at;
}

static const char *scan_exponent(const char *at, struct decimal *number)
{
	if (*at != 'e' && *at != 'E')
		return at;

	const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
	int exponent = 0;

	if (!is_digit(*digits))
		return at;
	for (; is_digit(*digits); digits++)
		if (exponent < EXPONENT_LIMIT)
			exponent = exponent * 10 + (*digits - '0');
	number->exponent += at[1] == '-' ? -exponent : exponent;
	return digits;
}

static const struct suffix *scan_suffix(const char **at)
{
	size_t length = strspn(*at, "%_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\u00b5");

	for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
		if (strlen(suffixes[i].name) == length && !memcmp(suffixes[i].name, *at, length)) {
			*at += length;
			return &suffixes[i];
		}
	}
	return NULL;
}

static bool decimal_to_whole(struct decimal number, uint64_t *whole)
{
	for (; number.exponent < 0 && number.mantissa % 10 == 0; number.exponent++)
		number.mantissa /= 10;
	for (; number.exponent > 0 && number.mantissa <= UINT64_MAX; number.exponent--)
		number.mantissa *= 10;
	*whole = (uint64_t)number.mantissa;
	return number.exponent == 0 && number.mantissa <= UINT64_MAX;
}

/* Rounds once, so 0.7% is the same double as 0.007. With no decimal point, no locale applies. */
static double decimal_to_real(struct decimal number)
{
	struct buffer text = { 0 };

	buffer_add_wide(&text, number.mantissa);
	buffer_printf(&text, "e%d", number.exponent);

	const char *digits = buffer_string(&text);
	double real = text.error ? NAN : strtod(digits, NULL);

	buffer_release(&text);
	return real;
}

int quantity_scan(const char **text, struct quantity *quantity)
{
	struct decimal number = { 0 };
	const char *at = *text;

	if (!is_digit(at[at[0] == '.']))
		return -EINVAL;
	at = scan_digits(at, &number, false);
	if (at[0] == '.' && is_digit(at[1]))
		at = scan_digits(at + 1, &number, true);
	*text = scan_exponent(at, &number);

	const struct suffix *suffix = scan_suffix(text);

	if (!suffix)
		return -ENOENT;
	number.mantissa *= suffix->factor;
	number.exponent += suffix->exponent;
	quantity->unit = suffix->unit;
	quantity->is_whole = decimal_to_whole(number, &quantity->whole);
	quantity->real = decimal_to_real(number);
	return isfinite(quantity->real) ? 0 : -ERANGE;
}

/* Adds the next quantity, rounded to a whole number, to *@total. */
static int accumulate(const char **text, perfdata_unit *unit, uint64_t *total)
{
	struct quantity part;
	int error = quantity_scan(text, &part);

	if (error)
		return error == -ERANGE ? error : -EINVAL;
	if (!part.is_whole && part.real >= 0x1p63)
		return -ERANGE;

	uint64_t whole = part.is_whole ? part.whole : (uint64_t)(part.real + 0.5);

	if (whole > INT64_MAX - *total)
		return -ERANGE;
	*total += whole;
	*unit = part.unit;
	return 0;
}

int duration_parse(const char *text, uint64_t *ns)
{
	uint64_t total = 0;
	perfdata_unit unit;

	if (!strcmp(text, "0"))
		text = "0s";
	do {
		int error = accumulate(&text, &unit, &total);

		if (error)
			return error;
		if (unit != PERFDATA_NANOSECONDS)
			return -EINVAL;
	} while (*text);
	*ns = total;
	return 0;
}

void duration_add(struct buffer *buffer, uint64_t ns)
{
	const struct suffix *suffix = suffixes;

	if (!ns) {
		buffer_add_string(buffer, "0s");
		return;
	}
	while (ns % suffix->factor)
		suffix++;
	buffer_add_unsigned(buffer, ns / suffix->factor);
	buffer_add_string(buffer, suffix->name);
}

int size_parse(const char *text, uint64_t *bytes)
{
	uint64_t total = 0;
	perfdata_unit unit;
	int error = accumulate(&text, &unit, &total);

	if (error)
		return error;
	if (*text || (unit != PERFDATA_BYTES && unit != PERFDATA_NONE))
		return -EINVAL;
	*bytes = total;
	return 0;
}
