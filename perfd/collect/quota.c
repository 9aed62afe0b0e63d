/* quota.c - what each user takes of perfd, so that one cannot crowd out the rest. */
#include "perfd/collect/quota.h"

#include "perfd/base/log.h"
#include "perfd/base/memory.h"

#include <errno.h>

enum {
	SPARE_FILES = 4000 /* beyond the live regions: dead, damaged or filtered out */
};

struct quota *quota_of(struct quota **first, uid_t uid)
{
	struct quota **place = first;

	while (*place && (*place)->uid != uid)
		place = &(*place)->next;
	if (!*place) {
		*place = allocate(1, sizeof(**place));
		(*place)->uid = uid;
	}
	return *place;
}

void quotas_free(struct quota *first)
{
	while (first) {
		struct quota *next = first->next;

		free(first);
		first = next;
	}
}

void quota_note_unlisted(struct quota *quota)
{
	if (!quota->noted_unlisted)
		log_line(
			"not serving the programs of user %u; list that user under 'users' to do so",
			quota->uid);
	quota->noted_unlisted = true;
}

bool quota_take_file(struct quota *quota, const struct user_limits *limits)
{
	if (quota->files < limits->regions + SPARE_FILES) {
		quota->files++;
		return true;
	}
	if (!quota->warned_of_files)
		log_line("user %u has more than %zu region files, so some are ignored; "
			 "'perfstat clean' removes the dead ones",
			 quota->uid, quota->files);
	quota->warned_of_files = true;
	return false;
}

int quota_check(const struct quota *quota, const struct user_limits *limits,
		perfdata_problem *problem)
{
	if (quota->regions > limits->regions)
		return explain(
			problem, EDQUOT,
			"user %u is past the limit of %zu live regions; raise regions_per_user",
			quota->uid, limits->regions);
	if (quota->series > limits->series)
		return explain(problem, EDQUOT,
			       "user %u is past the limit of %zu series; raise series_per_user",
			       quota->uid, limits->series);
	return 0;
}
