/* image.c - a private copy of the start of a file that another process is writing.
 *
 * The file is copied rather than mapped, because a mapping raises SIGBUS when the file shrinks. The
 * kernel does not promise to copy a word in one piece, so everything is read twice.
 */
#include "libperfdata/reader/hsperfdata/image.h"

#include "libperfdata/reader/problem.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

/* Holds all the entries of most JVMs. */
#define FIRST_READ ((size_t)16 << 10)

/* A value that differs this many times running is simply busy, and its last reading stands. */
#define SETTLE_TRIES 4

void image_restart(struct image *image, uint64_t file_size)
{
	image->file_size = file_size;
	image->length = 0;
}

static int grow(unsigned char **buffer, size_t size)
{
	unsigned char *larger = realloc(*buffer, size);

	if (!larger)
		return -ENOMEM;
	*buffer = larger;
	return 0;
}

static int copy_range(const struct image *image, unsigned char *copy, size_t from, size_t to)
{
	ssize_t got = pread(image->descriptor, copy + from, to - from, (off_t)from);

	if (got < 0)
		return -errno;
	return (size_t)got == to - from ? 0 : -EBADMSG;
}

static int extend(struct image *image, size_t end)
{
	if (end > image->capacity) {
		if (grow(&image->bytes, end) || grow(&image->again, end))
			return -ENOMEM;
		image->capacity = end;
	}

	int error = copy_range(image, image->bytes, image->length, end);

	if (!error)
		error = copy_range(image, image->again, image->length, end);
	if (!error)
		image->length = end;
	return error;
}

int image_reach(struct image *image, size_t end, perfdata_problem *problem)
{
	if (end <= image->length)
		return 0;
	if (end > IMAGE_LIMIT)
		return problem_set(problem, -EBADMSG,
				   "its entries take more than the limit of %u MiB",
				   IMAGE_LIMIT_MIB);

	size_t ahead = MAX(FIRST_READ, 2 * image->length);
	size_t readable = (size_t)MIN(image->file_size, IMAGE_LIMIT);
	int error = extend(image, MAX(end, MIN(ahead, readable)));

	if (error == -EBADMSG)
		return problem_set(problem, error, "it is damaged: the file has been cut short");
	return error ? problem_set(problem, error, "%s", strerror(-error)) : 0;
}

const unsigned char *image_settled(struct image *image, size_t offset, size_t size)
{
	unsigned char *earlier = image->bytes + offset;
	unsigned char *later = image->again + offset;

	for (int tries = 0; tries < SETTLE_TRIES && memcmp(earlier, later, size) != 0; tries++) {
		memcpy(earlier, later, size);
		if (copy_range(image, image->again, offset, offset + size))
			return earlier;
	}
	return later;
}

void image_free(struct image *image)
{
	free(image->bytes);
	free(image->again);
}
