/* filesystem.c - the kinds of filesystem that a reader tells apart. */
#include "libperfdata/reader/system/filesystem.h"

#include "common/array.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/vfs.h>

/* The numbers are those of statfs(2); a C library need not come with <linux/magic.h>. */
static const struct {
	uint32_t magic;
	enum filesystem kind;
} known[] = {
	{ 0x01021994, FILESYSTEM_MEMORY },  /* tmpfs, and so a memfd */
	{ 0x858458f6, FILESYSTEM_MEMORY },  /* ramfs */
	{ 0x958458f6, FILESYSTEM_MEMORY },  /* hugetlbfs */
	{ 0x00009fa0, FILESYSTEM_PROC },    /* proc */
	{ 0x794c7630, FILESYSTEM_LAYERED }, /* overlayfs */
	{ 0x9123683e, FILESYSTEM_LAYERED }, /* btrfs */
};

enum filesystem filesystem_of(int descriptor)
{
	struct statfs status;

	if (fstatfs(descriptor, &status) < 0)
		return FILESYSTEM_DISK;
	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (known[i].magic == (uint32_t)status.f_type)
			return known[i].kind;
	return FILESYSTEM_DISK;
}
