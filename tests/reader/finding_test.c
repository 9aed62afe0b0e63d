/* finding_test.c - regions are found wherever their programs had to put them. */
#include "tests/reader/situations.h"
#include "tests/support/perfstat.h"

#include <stdlib.h>
#include <unistd.h>

static void a_region_whose_file_and_directory_were_deleted_is_still_read(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);

	assert_succeeds(run_shell(box, "rm -r \"$PERFDATA_DIR\"/perfdata-*"));
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "3\n");
	child_ask(shop, "add orders 4");
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "7\n");
	assert_string_equal(member_text(regions_listed(box, "shop"), "0.state"), "live");
	assert_prints(child_wait(shop), "");
}

static void a_file_that_took_a_deleted_regions_name_is_not_taken_for_it(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);
	const char *file = region_file(box, "shop");

	assert_succeeds(run_shell(box, "cp --sparse=always %s %s.copy && mv %s.copy %s", file, file,
				  file, file));
	child_ask(shop, "add orders 4");
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "7\n");
}

static void a_container_is_read_from_outside_under_the_pid_that_was_typed(void **state)
{
	struct sandbox *box = *state;
	struct child *container = shop_start_in_container(
		box, 3,
		"mkdir own; mount -t tmpfs none own; PERFDATA_DIR=$PWD/own exec \"$0\" contained");
	const char *pid = container_pid(box, container);
	json_object *snapshot = parse_json(
		box, assert_succeeds(run_shell(
			     box, "env -u PERFDATA_DIR perfstat show -p %s -o json", pid)));

	assert_int_equal(member_unsigned(find_metric(snapshot, "orders"), "value"), 3);
	assert_int_equal(member_signed(snapshot, "region.pid"), strtol(pid, NULL, 10));
	assert_contains(
		assert_succeeds(run_shell(box, "env -u PERFDATA_DIR perfstat list -o json")),
		member_text(snapshot, "region.uuid"));
	assert_int_equal(json_object_array_length(regions_listed(box, "contained")), 0);
}

static void a_containers_thread_has_its_outer_number_and_its_latest_name(void **state)
{
	struct sandbox *box = *state;
	struct child *container = shop_start_in_container(box, 3, "exec \"$0\" contained");
	const char *pid = container_pid(box, container);

	child_ask_each(container, WORDS("start order", "thread-name cashier"));

	json_object *stacks = JSON_OF(box, "stacks", "-p", pid);

	assert_int_equal(member_signed(stacks, "threads.0.pid"), strtol(pid, NULL, 10));
	assert_int_equal(member_signed(stacks, "threads.0.tid"), strtol(pid, NULL, 10));
	assert_string_equal(member_text(stacks, "threads.0.name"), "cashier");
}

static void a_user_without_a_name_publishes_for_itself_and_root_alone(void **state)
{
	struct sandbox *box = *state;
	const char *owner = as_user(box, OWNER, NULL);
	struct child *shop = shop_start_with_own_mounts(
		box, 3,
		sandbox_format(
			box, "mount -t tmpfs none /dev/shm; PERFDATA_DIR=; exec %s publisher shop",
			owner));

	assert_true(file_exists(
		sandbox_format(box, "/proc/%d/root/dev/shm/perfdata-" OWNER, shop->pid)));
	assert_prints(run_shell(box, "%s perfstat get -p %d orders", owner, shop->pid), "3\n");
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "3\n");
	assert_fails(run_shell(box, "%s perfstat get -p %d orders", as_user(box, STRANGER, NULL),
			       shop->pid),
		     5, "permission denied: it belongs to user '" OWNER "'; run as that user");
}

static void the_chosen_group_may_read_and_others_may_not(void **state)
{
	struct sandbox *box = *state;
	const char *member = as_user(box, STRANGER, READERS);
	const char *outsider = as_user(box, STRANGER, NULL);
	struct child *shop =
		shop_start_by(box, 3,
			      sandbox_format(box, "exec %s publisher shop group=" READERS,
					     as_user(box, OWNER, READERS)));

	assert_prints(run_shell(box, "%s perfstat get -n shop orders", member), "3\n");
	assert_prints(run_shell(box, "%s perfstat get -p %d orders", member, shop->pid), "3\n");
	assert_fails(run_shell(box, "%s perfstat get -p %d orders", outsider, shop->pid), 5,
		     "permission");
	assert_fails(
		run_shell(box, "%s perfstat get -f %s orders", outsider, region_file(box, "shop")),
		5, "ermission");
	assert_int_equal(run_shell(box, "%s perfstat get -n shop orders", outsider).status, 3);
}

static void assert_published_in_memory(struct sandbox *box, struct child *shop, const char *reason)
{
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "3\n");
	assert_contains(assert_succeeds(get_by_pid(box, shop->pid_text, "perfdata.last_error")),
			reason);
	assert_prints(
		run_shell(box,
			  "find /proc/%d/root$PWD/ /proc/%d/root$PERFDATA_DIR/ -name '*.perfdata'",
			  shop->pid, shop->pid),
		"");
	assert_prints(child_wait(shop), "");
}

