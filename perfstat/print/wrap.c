/* wrap.c - long names and texts over several lines, so that none has to be cut. */
#include "perfstat/print/wrap.h"

#include "common/utf8.h"
#include "toolkit/text/terminal.h"

#define BREAK_AFTER " .,:{/_"

struct character {
	char bytes[5];
	size_t length;
};

static struct character character_at(const char *text)
{
	struct character result = { 0 };
	uint32_t code;

	result.length = utf8_decode(text, &code);
	if (!result.length)
		result.length = 1;
	memcpy(result.bytes, text, result.length);
	return result;
}

/* At least one character, so that wrapping always ends. */
static size_t line_length(const char *text, size_t width)
{
	size_t length = 0;
	size_t used = 0;
	size_t to_break = 0;

	while (text[length]) {
		struct character next = character_at(text + length);

		used += terminal_width(next.bytes);
		if (used > width && length)
			return to_break ? to_break : length;
		length += next.length;
		if (used > width / 3 && strchr(BREAK_AFTER, next.bytes[0]))
			to_break = length;
	}
	return length;
}

size_t wrap_add_line(struct buffer *buffer, const char **text, size_t width)
{
	const char *end = *text + line_length(*text, width);
	size_t used = 0;

	while (*text < end) {
		struct character next = character_at(*text);

		terminal_add(buffer, next.bytes);
		used += terminal_width(next.bytes);
		*text += next.length;
	}
	return used;
}

size_t wrap_add(struct buffer *buffer, const char *text, size_t start, size_t indent, size_t width)
{
	size_t end = start + terminal_width(text);

	if (end <= width) {
		terminal_add(buffer, text);
		return end;
	}
	end = start + wrap_add_line(buffer, &text, width > start ? width - start : 0);
	while (*text) {
		wrap_end_line(buffer);
		buffer_add_repeated(buffer, ' ', indent);
		end = indent + wrap_add_line(buffer, &text, width - indent);
	}
	return end;
}

void wrap_end_line(struct buffer *buffer)
{
	while (buffer->length && buffer->data[buffer->length - 1] == ' ')
		buffer->length--;
	buffer_add_char(buffer, '\n');
}
