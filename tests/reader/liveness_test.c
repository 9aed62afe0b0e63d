/* liveness_test.c - a PID leads to the right run, in the right state. */
#include "tests/reader/situations.h"

#include <stdlib.h>

static void assert_ended_with(struct result got, const char *value)
{
	assert_string_equal(got.out, value);
	assert_int_equal(got.status, 4);
}

static void two_programs_that_are_both_pid_1_share_a_directory(void **state)
{
	struct sandbox *box = *state;
	struct child *first = shop_start_in_container(box, 111, "exec \"$0\" shop");
	struct child *second = shop_start_in_container(box, 222, "exec \"$0\" shop");
	const char *second_pid = container_pid(box, second);

	assert_int_equal(region_file_count(box, "shop"), 2);
	assert_prints(get_by_pid(box, container_pid(box, first), "orders"), "111\n");
	assert_prints(get_by_pid(box, second_pid, "orders"), "222\n");
	assert_prints(child_wait(first), "");

	json_object *listed = regions_listed(box, "shop");

	assert_int_equal(json_object_array_length(listed), 1);
	assert_string_equal(member_text(listed, "0.state"), "live");
	assert_int_equal(member_signed(listed, "0.pid"), strtol(second_pid, NULL, 10));
	assert_prints(run(box, "perfstat", "get", "-n", "shop", "orders", NULL), "222\n");
}

static void a_run_that_died_in_a_container_is_not_that_of_the_same_pid_outside(void **state)
{
	struct sandbox *box = *state;
	struct child *container = shop_start_in_container(box, 111, "exec \"$0\" shop");

	kill((pid_t)strtol(container_pid(box, container), NULL, 10), SIGKILL);
	child_wait(container);
	assert_string_equal(member_text(regions_listed(box, "shop"), "0.state"), "dead");
	assert_string_equal(get_by_pid(box, "1", "orders").out, "");
}

/* Runs @script as the first process of a PID namespace, in which start_shop ORDERS leaves a
 * publisher's PID in $shop, and next_pid PID chooses that of the next process. */
static struct result run_among_own_pids(struct sandbox *box, const char *script)
{
	static const char prelude[] =
		"next_pid() { echo $(($1 - 1)) >/proc/sys/kernel/ns_last_pid; }\n"
		"start_shop() {\n"
		"  coproc \"$publisher\" shop; shop=$COPROC_PID\n"
		"  echo add orders $1 >&${COPROC[1]}; read -u ${COPROC[0]}\n"
		"}\n"
		"kill_shop() { kill -KILL $shop; wait $shop; } 2>/dev/null\n";

	skip_unless_shell_can(
		box, "unshare -pf --mount-proc sh -c 'echo 9 >/proc/sys/kernel/ns_last_pid'");
	write_file(box, "script", sandbox_format(box, "%s%s", prelude, script));
	return run_shell(box, "publisher=%s unshare -pf --mount-proc bash script",
			 program_path(box, "tests/publisher"));
}

static void a_stopped_program_lives_and_a_killed_one_is_not_credited_to_its_pids_heir(void **state)
{
	struct result got = run_among_own_pids(
		*state,
		"start_shop 500\n"
		"kill -STOP $shop\n"
		"echo stopped $(perfstat get -p $shop orders; echo $?)\n"
		"kill_shop\n"
		"next_pid $shop; sleep 1000 &\n"
		"echo reused $(($! == shop)) $(perfstat get -p $shop orders; echo $?)\n"
		"for format in table json csv prometheus; do\n"
		"  perfstat show -p $shop -o $format >shown; status=$?\n"
		"  echo $format $status $(grep -qw 500 shown; echo $?) $(grep -qi dead shown; echo $?)"
		" $(grep -c sleep shown)\n"
		"done\n");

	assert_string_equal(assert_succeeds(got), "stopped 500 0\n"
						  "reused 1 500 4\n"
						  "table 4 0 0 0\n"
						  "json 4 0 0 0\n"
						  "csv 4 0 0 0\n"
						  "prometheus 4 0 0 0\n");
}

static void of_the_runs_that_had_a_pid_the_living_or_else_the_newest_is_read(void **state)
{
	struct result got =
		run_among_own_pids(*state, "for orders in 1 2 3; do\n"
					   "  next_pid 500; start_shop $orders\n"
					   "  echo $(perfstat get -p 500 orders; echo $?)\n"
					   "  kill_shop\n"
					   "  echo $(perfstat get -p 500 orders; echo $?)\n"
					   "done\n");

	assert_string_equal(assert_succeeds(got), "1 0\n1 4\n2 0\n2 4\n3 0\n3 4\n");
}

