/* assertions.c - the assertions that cmocka lacks. */
#include "tests/support/assertions.h"

#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* cmocka's own printing cuts a message at 1 KiB, which hides most of a program's output. */
static void explain(const char *prefix, const char *format, va_list arguments)
{
	fputs(prefix, stdout);
	vprintf(format, arguments);
	putchar('\n');
	fflush(stdout);
}

void fail_at(const char *file, int line, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	explain("failed: ", format, arguments);
	va_end(arguments);
	_fail(file, line);
	abort();
}

void skip_because(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	explain("skipped: ", format, arguments);
	va_end(arguments);
	skip();
	abort();
}

void assert_contains_at(const char *file, int line, const char *text, const char *part, bool wanted)
{
	if (!text)
		fail_at(file, line, "there is no text in which to look for '%s'", part);
	if ((strstr(text, part) != NULL) != wanted)
		fail_at(file, line, "'%s' is %s:\n%s", part, wanted ? "not in" : "in", text);
}

void assert_matches_at(const char *file, int line, const char *text, const char *pattern)
{
	regex_t expression;

	if (regcomp(&expression, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0)
		fail_at(file, line, "'%s' is not a regular expression", pattern);
	bool matches = regexec(&expression, text, 0, NULL, 0) == 0;

	regfree(&expression);
	if (!matches)
		fail_at(file, line, "nothing matches '%s' in:\n%s", pattern, text);
}

void assert_near_at(const char *file, int line, double got, double wanted, double tolerance)
{
	if (!(fabs(got - wanted) <= tolerance))
		fail_at(file, line, "%.17g is not within %g of %.17g", got, tolerance, wanted);
}

size_t count_occurrences(const char *text, const char *part)
{
	size_t count = 0;

	for (const char *at = strstr(text, part); at; at = strstr(at + strlen(part), part))
		count++;
	return count;
}
