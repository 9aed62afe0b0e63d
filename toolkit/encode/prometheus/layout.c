/* layout.c - the regions' shares gathered into families, one to a name. */
#include "toolkit/encode/prometheus/layout.h"

#include <errno.h>
#include <stdlib.h>

#include "common/array.h"

/* OpenMetrics keeps NAME_created for itself beside each counter and histogram. */
#define CREATED_SUFFIX "_created"

/* The first `length` bytes of `stem`, then `suffix`. */
struct compound {
	const char *stem;
	size_t length;
	const char *suffix;
};

void layout_release(struct layout *layout)
{
	free(layout->shares);
	free(layout->families);
	*layout = (struct layout){ 0 };
}

/* Within a name, the oldest region comes first: a newcomer never takes a family from it. */
static int compare_shares(const void *left, const void *right)
{
	const struct share *one = *(const struct share *const *)left;
	const struct share *other = *(const struct share *const *)right;
	int order = strcmp(share_name(one), share_name(other));

	if (order)
		return order;
	if (one->plan != other->plan)
		return one->plan->rank < other->plan->rank ? -1 : 1;
	return (one > other) - (one < other);
}

static int compare_with_family(const void *key, const void *element)
{
	const struct compound *wanted = key;
	const char *name = share_name(((const struct family *)element)->shares[0]);
	int order = strncmp(wanted->stem, name, wanted->length);

	return order ? order : strcmp(wanted->suffix, name + wanted->length);
}

static const struct family *find(const struct layout *layout, struct compound name)
{
	return bsearch(&name, layout->families, layout->family_count, sizeof(struct family),
		       compare_with_family);
}

/* The family NAME@suffix, if the first @length bytes of @name are NAME_created. */
static const struct family *find_creator(const struct layout *layout, const char *name,
					 size_t length, const char *suffix)
{
	if (!name_ends_with(name, length, CREATED_SUFFIX))
		return NULL;
	return find(layout, (struct compound){ name, length - strlen(CREATED_SUFFIX), suffix });
}

static bool is_histogram(const struct family *family)
{
	return family && family->shares[0]->role->type == FAMILY_HISTOGRAM;
}

static bool may_open_family(const struct layout *layout, const struct share *share)
{
	return strcmp(share_name(share), STATE_FAMILY) != 0 &&
	       !is_histogram(find_creator(layout, share_name(share), share->name.length, ""));
}

/* Two metrics of one region never share a family: nothing would tell their series apart. */
static bool may_join(const struct family *family, const struct share *share)
{
	const struct share *last = family->shares[family->share_count - 1];

	return last->plan != share->plan && last->role->type == share->role->type;
}

static void gather(struct layout *layout, size_t count)
{
	struct family *family = NULL;
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		const struct share *share = layout->shares[i];
		bool is_new =
			!family || strcmp(share_name(family->shares[0]), share_name(share)) != 0;

		if (is_new ? !may_open_family(layout, share) : !may_join(family, share)) {
			layout->dropped += share->line_count;
			continue;
		}
		if (is_new) {
			family = &layout->families[layout->family_count++];
			*family = (struct family){ .shares = &layout->shares[kept] };
		}
		layout->shares[kept++] = share;
		family->share_count++;
	}
}

static bool clashes_without_suffix(const struct layout *layout, const struct share *counter)
{
	static const char *const of_histograms[] = { "_count", "_sum", "_bucket", CREATED_SUFFIX };
	const char *name = share_name(counter);
	size_t length = counter->name.length - strlen(COUNTER_SUFFIX);

	for (size_t i = 0; i < COUNT_OF(of_histograms); i++)
		if (name_ends_with(name, length, of_histograms[i]) &&
		    is_histogram(
			    find(layout,
				 (struct compound){ name, length - strlen(of_histograms[i]), "" })))
			return true;
	return find(layout, (struct compound){ name, length, "" }) ||
	       find(layout, (struct compound){ name, length, CREATED_SUFFIX }) ||
	       find_creator(layout, name, length, COUNTER_SUFFIX);
}

int layout_make(struct layout *layout, const struct roster *roster)
{
	size_t count = 0;

	layout_release(layout);
	for (size_t i = 0; i < roster->count; i++)
		count += roster->plans[i]->share_count;
	layout->shares = calloc(count + 1, sizeof(struct share *));
	layout->families = reallocarray(NULL, count + 1, sizeof(struct family));
	if (!layout->shares || !layout->families)
		return -ENOMEM;

	const struct share **next = layout->shares;

	for (size_t i = 0; i < roster->count; i++) {
		const struct plan *plan = roster->plans[i];

		layout->dropped += plan->dropped;
		for (size_t share = 0; share < plan->share_count; share++)
			*next++ = &plan->shares[share];
	}
	qsort(layout->shares, count, sizeof(struct share *), compare_shares);
	gather(layout, count);
	for (size_t i = 0; i < layout->family_count; i++) {
		struct family *family = &layout->families[i];

		family->is_untyped = family->shares[0]->role->type == FAMILY_COUNTER &&
				     clashes_without_suffix(layout, family->shares[0]);
	}
	return 0;
}
