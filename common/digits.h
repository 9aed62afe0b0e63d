/* digits.h - text that is a bare whole number. */
#ifndef COMMON_DIGITS_H
#define COMMON_DIGITS_H

#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"

/* One or more, and nothing else: strtoull() alone would also take spaces and a sign. */
static inline bool is_digits(const char *text)
{
	return *text && !text[strspn(text, DIGITS)];
}

#endif
