/* target_test.c - finding processes with -p, -n, -u and -f, and listing them. */
#include "tests/cli/stories.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void a_process_is_found_by_pid_name_uuid_and_file(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, "instance=eu", WORDS("add orders 3"));
	const char *uuid = member_text(JSON_OF(box, "-p", shop->pid_text), "region.uuid");

	assert_prints(PERFSTAT(box, "get", "-p", shop->pid_text, "orders"), "3\n");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "orders"), "3\n");
	assert_prints(PERFSTAT(box, "get", "-n", "shop@eu", "orders"), "3\n");
	assert_prints(PERFSTAT(box, "get", "-u", sandbox_format(box, "%.8s", uuid), "orders"),
		      "3\n");
	assert_prints(PERFSTAT(box, "get", "-f", region_file(box, "shop"), "orders"), "3\n");
	assert_fails(PERFSTAT(box, "get", "-f", region_file(box, "shop"), "-n", "mall", "orders"),
		     3, "holds only 'shop@eu'");
}

static void a_target_that_is_not_there_is_status_3(void **state)
{
	struct sandbox *box = *state;
	struct child *plain = child_start(box, "cat", NULL);

	start_shop(box, NULL, WORDS("add orders 3"));
	assert_fails(PERFSTAT(box, "show", "-p", "2147483647"), 3, "no such process");
	assert_fails(PERFSTAT(box, "show", "-p", plain->pid_text), 3, "instrumented");
	assert_fails(PERFSTAT(box, "show", "-n", "shoq"), 3, "did you mean 'shop'?");
	assert_fails(PERFSTAT(box, "show", "-n", "shop@nowhere"), 3, "perfstat list");
	assert_fails(PERFSTAT(box, "show", "-u", "zzz"), 3, "no region matches");
	assert_fails(PERFSTAT(box, "show", "-f", "absent"), 3, "No such file");
	assert_fails(PERFSTAT(box, "list", "-n", "mall"), 3, "nothing to list");
}

static void a_file_of_another_kind_is_status_5_at_once(void **state)
{
	struct sandbox *box = *state;

	write_file(box, "notes", "These are some notes, and they go on for a little while.\n");
	write_file(box, "empty", "");
	assert_int_equal(mkfifo("fifo", 0600), 0);
	assert_fails(PERFSTAT(box, "show", "-f", "notes"), 5, "not a region");
	assert_fails(PERFSTAT(box, "show", "-f", "empty"), 5, "'empty': the file is empty");
	assert_fails(PERFSTAT(box, "show", "-f", "fifo"), 5, "nothing writes to");
	assert_fails(PERFSTAT(box, "show", "-f", "."), 5, "a directory");
	assert_fails(PERFSTAT(box, "show", "-f", "/dev/zero"), 5, "a device");
}

static void another_users_process_is_status_5(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "setpriv --reuid=54322 --regid=54322 --clear-groups true");

	struct child *shop = start_shop(box, NULL, WORDS("add orders 3"));

	assert_fails(run_shell(box,
			       "cp \"$(command -v perfstat)\" \"$PERFDATA_DIR\" && "
			       "setpriv --reuid=54322 --regid=54322 --clear-groups "
			       "/proc/self/fd/3 show -p %d 3<\"$PERFDATA_DIR/perfstat\"",
			       shop->pid),
		     5, "ermission");
}

static void several_live_matches_are_listed_unless_they_are_summed(void **state)
{
	struct sandbox *box = *state;
	struct child *first =
		start_shop(box, "instance=a", WORDS("add orders 3", "sample size 10"));

	start_shop(box, "instance=b", WORDS("add orders 4", "sample size 30 30"));

	struct result result = PERFSTAT(box, "show", "-n", "shop");

	assert_fails(result, 2, "--sum");
	assert_contains(result.err, sandbox_format(box, "-n shop@a  -p %d", first->pid));
	assert_contains(result.err, "-n shop@b");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "--sum", "orders"), "7\n");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "--sum", "size:p50"), "30\n");
	child_end(first, SIGKILL);
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "orders"), "4\n");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "--sum", "orders"), "4\n");
}

static void without_a_live_match_the_newest_ended_one_is_taken(void **state)
{
	struct sandbox *box = *state;

	child_end(start_shop(box, NULL, WORDS("add orders 1")), SIGKILL);
	child_wait(start_shop(box, "keep", WORDS("add orders 2")));

	struct result result = PERFSTAT(box, "get", "-n", "shop", "orders");

	assert_fails(result, 4, "no longer running (exited)");
	assert_string_equal(result.out, "2\n");
}

static void a_stopped_process_is_live_and_a_killed_one_is_marked_in_every_format(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_shop(box, NULL, WORDS("add orders 500"));

	child_signal(shop, SIGSTOP);
	assert_string_equal(member_text(JSON_OF(box, "-p", shop->pid_text), "region.state"),
			    "live");
	child_end(shop, SIGKILL);
	for (const char *const *format = WORDS("table", "json", "csv", "prometheus"); *format;
	     format++) {
		for (const char *const *name = WORDS("show", "sample"); *name; name++) {
			struct result by_pid =
				PERFSTAT(box, *name, "-p", shop->pid_text, "-o", *format);
			struct result by_file =
				PERFSTAT(box, *name, "-f", region_file(box, "shop"), "-o", *format);

			assert_fails(by_pid, 4, "no longer running");
			assert_contains(by_pid.out, "dead");
			assert_contains(by_pid.out, "500");
			assert_contains(assert_succeeds(by_file), "dead");
		}
	}
}

