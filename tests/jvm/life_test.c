/* life_test.c - finding JVMs, and telling the living from the files that the dead leave. */
#include "common/array.h"
#include "tests/jvm/fake.h"

#include "tests/support/json.h"
#include "toolkit/text/timestamp.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static perfdata_state state_now(struct sandbox *box, perfdata_source *source)
{
	return perfdata_snapshot_region(read_source(box, source))->state;
}

static const char *listed_as(struct sandbox *box, pid_t pid)
{
	const char *output = assert_succeeds(run(box, "perfstat", "jps", NULL));

	return jps_line(box, output, pid) ?: "not listed";
}

static struct result show(struct sandbox *box, pid_t pid)
{
	return run(box, "perfstat", "show", "-o", "json", "-p", sandbox_format(box, "%d", pid),
		   NULL);
}

static struct result jstat(struct sandbox *box, pid_t pid)
{
	return run(box, "perfstat", "jstat", "-snap", sandbox_format(box, "%d", pid), NULL);
}

static void assert_running(struct sandbox *box, pid_t pid)
{
	json_object *snapshot = parse_json(box, assert_succeeds(show(box, pid)));

	assert_string_equal(member_text(snapshot, "region.state"), "live");
	assert_int_equal(member_signed(snapshot, "region.pid"), pid);
	assert_string_equal(listed_as(box, pid), " Shop");
	assert_contains(assert_succeeds(jstat(box, pid)), "javaCommand=\"Shop\"");
}

static void assert_stale(struct sandbox *box, pid_t pid)
{
	struct result shown = show(box, pid);

	assert_int_equal(shown.status, 4);
	assert_string_equal(member_text(parse_json(box, shown.out), "region.state"), "dead");
	assert_string_equal(listed_as(box, pid), "not listed");
	assert_fails(jstat(box, pid), 1, "no longer running");
}

static void a_mapping_or_a_lock_shows_life_until_the_kill(void **state)
{
	struct sandbox *box = *state;
	const char *const *ways[] = { WORDS("map", "lock"), WORDS("map"), WORDS("lock") };

	for (size_t row = 0; row < COUNT_OF(ways); row++) {
		struct child *jvm = fake_start(box, made_jvm(box, "Shop"), NULL, ways[row]);
		perfdata_source *source = attach_saved(box, fake_path(box, jvm->pid));

		child_signal(jvm, SIGSTOP);
		assert_running(box, jvm->pid);
		assert_int_equal(state_now(box, source), PERFDATA_LIVE);
		child_end(jvm, SIGKILL);
		assert_int_equal(state_now(box, source), PERFDATA_DEAD);
		assert_stale(box, jvm->pid);
	}
}

static void a_jvm_that_is_killed_and_not_yet_reaped_is_dead(void **state)
{
	struct child *jvm = fake_jvm(*state, made_jvm(*state, "Shop"));
	perfdata_source *source = attach_saved(*state, fake_path(*state, jvm->pid));

	child_signal(jvm, SIGKILL);
	wait_until(state_now(*state, source) == PERFDATA_DEAD);
	assert_stale(*state, jvm->pid);
}

/* Holds it in the kernel's exit, as the freeing of a large heap does. */
static void kill_and_hold(pid_t pid)
{
	int status;

	if (syscall(SYS_ptrace, PTRACE_SEIZE, pid, 0L, (long)PTRACE_O_TRACEEXIT) != 0)
		skip_because("this process may not trace its child");
	assert_int_equal(kill(pid, SIGTERM), 0);
	assert_int_equal(waitpid(pid, &status, 0), pid);
	if (status >> 16 != PTRACE_EVENT_EXIT) {
		assert_int_equal(syscall(SYS_ptrace, PTRACE_CONT, pid, 0L, (long)SIGTERM), 0);
		assert_int_equal(waitpid(pid, &status, 0), pid);
	}
	assert_int_equal(status >> 16, PTRACE_EVENT_EXIT);
}

static void a_killed_jvm_is_dead_while_its_memory_is_still_being_freed(void **state)
{
	struct sandbox *box = *state;
	const char *const *ways[] = { WORDS("map", "lock"), WORDS("lock") };

	for (size_t row = 0; row < COUNT_OF(ways); row++) {
		struct child *jvm = fake_start(box, made_jvm(box, "Shop"), NULL, ways[row]);
		perfdata_source *source = attach_saved(box, fake_path(box, jvm->pid));

		kill_and_hold(jvm->pid);

		perfdata_state attached = state_now(box, source);
		struct result shown = show(box, jvm->pid);

		assert_int_equal(ptrace(PTRACE_DETACH, jvm->pid, NULL, NULL), 0);
		assert_int_equal(attached, PERFDATA_DEAD);
		assert_int_equal(shown.status, 4);
	}
}