static void a_killed_program_that_nobody_has_reaped_is_dead(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);

	kill(shop->pid, SIGKILL);
	wait_until(process_has_ended(shop->pid));
	assert_ended_with(get_by_pid(box, shop->pid_text, "orders"), "3\n");
}

static void any_members_pid_leads_to_the_region_and_a_leaver_has_its_own(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start(box, 3);
	const char *worker = child_ask(shop, "fork add orders 4");
	const char *leaver = child_ask(shop, "fork open annex ; add orders 50");

	assert_prints(get_by_pid(box, worker, "orders"), "7\n");
	assert_prints(get_by_pid(box, leaver, "orders"), "50\n");
	assert_int_equal(member_signed(regions_listed(box, "shop"), "0.pid"), shop->pid);
	child_ask(shop, "kill %s", worker);
	assert_fails(get_by_pid(box, worker, "orders"), 3, "no such process");
}

static void a_region_that_was_kept_is_read_after_the_exit(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = shop_start_by(box, 3, "exec \"$0\" shop keep");

	child_wait(shop);
	assert_ended_with(get_by_pid(box, shop->pid_text, "orders"), "3\n");
	assert_string_equal(member_text(regions_listed(box, "shop"), "0.state"), "exited");
}

static void a_member_that_proc_hides_is_found_in_the_directory(void **state)
{
	struct sandbox *box = *state;
	const char *hide =
		"unshare -m sh -c 'mount -t proc -o hidepid=invisible none /proc && exec \"$@\"' -";
	const char *member = sandbox_format(box, "%s %s", hide, as_user(box, STRANGER, READERS));
	const char *outsider = sandbox_format(box, "%s %s", hide, as_user(box, STRANGER, NULL));
	struct child *shop = shop_start_by(box, 3, "exec \"$0\" shop group=" READERS);

	skip_unless_shell_can(box, sandbox_format(box, "%s true", hide));
	assert_prints(run_shell(box, "%s perfstat get -p %d orders", member, shop->pid), "3\n");
	assert_fails(run_shell(box, "%s perfstat get -p %d orders", outsider, shop->pid), 5,
		     "permission");
}

static void without_proc_a_region_is_still_found_by_name(void **state)
{
	struct sandbox *box = *state;
	const char *hide = "unshare -m sh -c 'mount -t tmpfs none /proc && exec \"$@\"' -";

	skip_unless_shell_can(box, sandbox_format(box, "%s perfstat --version", hide));
	shop_start(box, 3);
	assert_prints(run_shell(box, "%s perfstat get -n shop orders", hide), "3\n");
}

/* As in a container's own filesystem. There a mapping does not keep a file's lock. */
static void on_an_overlay_a_region_lives_as_long_as_a_process_of_it_does(void **state)
{
	struct sandbox *box = *state;
	const char *overlay =
		"mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work none merged";
	const char *place = sandbox_format(box, "cd %s", box->regions);

	assert_succeeds(run_shell(box, "%s && mkdir lower upper work merged", place));
	skip_unless_shell_can(box, sandbox_format(box, "%s && unshare --mount %s", place, overlay));

	struct child *shop = shop_start_with_own_mounts(
		box, 3,
		sandbox_format(box, "%s; %s; PERFDATA_DIR=merged exec \"$0\" shop", place,
			       overlay));
	const char *files = sandbox_format(box, "%s/upper/*/shop.*", box->regions);

	child_ask(shop, "fork add orders 4 ; exit");
	assert_prints(get_by_pid(box, shop->pid_text, "orders"), "7\n");
	assert_non_null(find_files(box, files, NULL)[0]);
	assert_prints(child_wait(shop), "");
	assert_null(find_files(box, files, NULL)[0]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(two_programs_that_are_both_pid_1_share_a_directory),
		sandbox_test(a_run_that_died_in_a_container_is_not_that_of_the_same_pid_outside),
		sandbox_test(
			a_stopped_program_lives_and_a_killed_one_is_not_credited_to_its_pids_heir),
		sandbox_test(of_the_runs_that_had_a_pid_the_living_or_else_the_newest_is_read),
		sandbox_test(a_killed_program_that_nobody_has_reaped_is_dead),
		sandbox_test(any_members_pid_leads_to_the_region_and_a_leaver_has_its_own),
		sandbox_test(a_region_that_was_kept_is_read_after_the_exit),
		sandbox_test(a_member_that_proc_hides_is_found_in_the_directory),
		sandbox_test(without_proc_a_region_is_still_found_by_name),
		sandbox_test(on_an_overlay_a_region_lives_as_long_as_a_process_of_it_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