static void list_shows_each_region_with_its_state_and_is_the_default(void **state)
{
	struct sandbox *box = *state;
	struct child *live = start_shop(box, "instance=b", WORDS("add orders 1"));

	child_end(start_shop(box, "instance=a", WORDS("add orders 1")), SIGKILL);

	json_object *regions = listed_regions(box, PERFSTAT(box, "list", "-o", "json"));
	const char *table = assert_succeeds(run(box, "perfstat", NULL));

	assert_int_equal(json_object_array_length(regions), 2);
	assert_string_equal(member_text(regions, "0.state"), "dead");
	assert_string_equal(member_text(regions, "1.instance"), "b");
	assert_int_equal(member_signed(regions, "1.pid"), live->pid);
	assert_matches(table, sandbox_format(box, "^shop@b +%d +live ", live->pid));
	assert_matches(assert_succeeds(PERFSTAT(box, "list", "-o", "csv")), ",shop,a,.*,dead,");
	assert_lacks(assert_succeeds(PERFSTAT(box, "list", "-p", live->pid_text)), "shop@a");
}

static void a_bad_region_is_reported_and_hides_no_other(void **state)
{
	struct sandbox *box = *state;

	start_shop(box, NULL, WORDS("add orders 1"));
	write_file(box,
		   sandbox_format(box, "%s/perfdata-%u/%s", box->regions, getuid(),
				  "mall.11111111-1111-4111-8111-111111111111.perfdata"),
		   "These bytes are not what a region starts with, however many there are.");

	struct result result = PERFSTAT(box, "list", "-o", "json");

	assert_int_equal(json_object_array_length(listed_regions(box, result)), 1);
	assert_matches(result.err, "skipped '.*mall.*': .");
	assert_prints(PERFSTAT(box, "get", "-n", "shop", "orders"), "1\n");
	assert_fails(PERFSTAT(box, "show", "-n", "mall"), 5, "cannot read 'mall'");
}

static void list_warns_of_a_region_on_a_disk(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "stat -f -c %T . | grep -qvE 'tmpfs|ramfs'");
	setenv("PERFDATA_DIR", box->directory, 1);
	start_shop(box, NULL, WORDS("add orders 1"));
	assert_fails(PERFSTAT(box, "list"), 0, "write-back can stall the writer");
}

static void an_ended_process_has_no_rate_and_can_be_cleaned_by_name(void **state)
{
	struct sandbox *box = *state;

	child_end(start_shop(box, "instance=a", WORDS("add orders 3")), SIGKILL);
	child_end(start_shop(box, "instance=b", WORDS("add orders 4")), SIGKILL);
	assert_fails(PERFSTAT(box, "get", "-n", "shop@a", "orders:rate"), 4, "no longer running");
	assert_succeeds(PERFSTAT(box, "clean", "-n", "shop@b"));
	assert_string_equal(PERFSTAT(box, "get", "-n", "shop", "orders").out, "3\n");
}

static void list_has_a_prometheus_form_and_what_is_no_present_value_has_none(void **state)
{
	struct sandbox *box = *state;

	child_end(start_shop(box, NULL, WORDS("add orders 1")), SIGKILL);
	start_shop(box, NULL, WORDS("add orders 2"));

	const char *page = assert_succeeds(PERFSTAT(box, "list", "-n", "shop", "-o", "prometheus"));

	assert_matches(page, "^perfdata_region_up\\{.*region_instance=\"0\".*state=\"live\"\\} 1$");
	assert_matches(page, "^perfdata_region_up\\{.*region_instance=\"1\".*state=\"dead\"\\} 0$");
	assert_int_equal(count_occurrences(page, "\n"), 4);
	for (const char *const *name = WORDS("diff", "windows"); *name; name++)
		assert_fails(PERFSTAT(box, *name, "-n", "shop", "-o", "prometheus"), 2,
			     "cannot print prometheus; its formats are table, json, csv");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_process_is_found_by_pid_name_uuid_and_file),
		sandbox_test(a_target_that_is_not_there_is_status_3),
		sandbox_test(a_file_of_another_kind_is_status_5_at_once),
		sandbox_test(another_users_process_is_status_5),
		sandbox_test(several_live_matches_are_listed_unless_they_are_summed),
		sandbox_test(without_a_live_match_the_newest_ended_one_is_taken),
		sandbox_test(a_stopped_process_is_live_and_a_killed_one_is_marked_in_every_format),
		sandbox_test(list_shows_each_region_with_its_state_and_is_the_default),
		sandbox_test(a_bad_region_is_reported_and_hides_no_other),
		sandbox_test(list_warns_of_a_region_on_a_disk),
		sandbox_test(an_ended_process_has_no_rate_and_can_be_cleaned_by_name),
		sandbox_test(list_has_a_prometheus_form_and_what_is_no_present_value_has_none),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