static void a_jvm_that_takes_its_file_along_has_exited(void **state)
{
	struct child *jvm = fake_jvm(*state, made_jvm(*state, "Shop"));
	perfdata_source *source = attach_saved(*state, fake_path(*state, jvm->pid));

	assert_succeeds(child_wait(jvm));
	assert_int_equal(state_now(*state, source), PERFDATA_EXITED);
}

static struct child *exits_after_stat;

/* The library is linked statically, so its fstat() is this one. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
int fstat(int descriptor, struct stat *status)
{
	int result = fstatat(descriptor, "", status, AT_EMPTY_PATH);
	struct child *jvm = exits_after_stat;

	exits_after_stat = NULL;
	if (jvm)
		assert_succeeds(child_wait(jvm));
	return result;
}

static void a_jvm_that_exits_during_a_reading_has_not_died(void **state)
{
	struct child *jvm = fake_jvm(*state, made_jvm(*state, "Shop"));
	perfdata_source *source = attach_saved(*state, fake_path(*state, jvm->pid));

	exits_after_stat = jvm;
	assert_int_equal(state_now(*state, source), PERFDATA_EXITED);
}

static int other_locks[300];
static size_t other_lock_count;

/* As fstat() above. The other locks go as soon as the library has one line of the list. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
char *fgets(char *line, int size, FILE *stream)
{
	char *result = fgets_unlocked(line, size, stream);

	while (other_lock_count)
		close(other_locks[--other_lock_count]);
	return result;
}

static void take_other_locks(struct sandbox *box)
{
	for (size_t index = 0; index < COUNT_OF(other_locks); index++) {
		other_locks[index] = creat(sandbox_format(box, "lock%zu", index), 0600);
		assert_int_equal(flock(other_locks[index], LOCK_EX), 0);
	}
	other_lock_count = COUNT_OF(other_locks);
}

static void a_lock_is_not_missed_when_others_go_during_the_search(void **state)
{
	cpu_set_t all;
	cpu_set_t one = { 0 };

	/* The kernel lists each processor's locks together, the newest first. */
	CPU_SET((size_t)sched_getcpu(), &one);
	assert_int_equal(sched_getaffinity(0, sizeof(all), &all), 0);
	assert_int_equal(sched_setaffinity(0, sizeof(one), &one), 0);

	struct child *jvm = fake_start(*state, made_jvm(*state, "Shop"), NULL, WORDS("lock"));
	perfdata_source *source = attach_saved(*state, fake_path(*state, jvm->pid));

	take_other_locks(*state);
	assert_int_equal(sched_setaffinity(0, sizeof(all), &all), 0);
	assert_int_equal(state_now(*state, source), PERFDATA_LIVE);
	assert_int_equal(other_lock_count, 0);
}

static void a_jvm_outlives_the_removal_of_its_file(void **state)
{
	struct child *jvm = fake_jvm(*state, made_jvm(*state, "Shop"));
	perfdata_source *source = attach_saved(*state, fake_path(*state, jvm->pid));

	assert_int_equal(unlink(fake_path(*state, jvm->pid)), 0);
	assert_int_equal(state_now(*state, source), PERFDATA_LIVE);
	assert_running(*state, jvm->pid);
}

static void a_stale_file_is_not_credited_to_the_next_owner_of_its_pid(void **state)
{
	struct child *heir = child_start(*state, "cat", NULL);

	made_save(*state, made_jvm(*state, "Shop"), fake_path(*state, heir->pid));
	assert_stale(*state, heir->pid);
}

static void a_copy_is_not_live_even_under_the_name_of_the_original(void **state)
{
	struct sandbox *box = *state;
	struct made_file *file = made_jvm(box, "Shop");
	struct child *jvm = fake_jvm(box, file);
	char *copy = made_save(box, file, sandbox_format(box, "hsperfdata_alice/%d", jvm->pid));

	assert_int_equal(state_now(box, attach_saved(box, copy)), PERFDATA_DEAD);
	assert_int_equal(symlink(fake_path(box, jvm->pid), "link"), 0);
	assert_int_equal(state_now(box, attach_saved(box, "link")), PERFDATA_LIVE);
}

