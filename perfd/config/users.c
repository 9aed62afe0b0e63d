/* users.c - reads the users that perfd.yaml names. */
#include "common/characters.h"
#include "perfd/base/memory.h"
#include "perfd/config/readers.h"

#include <pwd.h>

enum {
	OVERFLOW_ID = 65534 /* what the kernel shows for an unmapped user or group */
};

/* A number needs no entry in the user database; its group is then the same number. */
static int find_account(const struct yaml_value *value, struct account *account,
			perfdata_problem *problem)
{
	const char *name = value->text;
	unsigned long long number = strtoull(name, NULL, 10);
	bool is_number = is_digits(name) && number < UINT32_MAX;
	struct passwd entry;
	struct passwd *found = NULL;
	char strings[4096];

	if (is_number)
		getpwuid_r((uid_t)number, &entry, strings, sizeof(strings), &found);
	else
		getpwnam_r(name, &entry, strings, sizeof(strings), &found);
	if (!found && !is_number)
		return yaml_fail(value, problem,
				 "there is no user '%.80s'; give a name or a number", name);
	*account = found ? (struct account){ found->pw_uid, found->pw_gid }
			 : (struct account){ (uid_t)number, (gid_t)number };
	return 0;
}

int read_users(const struct yaml_value *value, void *member, perfdata_problem *problem)
{
	struct users *users = member;
	struct yaml_list list;
	int error = yaml_read_texts(value, &list, problem);

	if (error)
		return error;
	users->ids = allocate(list.count, sizeof(*users->ids));
	for (size_t i = 0; i < list.count; i++) {
		struct account account = { 0 };

		if (strcmp(list.items[i].text, "*") == 0) {
			users->everyone = true;
			continue;
		}
		error = find_account(&list.items[i], &account, problem);
		if (error)
			return error;
		users->ids[users->count++] = account.uid;
	}
	return 0;
}

int read_account(const struct yaml_value *value, void *member, perfdata_problem *problem)
{
	struct account *account = member;
	const char *name;
	int error = yaml_read_text(value, (void *)&name, problem);

	if (!error)
		error = find_account(value, account, problem);
	if (!error && (account->uid == 0 || account->gid == 0))
		return yaml_fail(
			value, problem,
			"alert commands never run as root or in its group; name another user");
	return error;
}

struct account default_account(void)
{
	struct account account = { OVERFLOW_ID, OVERFLOW_ID };
	struct yaml_value nobody = { .file = "", .text = "nobody" };
	perfdata_problem ignored;

	find_account(&nobody, &account, &ignored);
	return account;
}
