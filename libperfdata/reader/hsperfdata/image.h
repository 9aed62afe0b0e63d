/* image.h - a private copy of the start of a file that another process is writing. */
#ifndef HSPERFDATA_IMAGE_H
#define HSPERFDATA_IMAGE_H

#include "perfdata_reader.h"

/* How far into a file entries may reach. HotSpot's own files end at 2 MiB. */
#define IMAGE_LIMIT_MIB 64U
#define IMAGE_LIMIT ((size_t)IMAGE_LIMIT_MIB << 20)

struct image {
	int descriptor;
	uint64_t file_size;
	unsigned char *bytes;
	unsigned char *again; /* the same bytes, a moment later */
	size_t length;
	size_t capacity;
};

/* Forgets the copy, so that what is asked for next is read anew. */
void image_restart(struct image *image, uint64_t file_size);

/* Makes `bytes` reach at least to @end. It may move them. */
int image_reach(struct image *image, size_t end, perfdata_problem *problem);

/* The @size bytes of a value at @offset, read again if they were caught in the middle of a write.
 */
const unsigned char *image_settled(struct image *image, size_t offset, size_t size);

void image_free(struct image *image);

#endif
