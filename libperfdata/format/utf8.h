/* utf8.h - where the characters of UTF-8 text begin and end. */
#ifndef FORMAT_UTF8_H
#define FORMAT_UTF8_H

#include <stdbool.h>
#include <stddef.h>

#define UTF8_LONGEST 4

static inline bool utf8_continues(char byte)
{
	return ((unsigned char)byte & 0xC0U) == 0x80U;
}

/* The length of the well-formed character at @text, of which @left > 0 bytes exist; else 0. */
static inline size_t utf8_character_length(const char *text, size_t left)
{
	unsigned char first = (unsigned char)text[0];

	if (first < 0x80)
		return 1;
	if (first < 0xC2 || first > 0xF4)
		return 0;

	size_t length = 2U + (first >= 0xE0) + (first >= 0xF0);

	if (length > left)
		return 0;
	for (size_t at = 1; at < length; at++)
		if (!utf8_continues(text[at]))
			return 0;

	unsigned char second = (unsigned char)text[1];
	bool overlong = (first == 0xE0 && second < 0xA0) || (first == 0xF0 && second < 0x90);
	bool surrogate = first == 0xED && second >= 0xA0;
	bool too_high = first == 0xF4 && second >= 0x90;

	return overlong || surrogate || too_high ? 0 : length;
}

/* How much of @text, which has @length bytes, fits in @room without splitting a character. */
static inline size_t utf8_fit(const char *text, size_t length, size_t room)
{
	if (length <= room)
		return length;

	size_t end = room;

	while (end > 0 && room - end < UTF8_LONGEST - 1 && utf8_continues(text[end]))
		end--;
	return end;
}

#endif
