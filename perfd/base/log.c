/* log.c - perfd's messages, one line each on standard error. */
#include "perfd/base/log.h"

#include "toolkit/text/terminal.h"

#include <stdarg.h>

enum {
	LONGEST_LINE = 2048
};

static void write_line(const char *prefix, const char *text)
{
	struct buffer line = { 0 };

	buffer_add_string(&line, prefix);
	terminal_add(&line, text);
	buffer_add_char(&line, '\n');
	buffer_flush(&line, stderr);
	buffer_release(&line);
}

void log_line(const char *format, ...)
{
	char text[LONGEST_LINE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	write_line("perfd: ", text);
}

void log_problem(const perfdata_problem *problem)
{
	write_line("", problem->text);
}

int explain(perfdata_problem *problem, int error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(problem->text, sizeof(problem->text), format, arguments);
	va_end(arguments);
	return -error;
}
