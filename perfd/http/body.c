/* body.c - the bytes of an answer, which several connections may be sending at once. */
#include "perfd/http/body.h"

#include "common/references.h"
#include "perfd/base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
	GZIP_WINDOW_BITS = 31, /* 15, plus 16 for gzip's header in place of zlib's */
	GZIP_MEMORY_LEVEL = 8,
	GZIP_STEP = 1 << 16
};

static atomic_size_t total_size;

static bool gzip_into(struct buffer *packed, const struct buffer *plain)
{
	z_stream stream = { .next_in = (const Bytef *)plain->data,
			    .avail_in = (uInt)plain->length };
	int result = Z_OK;

	if (plain->length > UINT_MAX ||
	    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
			 Z_DEFAULT_STRATEGY) != Z_OK)
		return false;
	while (result == Z_OK && (stream.next_out = (Bytef *)buffer_room(packed, GZIP_STEP))) {
		stream.avail_out = GZIP_STEP;
		result = deflate(&stream, Z_FINISH);
		packed->length += GZIP_STEP - stream.avail_out;
	}
	deflateEnd(&stream);
	return result == Z_STREAM_END;
}

struct body *body_new(struct buffer *bytes, bool gzip)
{
	struct body *body = allocate(1, sizeof(*body));

	body->references = 1;
	body->is_gzipped = gzip && gzip_into(&body->bytes, bytes);
	if (body->is_gzipped) {
		buffer_release(bytes);
	} else {
		buffer_release(&body->bytes);
		body->bytes = *bytes;
	}
	*bytes = (struct buffer){ 0 };
	total_size += body->bytes.length;
	return body;
}

struct body *body_retain(struct body *body)
{
	references_add(&body->references);
	return body;
}

void body_recycle(struct body *body, struct buffer *bytes)
{
	if (!body || !references_drop(&body->references))
		return;
	total_size -= body->bytes.length;
	*bytes = body->bytes;
	buffer_clear(bytes);
	free(body);
}

void body_release(struct body *body)
{
	struct buffer bytes = { 0 };

	body_recycle(body, &bytes);
	buffer_release(&bytes);
}

size_t bodies_size(void)
{
	return total_size;
}
