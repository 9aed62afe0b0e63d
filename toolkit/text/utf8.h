/* utf8.h - the characters of UTF-8 text. */
#ifndef TOOLKIT_TEXT_UTF8_H
#define TOOLKIT_TEXT_UTF8_H

#include "toolkit/text/buffer.h"

/* The length of the character that starts the terminated @text, or 0 if it is not valid. */
size_t utf8_decode(const char *text, uint32_t *character);

void utf8_add(struct buffer *buffer, uint32_t character);

/* Whether a terminal would act on @character instead of showing it. */
bool utf8_is_control(uint32_t character);

#endif