static void on_a_full_filesystem_a_region_is_published_in_memory(void **state)
{
	struct child *shop = shop_start_with_own_mounts(
		*state, 3,
		"mount -t tmpfs -o size=64k none $PERFDATA_DIR; fallocate -l 64k $PERFDATA_DIR/full; "
		"exec \"$0\" shop");

	assert_published_in_memory(*state, shop, "No space");
}

static void on_a_read_only_filesystem_a_region_is_published_in_memory(void **state)
{
	struct child *shop = shop_start_with_own_mounts(
		*state, 3, "mount -t tmpfs -o ro none $PERFDATA_DIR; exec \"$0\" shop");

	assert_published_in_memory(*state, shop, "Read-only");
}

static void with_a_file_for_a_directory_a_region_is_published_in_memory(void **state)
{
	struct child *shop =
		shop_start_by(*state, 3, ": >plain; PERFDATA_DIR=plain exec \"$0\" shop");

	assert_published_in_memory(*state, shop, "Not a directory");
}

static void a_link_in_place_of_the_users_directory_is_followed_by_nobody(void **state)
{
	struct sandbox *box = *state;
	struct child *earlier = shop_start(box, 9);

	child_end(earlier, SIGKILL);
	assert_succeeds(run_shell(box, "mv $PERFDATA_DIR/perfdata-$UID elsewhere && "
				       "ln -s $PWD/elsewhere $PERFDATA_DIR/perfdata-$UID"));

	struct child *shop = shop_start(box, 3);
	json_object *listed = regions_listed(box, "shop");

	assert_int_equal(json_object_array_length(listed), 1);
	assert_int_equal(member_signed(listed, "0.pid"), shop->pid);
	assert_succeeds(run_shell(box, "rm elsewhere/shop.*.perfdata"));
	assert_published_in_memory(box, shop, "");
}

static void a_directory_that_another_user_squats_on_is_not_used(void **state)
{
	struct sandbox *box = *state;

	skip_unless_root();
	assert_succeeds(
		run_shell(box, "install -d -m 777 -o " STRANGER " $PERFDATA_DIR/perfdata-0"));
	assert_published_in_memory(box, shop_start(box, 3), "");
}

static void a_directory_on_a_disk_is_honoured_with_a_warning(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "[[ $(stat -f -c %T .) != @(tmpfs|ramfs) ]]");
	assert_lacks(run(box, "perfstat", "list", NULL).err, "shop");
	shop_start_by(box, 3, "PERFDATA_DIR=$PWD exec \"$0\" shop");

	struct result listed = run_shell(box, "PERFDATA_DIR=$PWD perfstat list");

	assert_non_null(find_files(box, "perfdata-*/shop.*.perfdata", NULL)[0]);
	assert_contains(assert_succeeds(listed), "shop");
	assert_contains(listed.err, "write-back");
}

static void one_users_junk_does_not_hide_anothers_region(void **state)
{
	struct sandbox *box = *state;
	size_t junk = 0;

	assert_succeeds(run_shell(box, "cd $PERFDATA_DIR && mkdir perfdata-$UID perfdata-a && "
				       "touch perfdata-{$UID,a}/{1..5100}.perfdata"));
	shop_start_by(box, 3,
		      sandbox_format(box, "exec %s publisher shop", as_user(box, OWNER, NULL)));

	const perfdata_listing *listing = discover_regions(box);

	for (size_t i = 0; i < perfdata_listing_count(listing); i++)
		junk += perfdata_listing_entry(listing, i)->uid == geteuid();
	assert_int_equal(junk, 10000);
	assert_int_equal(perfdata_listing_count(listing), junk + 1);
	assert_string_equal(member_text(regions_listed(box, "shop"), "0.user"), OWNER);
}

static void a_process_that_publishes_nothing_or_is_gone_is_told_apart(void **state)
{
	struct sandbox *box = *state;
	struct child *plain = child_start(box, "cat", NULL);

	child_ask(plain, "ok");
	assert_fails(get_by_pid(box, plain->pid_text, "orders"), 3, "'cat' is not instrumented");
	child_wait(plain);
	assert_fails(get_by_pid(box, plain->pid_text, "orders"), 3, "no such process");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_region_whose_file_and_directory_were_deleted_is_still_read),
		sandbox_test(a_file_that_took_a_deleted_regions_name_is_not_taken_for_it),
		sandbox_test(a_container_is_read_from_outside_under_the_pid_that_was_typed),
		sandbox_test(a_containers_thread_has_its_outer_number_and_its_latest_name),
		sandbox_test(a_user_without_a_name_publishes_for_itself_and_root_alone),
		sandbox_test(the_chosen_group_may_read_and_others_may_not),
		sandbox_test(on_a_full_filesystem_a_region_is_published_in_memory),
		sandbox_test(on_a_read_only_filesystem_a_region_is_published_in_memory),
		sandbox_test(with_a_file_for_a_directory_a_region_is_published_in_memory),
		sandbox_test(a_link_in_place_of_the_users_directory_is_followed_by_nobody),
		sandbox_test(a_directory_that_another_user_squats_on_is_not_used),
		sandbox_test(a_directory_on_a_disk_is_honoured_with_a_warning),
		sandbox_test(one_users_junk_does_not_hide_anothers_region),
		sandbox_test(a_process_that_publishes_nothing_or_is_gone_is_told_apart),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
