/* image.c - a copy of a region's bytes, for a test to spoil. */
#include "tests/reader/image.h"

#include <fcntl.h>
#include <unistd.h>

struct image copy_region(struct sandbox *box, const char *name)
{
	int file = open(region_file(box, name), O_RDONLY | O_CLOEXEC);
	struct region_header header;

	assert_int_equal(read(file, &header, sizeof(header)), sizeof(header));

	struct image image = { sandbox_allocate(box, header.used), header.used };

	assert_int_equal(pread(file, image.header, image.size, 0), image.size);
	close(file);
	return image;
}
