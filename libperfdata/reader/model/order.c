/* order.c - the order of series in a snapshot. */
#include "libperfdata/reader/model/order.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The series of one metric mostly share their name and keys. */
static int compare_text(const char *left, const char *right)
{
	return left == right ? 0 : strcmp(left, right);
}

int perfdata_series_compare(const perfdata_series *left, const perfdata_series *right)
{
	uint32_t shared = MIN(left->label_count, right->label_count);
	int order = compare_text(left->name, right->name);

	for (uint32_t i = 0; order == 0 && i < shared; i++) {
		order = compare_text(left->labels[i].key, right->labels[i].key);
		if (order == 0)
			order = compare_text(left->labels[i].value, right->labels[i].value);
	}
	if (order != 0)
		return order;
	return (left->label_count > shared) - (right->label_count > shared);
}

static bool in_order(const struct placed_series *first, const struct placed_series *second)
{
	return perfdata_series_compare(first->series, second->series) <= 0;
}

/* Merges the sorted runs before and from @middle. */
static void merge_runs(struct placed_series *list, size_t middle, size_t count,
		       struct placed_series *spare)
{
	size_t left = 0;
	size_t right = middle;

	if (in_order(&list[middle - 1], &list[middle]))
		return;
	memcpy(spare, list, middle * sizeof(*list));
	while (left < middle) {
		struct placed_series *next = &list[left + right - middle];

		if (right == count || in_order(&spare[left], &list[right]))
			*next = spare[left++];
		else
			*next = list[right++];
	}
}

/* Not qsort(), which need not be stable, and which gains nothing from input that is nearly in
 * order, as this usually is. Here such input costs one comparison a series. */
int order_sort(struct placed_series *list, size_t count)
{
	struct placed_series *spare = reallocarray(NULL, count + 1, sizeof(*spare));

	if (!spare)
		return -ENOMEM;
	for (size_t run = 1; run < count; run *= 2)
		for (size_t start = 0; start + run < count; start += 2 * run)
			merge_runs(list + start, run, MIN(2 * run, count - start), spare);
	free(spare);
	return 0;
}
