/* situations.c - the users, namespaces and mounts that the reader's tests put programs in. */
#include "tests/reader/situations.h"

#include <string.h>

#define OWN_MOUNTS "unshare --mount"
#define CONTAINER "unshare --mount --pid --fork --kill-child --mount-proc"

static struct child *count_orders(struct child *shop, int orders)
{
	child_ask(shop, "add orders %d", orders);
	return shop;
}

struct child *shop_start(struct sandbox *box, int orders)
{
	return count_orders(child_start(box, "tests/publisher", "shop", NULL), orders);
}

struct child *shop_start_by(struct sandbox *box, int orders, const char *command)
{
	return count_orders(
		child_start(box, "sh", "-c", command, program_path(box, "tests/publisher"), NULL),
		orders);
}

static struct child *start_unshared(struct sandbox *box, int orders, const char *unshare,
				    const char *command)
{
	skip_unless_shell_can(box, sandbox_format(box, "%s mount -t tmpfs none .", unshare));
	return shop_start_by(box, orders,
			     sandbox_format(box, "exec %s sh -ec '%s' \"$0\"", unshare, command));
}

struct child *shop_start_with_own_mounts(struct sandbox *box, int orders, const char *command)
{
	return start_unshared(box, orders, OWN_MOUNTS, command);
}

struct child *shop_start_in_container(struct sandbox *box, int orders, const char *command)
{
	return start_unshared(box, orders, CONTAINER, command);
}

const char *container_pid(struct sandbox *box, const struct child *container)
{
	char *path = assert_succeeds(
		run_shell(box, "grep -slx 'PPid:.%d' /proc/[0-9]*/status | cut -d/ -f3 || true",
			  container->pid));

	return split_lines(box, path, NULL)[0];
}

/* The programs are copied, since the build tree may lie where other users cannot go. */
const char *as_user(struct sandbox *box, const char *uid, const char *group)
{
	const char *shared = sandbox_path(box, "shared");

	skip_unless_root();
	skip_unless_shell_can(box, "setpriv --reuid=" OWNER " true");
	if (!file_exists(shared))
		assert_succeeds(run_shell(
			box, "mkdir shared && cp %s %s %s shared && chmod -R a+rX .",
			program_path(box, "perfstat"), program_path(box, "tests/publisher"),
			build_path(box, "lib/libperfdata.so.1")));
	return sandbox_format(
		box,
		"setpriv --reuid=%s --regid=%s --groups=%s env -i PATH=%s LD_LIBRARY_PATH=%s "
		"PERFDATA_DIR=\"$PERFDATA_DIR\"",
		uid, uid, group ? group : uid, shared, shared);
}

struct result get_by_pid(struct sandbox *box, const char *pid, const char *selector)
{
	return run(box, "perfstat", "get", "-p", pid, selector, NULL);
}

json_object *regions_listed(struct sandbox *box, const char *name)
{
	json_object *all = parse_json_lines(
		box, assert_succeeds(run(box, "perfstat", "list", "-o", "json", NULL)));

	for (size_t i = json_object_array_length(all); i--;)
		if (strcmp(member_text(json_object_array_get_idx(all, i), "name"), name) != 0)
			json_object_array_del_idx(all, i, 1);
	return all;
}

static void release_listing(void *listing)
{
	perfdata_listing_release(listing);
}

const perfdata_listing *discover_regions(struct sandbox *box)
{
	perfdata_listing *listing;

	assert_int_equal(perfdata_discover(PERFDATA_DISCOVER_REGIONS, &listing), 0);
	return sandbox_own(box, listing, release_listing);
}
