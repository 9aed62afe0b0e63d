/* memory.c - allocations for perfd's own bookkeeping, which it cannot run without. */
#include "perfd/base/memory.h"

#include <stdarg.h>
#include <stdio.h>

void *needed(void *memory)
{
	if (memory)
		return memory;
	fputs("perfd: out of memory\n", stderr);
	_Exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
	return needed(calloc(count ? count : 1, size));
}

char *format_text(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);

	va_end(arguments);
	return needed(length < 0 ? NULL : text);
}
