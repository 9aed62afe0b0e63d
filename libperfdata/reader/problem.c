/* problem.c - how the reader says why it failed. */
#include "libperfdata/reader/problem.h"

#include <stdarg.h>

int problem_set(perfdata_problem *problem, int error, const char *format, ...)
{
	if (!problem)
		return error;

	va_list arguments;

	va_start(arguments, format);
	vsnprintf(problem->text, sizeof(problem->text), format, arguments);
	va_end(arguments);
	return error;
}
