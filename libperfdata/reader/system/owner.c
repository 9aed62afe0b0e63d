/* owner.c - what to call the user to whom something belongs. */
#include "libperfdata/reader/system/owner.h"

#include "libperfdata/reader/problem.h"

#include <errno.h>
#include <pwd.h>
#include <unistd.h>

#define PASSWD_ENTRY_SIZE 4096

void owner_name(uid_t uid, char name[OWNER_NAME_SIZE])
{
	char strings[PASSWD_ENTRY_SIZE];
	struct passwd entry;
	struct passwd *found = NULL;

	if (getpwuid_r(uid, &entry, strings, sizeof(strings), &found) == 0 && found)
		snprintf(name, OWNER_NAME_SIZE, "%s", found->pw_name);
	else
		snprintf(name, OWNER_NAME_SIZE, "%u", uid);
}

int owner_refuses(uid_t uid, perfdata_problem *problem)
{
	char name[OWNER_NAME_SIZE];

	if (!problem)
		return -EACCES;
	if (uid == geteuid())
		return problem_set(
			problem, -EACCES,
			"permission denied, although it is yours: its mode, a change of user or a security policy shields it; run as root");
	owner_name(uid, name);
	return problem_set(
		problem, -EACCES,
		"permission denied: it belongs to user '%s'; run as that user or as root", name);
}