static void twins_have_uuids_of_their_own_that_last_beyond_death(void **state)
{
	struct sandbox *box = *state;
	struct child *first = fake_jvm(box, made_jvm(box, "Shop"));
	struct child *second = fake_jvm(box, made_jvm(box, "Shop"));
	const char *uuid = member_text(parse_json(box, show(box, first->pid).out), "region.uuid");

	assert_lacks(assert_succeeds(show(box, second->pid)), uuid);
	child_end(first, SIGKILL);
	assert_contains(show(box, first->pid).out, uuid);
}

static void uptime_runs_on_without_a_tick_counter(void **state)
{
	struct child *jvm = fake_jvm(*state, made_jvm(*state, "Shop"));
	perfdata_source *source = attach_saved(*state, fake_path(*state, jvm->pid));
	perfdata_snapshot *earlier = read_source(*state, source);
	uint64_t uptime = perfdata_snapshot_uptime_ns(earlier);

	assert_near(uptime, perfdata_snapshot_time_ns(earlier) - MADE_BEGIN_MS * 1000000, 60e9);
	assert_true(perfdata_snapshot_uptime_ns(read_source(*state, source)) > uptime);
}

/* Without capabilities, root may read the file of a root process but not its mappings. */
static void a_jvm_without_a_lock_whose_mappings_are_hidden_is_judged_by_its_age(void **state)
{
	struct sandbox *box = *state;

	skip_unless_root();
	skip_unless_shell_can(box, "setpriv --bounding-set=-all true");

	struct made_file *file = made_jvm(box, "Shop");
	struct child *jvm = fake_start(box, file, NULL, WORDS("map"));
	const char *const *get =
		WORDS("setpriv", "--bounding-set=-all", program_path(box, "perfstat"), "get", "-p",
		      jvm->pid_text, "sun.rt.javaCommand");

	assert_int_equal(run_argv(box, get).status, 4);
	made_events(file, "sun.rt.createVmBeginTime", timestamp_now() / 1000000);
	made_save(box, file, fake_path(box, jvm->pid));
	assert_prints(run_argv(box, get), "Shop\n");
}

/* The sandbox and the build may well be in /tmp, so what is needed of them is opened first. */
static const char with_private_tmp[] = "exec 3<\"$0\" 4<\"$2\" && mount -t tmpfs none /tmp && "
				       "exec /proc/self/fd/3 \"$1\" /proc/self/fd/4 \"$3\"";

static void a_jvm_with_a_private_tmp_is_found(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "unshare --mount mount -t tmpfs none /tmp");

	struct child *jvm =
		fake_start(box, made_jvm(box, "Shop"),
			   WORDS("unshare", "--mount", "sh", "-c", with_private_tmp), WORDS("map"));

	assert_false(file_exists(fake_path(box, jvm->pid)));
	assert_running(box, jvm->pid);
}

static void a_jvm_in_a_container_goes_by_its_outer_pid(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "unshare -mpf --mount-proc mount -t tmpfs none /tmp");

	struct child *container =
		fake_start(box, made_jvm(box, "Shop"),
			   WORDS("unshare", "-mpf", "--mount-proc", "sh", "-c", with_private_tmp),
			   WORDS("lock"));

	assert_running(box, wrapped_pid(box, container));
}

static void a_container_that_shares_tmp_does_not_lend_its_jvm_to_our_pid_1(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "unshare -pf true");

	pid_t pid = wrapped_pid(
		box, fake_start(box, made_jvm(box, "Shop"), WORDS("unshare", "-pf"), WORDS("map")));
	const perfdata_region *region =
		perfdata_source_region(attach_saved(box, fake_path(box, 1)));

	assert_running(box, pid);
	assert_int_equal(region->state, PERFDATA_LIVE);
	assert_int_equal(region->pid, pid);
	assert_string_equal(listed_as(box, 1), "not listed");
	assert_int_equal(jstat(box, 1).status, 1);
}

static void a_starting_jvm_is_not_ready_and_jstat_waits_for_it(void **state)
{
	struct sandbox *box = *state;
	struct made_file *file = made_jvm(box, "Shop");
	perfdata_source *source;

	file->bytes[AT_ACCESSIBLE] = 0;

	struct child *jvm = fake_jvm(box, file);
	struct child *waiting = child_start(box, "perfstat", "jstat", "-snap", jvm->pid_text, NULL);

	assert_int_equal(perfdata_attach_pid(jvm->pid, &source, NULL), -EAGAIN);
	assert_fails(show(box, jvm->pid), 3, "not ready");
	file->bytes[AT_ACCESSIBLE] = 1;
	made_save(box, file, fake_path(box, jvm->pid));
	assert_contains(assert_succeeds(child_wait(waiting)), "Shop");
}

