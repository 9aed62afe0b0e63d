/* clean_test.c - perfstat clean removes ended regions and nothing else. */
#include "tests/reader/situations.h"

static const char *leave_dead_region(struct sandbox *box, const char *name)
{
	struct child *program = child_start(box, "tests/publisher", name, NULL);

	child_ask(program, "add orders 1");
	child_end(program, SIGKILL);
	return region_file(box, name);
}

static void dead_and_exited_regions_go_and_a_stopped_one_stays(void **state)
{
	struct sandbox *box = *state;
	const char *crashed = leave_dead_region(box, "crashed");

	assert_succeeds(run(box, "tests/publisher", "kept", "keep", NULL));
	child_signal(shop_start(box, 3), SIGSTOP);

	const char *said = assert_succeeds(run(box, "perfstat", "clean", NULL));

	assert_matches(said, "^removed crashed \\(pid [0-9]+, dead\\): /");
	assert_matches(said, "^removed kept \\(pid [0-9]+, exited\\): /");
	assert_contains(said, crashed);
	assert_int_equal(region_file_count(box, "*"), 1);
	assert_prints(run(box, "perfstat", "get", "-n", "shop", "orders", NULL), "3\n");
	assert_fails(run(box, "perfstat", "clean", NULL), 0, "nothing to remove");
}

static void a_dry_run_only_says_what_would_go(void **state)
{
	struct sandbox *box = *state;
	const char *crashed = leave_dead_region(box, "crashed");

	assert_contains(assert_succeeds(run(box, "perfstat", "clean", "--dry-run", NULL)),
			"would remove crashed");
	assert_true(file_exists(crashed));
}

static void a_region_lives_on_in_a_worker_whose_parent_was_killed(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);

	child_ask(shop, "fork add orders 1");
	kill(shop->pid, SIGKILL);
	wait_until(process_has_ended(shop->pid));
	assert_string_equal(assert_succeeds(run(box, "perfstat", "clean", NULL)), "");
	assert_int_equal(region_file_count(box, "shop"), 1);
}

static void links_and_files_that_cannot_be_read_are_left_with_a_reason(void **state)
{
	struct sandbox *box = *state;
	const char *crashed = leave_dead_region(box, "crashed");

	assert_succeeds(run_shell(box,
				  "mv %s saved && ln -s $PWD/saved %s && echo junk >%s.perfdata",
				  crashed, crashed, crashed));

	struct result got = run(box, "perfstat", "clean", NULL);

	assert_string_equal(assert_succeeds(got), "");
	assert_contains(got.err, "symbolic link");
	assert_contains(got.err, "damaged");
	assert_int_equal(region_file_count(box, "*"), 2);
	assert_true(file_exists("saved"));
}

static void another_users_regions_are_for_that_user_or_root_to_remove(void **state)
{
	struct sandbox *box = *state;
	const char *command = sandbox_format(box, "exec %s publisher shop group=" READERS,
					     as_user(box, OWNER, READERS));

	child_end(shop_start_by(box, 3, command), SIGKILL);
	assert_string_equal(assert_succeeds(run_shell(box, "%s perfstat clean",
						      as_user(box, STRANGER, READERS))),
			    "");
	assert_contains(assert_succeeds(run(box, "perfstat", "clean", NULL)), "removed shop");
}

static void a_region_that_cannot_be_removed_is_a_failure(void **state)
{
	struct sandbox *box = *state;
	const char *owner = as_user(box, OWNER, NULL);

	child_end(shop_start_by(box, 3, sandbox_format(box, "exec %s publisher shop", owner)),
		  SIGKILL);
	assert_fails(run_shell(box, "chmod 500 $PERFDATA_DIR/* && %s perfstat clean", owner), 5,
		     "cannot remove");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(dead_and_exited_regions_go_and_a_stopped_one_stays),
		sandbox_test(a_dry_run_only_says_what_would_go),
		sandbox_test(a_region_lives_on_in_a_worker_whose_parent_was_killed),
		sandbox_test(links_and_files_that_cannot_be_read_are_left_with_a_reason),
		sandbox_test(another_users_regions_are_for_that_user_or_root_to_remove),
		sandbox_test(a_region_that_cannot_be_removed_is_a_failure),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
