/* folds.c - the name prefixes whose series are shown as one row. */
#include "perfstat/live/folds.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct prefix {
	const char *text;
	size_t length;
};

static int compare_prefixes(const void *left_prefix, const void *right_prefix)
{
	const struct prefix *left = left_prefix;
	const struct prefix *right = right_prefix;

	if (left->length != right->length)
		return left->length < right->length ? -1 : 1;
	return memcmp(left->text, right->text, left->length);
}

static struct prefix *find_prefix(const struct folds *folds, const char *name, size_t length)
{
	struct prefix **found =
		tfind(&(struct prefix){ name, length }, &folds->tree, compare_prefixes);

	return found ? *found : NULL;
}

/* The length of the next prefix after the one of @length; 0 if there is none. */
static size_t prefix_above(const char *name, size_t length)
{
	if (length && name[length - 1] == '{')
		return 0;
	length += strcspn(name + length, ".{");
	return name[length] ? length + 1 : 0;
}

size_t prefix_below(const char *name, size_t limit)
{
	size_t longest = 0;

	for (size_t length = prefix_above(name, 0); length && length < limit;
	     length = prefix_above(name, length))
		longest = length;
	return longest;
}

size_t folds_find(const struct folds *folds, const char *name)
{
	size_t length = folds_any(folds) ? prefix_above(name, 0) : 0;

	while (length && !find_prefix(folds, name, length))
		length = prefix_above(name, length);
	return length;
}

void folds_add(struct folds *folds, const char *name, size_t length)
{
	if (!length || find_prefix(folds, name, length))
		return;

	struct prefix *prefix = malloc(sizeof(*prefix) + length);
	if (!prefix)
		return;
	*prefix = (struct prefix){ memcpy(prefix + 1, name, length), length };
	if (!tsearch(prefix, &folds->tree, compare_prefixes))
		free(prefix);
}

void folds_remove(struct folds *folds, const char *name, size_t length)
{
	struct prefix *prefix = find_prefix(folds, name, length);

	if (prefix)
		tdelete(prefix, &folds->tree, compare_prefixes);
	free(prefix);
}

bool folds_any(const struct folds *folds)
{
	return folds->tree != NULL;
}

void folds_clear(struct folds *folds)
{
	tdestroy(folds->tree, free);
	folds->tree = NULL;
}