static void an_accessible_jvm_is_not_ready_until_it_has_a_start_time(void **state)
{
	struct sandbox *box = *state;
	struct made_file *file = made_blank(box, false);
	size_t begin = made_events(file, "sun.rt.createVmBeginTime", 0);
	struct child *jvm = fake_jvm(box, file);

	assert_fails(show(box, jvm->pid), 3, "not ready");
	made_set(file, begin, MADE_BEGIN_MS);
	made_save(box, file, fake_path(box, jvm->pid));
	assert_succeeds(show(box, jvm->pid));
}

static void a_jvm_that_died_while_starting_is_not_waited_for(void **state)
{
	struct made_file *file = made_jvm(*state, "Shop");
	struct child *heir = child_start(*state, "cat", NULL);

	file->bytes[AT_ACCESSIBLE] = 0;
	made_save(*state, file, fake_path(*state, heir->pid));
	assert_fails(jstat(*state, heir->pid), 1, "ended while starting");
	assert_string_equal(listed_as(*state, heir->pid), "not listed");
}

static void a_reader_takes_no_lock_and_sends_no_signal(void **state)
{
	struct sandbox *box = *state;

	skip_unless_shell_can(box, "strace -o /dev/null true");

	struct child *jvm = fake_start(box, made_jvm(box, "Shop"), NULL, WORDS("lock"));

	/* The leak checker cannot work in a traced process. */
	assert_succeeds(run_shell(box,
				  "ASAN_OPTIONS=detect_leaks=0 strace -fo calls "
				  "sh -c 'perfstat jps; perfstat jstat -gc %d 1 2'",
				  jvm->pid));

	const char *calls = read_file(box, "calls", NULL);
	const char *const *forbidden = WORDS("flock(", "SETLK", "kill(", "send_signal(", "O_RDWR");

	assert_contains(calls, fake_path(box, jvm->pid));
	for (; *forbidden; forbidden++)
		assert_lacks(calls, *forbidden);
}

static void run_reports_the_final_values_of_a_jvm_that_takes_its_file_along(void **state)
{
	struct sandbox *box = *state;
	struct made_file *file = made_jvm(box, "Shop");

	made_events(file, "sun.ci.totalCompiles", 1);

	struct child *runner =
		fake_start(box, file,
			   WORDS(program_path(box, "perfstat"), "run", "-w", "run.db", "-i", "10ms",
				 "--check", "sun.ci.totalCompiles == 13"),
			   WORDS("map"));

	wait_until(run(box, "perfstat", "show", "-f", "run.db", NULL).status == 0);
	made_events(file, "sun.ci.totalCompiles", 13);
	made_save(box, file, fake_path(box, wrapped_pid(box, runner)));
	assert_matches(assert_succeeds(child_wait(runner)), "^Shop .* exited ");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_mapping_or_a_lock_shows_life_until_the_kill),
		sandbox_test(a_jvm_that_is_killed_and_not_yet_reaped_is_dead),
		sandbox_test(a_killed_jvm_is_dead_while_its_memory_is_still_being_freed),
		sandbox_test(a_jvm_that_takes_its_file_along_has_exited),
		sandbox_test(a_jvm_that_exits_during_a_reading_has_not_died),
		sandbox_test(a_lock_is_not_missed_when_others_go_during_the_search),
		sandbox_test(a_jvm_outlives_the_removal_of_its_file),
		sandbox_test(a_stale_file_is_not_credited_to_the_next_owner_of_its_pid),
		sandbox_test(a_copy_is_not_live_even_under_the_name_of_the_original),
		sandbox_test(twins_have_uuids_of_their_own_that_last_beyond_death),
		sandbox_test(uptime_runs_on_without_a_tick_counter),
		sandbox_test(a_jvm_without_a_lock_whose_mappings_are_hidden_is_judged_by_its_age),
		sandbox_test(a_jvm_with_a_private_tmp_is_found),
		sandbox_test(a_jvm_in_a_container_goes_by_its_outer_pid),
		sandbox_test(a_container_that_shares_tmp_does_not_lend_its_jvm_to_our_pid_1),
		sandbox_test(a_starting_jvm_is_not_ready_and_jstat_waits_for_it),
		sandbox_test(an_accessible_jvm_is_not_ready_until_it_has_a_start_time),
		sandbox_test(a_jvm_that_died_while_starting_is_not_waited_for),
		sandbox_test(a_reader_takes_no_lock_and_sends_no_signal),
		sandbox_test(run_reports_the_final_values_of_a_jvm_that_takes_its_file_along),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
