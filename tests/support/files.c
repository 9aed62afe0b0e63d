/* files.c - reading, writing and finding files. */
#include "tests/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void make_parents(char *path)
{
	for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		mkdir(path, 0755);
		*slash = '/';
	}
}

char *write_bytes(struct sandbox *box, const char *path, const void *bytes, size_t size)
{
	char *absolute = path[0] == '/' ? sandbox_format(box, "%s", path) : sandbox_path(box, path);

	make_parents(absolute);
	FILE *file = fopen(absolute, "we");

	if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
		fail_because("cannot write %s: %s", absolute, strerror(errno));
	return absolute;
}

char *write_file(struct sandbox *box, const char *path, const char *text)
{
	return write_bytes(box, path, text, strlen(text));
}

char *read_descriptor(struct sandbox *box, int descriptor, size_t *size)
{
	char block[16384];
	char *contents;
	size_t length;
	ssize_t got;
	FILE *copy = open_memstream(&contents, &length);

	assert_non_null(copy);
	while ((got = read(descriptor, block, sizeof(block))) > 0)
		fwrite(block, 1, (size_t)got, copy);
	int error = got < 0 ? errno : 0;

	fclose(copy);
	sandbox_own(box, contents, free);
	if (error && error != ECONNRESET)
		fail_because("cannot read: %s", strerror(error));
	if (size)
		*size = length;
	return contents;
}

char *read_file(struct sandbox *box, const char *path, size_t *size)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);

	if (descriptor < 0)
		fail_because("cannot open %s: %s", path, strerror(errno));
	char *contents = read_descriptor(box, descriptor, size);

	close(descriptor);
	return contents;
}

bool file_exists(const char *path)
{
	struct stat status;

	return lstat(path, &status) == 0;
}

char **find_files(struct sandbox *box, const char *pattern, size_t *count)
{
	glob_t found = { 0 };

	glob(pattern, 0, NULL, &found);
	char **paths = sandbox_allocate(box, (found.gl_pathc + 1) * sizeof(*paths));

	for (size_t i = 0; i < found.gl_pathc; i++)
		paths[i] = sandbox_format(box, "%s", found.gl_pathv[i]);
	if (count)
		*count = found.gl_pathc;
	globfree(&found);
	return paths;
}

static char **find_regions(struct sandbox *box, const char *name, size_t *count)
{
	return find_files(
		box, sandbox_format(box, "%s/perfdata-*/%s.*.perfdata", box->regions, name), count);
}

char *region_file(struct sandbox *box, const char *name)
{
	size_t count;
	char **paths = find_regions(box, name, &count);

	if (count != 1)
		fail_because("there are %zu regions called %s, not one", count, name);
	return paths[0];
}

size_t region_file_count(struct sandbox *box, const char *name)
{
	size_t count;

	find_regions(box, name, &count);
	return count;
}

char **split_lines(struct sandbox *box, const char *text, size_t *count)
{
	char **lines = sandbox_allocate(box, (count_occurrences(text, "\n") + 2) * sizeof(*lines));
	char *rest = sandbox_format(box, "%s", text);
	size_t found = 0;

	while (rest && *rest)
		lines[found++] = strsep(&rest, "\n");
	if (count)
		*count = found;
	return lines;
}
