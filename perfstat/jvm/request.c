/* request.c - what a jstat command line asks for. */
#include "perfstat/jvm/request.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/clock.h"

const char *jstat_scan_integer(const char *text, int32_t *value)
{
	const char *digits = text + (*text == '+' || *text == '-');
	char *rest;
	long long number = strtoll(text, &rest, 10);

	if (!isdigit((unsigned char)*digits) || number < INT32_MIN || number > INT32_MAX)
		return NULL;
	*value = (int32_t)number;
	return rest;
}

static bool parse_integer(const char *text, int32_t *value)
{
	const char *rest = jstat_scan_integer(text, value);

	return rest && !*rest;
}

static int parse_view(const char *argument, struct jstat_request *request)
{
	request->view = jstat_view_named(argument);
	if (request->view || strcmp(argument, "-snap") == 0)
		return STATUS_OK;
	return fail(JDK_FAILURE,
		    "'%s' is not a view; begin with -snap or with one that 'jstat -options' lists",
		    argument);
}

static int parse_header_rate(const char *text, struct jstat_request *request)
{
	int32_t rows;

	if (!text)
		return fail(JDK_FAILURE, "-h needs the number of rows between headers, as in -h10");
	if (!parse_integer(text, &rows) || rows < 0)
		return fail(JDK_FAILURE, "-h takes a number of rows, as in -h10, not '%s'", text);
	request->header_every = (uint64_t)rows;
	return STATUS_OK;
}

/* Moves *@next past one option. */
static int parse_option(char ***next, struct jstat_request *request)
{
	const char *option = *(*next)++;

	if (strcmp(option, "-t") == 0)
		request->timestamped = true;
	else if (strcmp(option, "-v") == 0)
		request->verbose = true;
	else if (strncmp(option, "-h", 2) == 0)
		return parse_header_rate(option[2] ? option + 2 : *(*next)++, request);
	else
		return fail(JDK_FAILURE, "unexpected '%s'; a view takes -t, -h, -v, -o and -J",
			    option);
	return STATUS_OK;
}

/* As in the JDK, an interval below zero is none, and a count below one has no end. */
static int parse_interval(const char *text, struct jstat_request *request)
{
	int32_t length = 0;
	const char *unit = jstat_scan_integer(text, &length);
	bool seconds = unit && strcmp(unit, "s") == 0;

	if (!unit || (*unit && !seconds && strcmp(unit, "ms") != 0))
		return fail(JDK_FAILURE, "bad interval '%s'; write it like 250, 250ms or 2s", text);
	request->interval_ns =
		(uint64_t)MAX(length, 0) * (seconds ? NS_PER_SECOND : NS_PER_MILLISECOND);
	request->count = UINT64_MAX;
	return STATUS_OK;
}

static int parse_count(const char *text, struct jstat_request *request)
{
	int32_t count;

	if (!parse_integer(text, &count))
		return fail(JDK_FAILURE, "bad count '%s'; give the number of rows", text);
	request->count = count > 0 ? (uint64_t)count : UINT64_MAX;
	return STATUS_OK;
}

static int parse_operands(char **next, struct jstat_request *request)
{
	int status = STATUS_OK;

	if (!*next)
		return fail(JDK_FAILURE,
			    "jstat needs a PID or a file:///path; 'jps' lists the PIDs");
	request->target = *next++;
	if (*next && !request->view)
		return fail(JDK_FAILURE, "unexpected '%s'; -snap takes no interval", *next);
	if (*next)
		status = parse_interval(*next++, request);
	if (*next && !status)
		status = parse_count(*next++, request);
	if (*next && !status)
		return fail(JDK_FAILURE, "unexpected '%s' after the count", *next);
	return status;
}

int jstat_request_parse(const struct invocation *invocation, struct jstat_request *request)
{
	char **next = invocation->arguments;

	*request = (struct jstat_request){ .count = 1 };

	int status = parse_view(*next++, request);

	while (!status && *next && **next == '-')
		status = parse_option(&next, request);
	return status ? status : parse_operands(next, request);
}
