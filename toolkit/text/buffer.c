/* buffer.c - text that grows in memory. */
#include "toolkit/text/buffer.h"

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>

#define FIRST_CAPACITY 256

void buffer_release(struct buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct buffer){ 0 };
}

void buffer_clear(struct buffer *buffer)
{
	buffer->length = 0;
	buffer->error = 0;
}

void buffer_fail(struct buffer *buffer, int error)
{
	if (!buffer->error)
		buffer->error = error;
	/* With no room left, the inline additions need not test the error. */
	buffer->capacity = buffer->length;
}

char *buffer_grow(struct buffer *buffer, size_t size)
{
	if (size > SIZE_MAX / 4 - buffer->length)
		buffer_fail(buffer, -ENOMEM);
	if (buffer->error)
		return NULL;

	size_t capacity = buffer->capacity ? buffer->capacity : FIRST_CAPACITY;

	while (capacity <= buffer->length + size)
		capacity *= 2;

	char *data = realloc(buffer->data, capacity);

	if (!data) {
		buffer_fail(buffer, -ENOMEM);
		return NULL;
	}
	buffer->data = data;
	buffer->capacity = capacity;
	return data + buffer->length;
}

const char *buffer_string(struct buffer *buffer)
{
	char *end = buffer_room(buffer, 0);

	if (!end)
		return "";
	*end = '\0';
	return buffer->data;
}

int buffer_flush(struct buffer *buffer, FILE *file)
{
	int error = buffer->error;

	if (!error && buffer->length && fwrite(buffer->data, buffer->length, 1, file) != 1)
		error = -errno;
	if (!error && fflush(file))
		error = -errno;
	buffer_clear(buffer);
	return error;
}

void buffer_add_buffer(struct buffer *buffer, const struct buffer *other)
{
	if (other->error)
		buffer_fail(buffer, other->error);
	else if (other->length)
		buffer_add(buffer, other->data, other->length);
}

void buffer_escape(struct buffer *buffer, size_t start, const char *special, char escape)
{
	const char *text = buffer_string(buffer);
	size_t count = 0;

	if (buffer->error)
		return;
	for (text = strpbrk(text + start, special); text; text = strpbrk(text + 1, special))
		count++;

	char *from = buffer_room(buffer, count);

	if (!from)
		return;
	buffer->length += count;
	for (char *to = from + count; to > from;) {
		*--to = *--from;
		if (strchr(special, *to))
			*--to = escape;
	}
}

void buffer_add_repeated(struct buffer *buffer, char character, size_t count)
{
	char *room = buffer_room(buffer, count);

	if (!room)
		return;
	memset(room, character, count);
	buffer->length += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	/* The C locale is built in: asking for it allocates nothing and cannot fail. */
	locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	locale_t before = uselocale(plain);
	va_list arguments;
	char *text;

	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);
	va_end(arguments);
	uselocale(before);
	freelocale(plain);
	if (length < 0) {
		buffer_fail(buffer, -ENOMEM);
		return;
	}
	buffer_add(buffer, text, (size_t)length);
	free(text);
}
