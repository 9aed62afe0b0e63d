/* life_test.c - a region's file, from the open to the exit or the crash. */
#include "tests/writer/look.h"

#include <libgen.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define OPTIONS(...) (&(perfdata_options){ sizeof(perfdata_options), __VA_ARGS__ })

PERFDATA_DEFINE(counter, counter, "counter", PERFDATA_EVENTS, NULL);

static void open_and_count(void)
{
	open_test();
	perfdata_add(counter, 500);
	perfdata_level_add(new_level("level"), 3);
	perfdata_start(new_timer("timer"));
}

static void count_at_exit(void)
{
	perfdata_inc(counter);
}

static void open_count_and_exit(void)
{
	atexit(count_at_exit);
	open_and_count();
	exit(0);
}

static void a_clean_exit_removes_the_file(void)
{
	CHECK_EQUAL(reap(fork_to(open_count_and_exit)), 0);
	CHECK_EQUAL(region_count("*"), 0);
}

static void a_kept_file_reads_as_exited_with_its_final_values(void)
{
	CHECK_EQUAL(reap(fork_to(open_count_and_exit)), 0);
	CHECK_EQUAL(state_of("test"), PERFDATA_EXITED);
	CHECK_EQUAL(seen("counter").counter, 501);
}

static void a_stopped_process_lives_and_a_killed_one_is_dead_at_once(void)
{
	pid_t child = fork_to_linger(open_and_count);

	kill(child, SIGSTOP);
	CHECK(waitpid(child, NULL, WUNTRACED) == child);
	CHECK_EQUAL(state_of("test"), PERFDATA_LIVE);
	CHECK_EQUAL(seen("level").integer, 3);
	kill_and_reap(child);
	CHECK_EQUAL(state_of("test"), PERFDATA_DEAD);
	CHECK_EQUAL(perfdata_snapshot_region(look())->pid, child);
	CHECK_EQUAL(seen("counter").counter, 500);
	CHECK_EQUAL(seen("level").integer, 0);
	CHECK_EQUAL(seen("timer").distribution->active, 0);
	CHECK_EQUAL(perfdata_snapshot_span(look(), 0)->age_ns, PERFDATA_UNKNOWN);
}

static void check_modes_under(mode_t mask)
{
	struct stat status;

	umask(mask);
	open_test();

	char *path = strdup(region_path("test"));

	CHECK(stat(path, &status) == 0 && (status.st_mode & 07777) == 0600);
	CHECK(stat(dirname(path), &status) == 0 && (status.st_mode & 07777) == 0700);
	CHECK(perfdata_snapshot_region(look())->uuid[14] == '4');
	free(path);
}

static void the_file_and_its_directory_are_private_under_a_loose_umask(void)
{
	check_modes_under(0);
}

static void the_file_and_its_directory_are_usable_under_a_tight_umask(void)
{
	check_modes_under(0377);
}

static void a_failed_open_leaves_the_program_counting(void)
{
	struct {
		perfdata_options known;
		uint64_t newer;
	} future = { { .size = sizeof(future) }, 1 };

	CHECK_EQUAL(perfdata_open("../escape", NULL), -EINVAL);
	CHECK_CONTAINS(last_error(), "../escape");
	CHECK_EQUAL(perfdata_open(NULL, NULL), -EINVAL);
	CHECK_EQUAL(perfdata_open("test", &(perfdata_options){ 0 }), -EINVAL);
	CHECK_EQUAL(perfdata_open("test", OPTIONS(.group = "no such group")), -EINVAL);
	CHECK_EQUAL(perfdata_open("test", &future.known), -E2BIG);
	perfdata_inc(counter);
	future.newer = 0;
	CHECK_EQUAL(perfdata_open("test", &future.known), 0);
	CHECK_EQUAL(perfdata_open("test", NULL), 0);
	CHECK_EQUAL(perfdata_open("another", NULL), -EALREADY);
	CHECK_EQUAL(seen("perfdata.errors").counter, 6);
	CHECK_EQUAL(seen("counter").counter, 1);
}

static void after_a_close_counting_goes_on_in_private(void)
{
	open_and_count();

	perfdata_source *source = attach("test");

	perfdata_close();
	perfdata_close();
	perfdata_inc(counter);
	CHECK_EQUAL(region_count("*"), 0);
	CHECK_EQUAL(perfdata_snapshot_region(look_through(source))->state, PERFDATA_EXITED);
	CHECK_EQUAL(value_in(look_through(source), "counter").counter, 500);
	CHECK_EQUAL(perfdata_open("again", OPTIONS(.instance = "blue")), 0);
	CHECK_EQUAL(value_in(look_at("again"), "counter").counter, 501);
	CHECK_EQUAL(value_in(look_at("again"), "level").integer, 3);
	CHECK(strcmp(perfdata_snapshot_region(look_at("again"))->instance, "blue") == 0);
	perfdata_detach(source);
}

static void the_switch_opens_under_the_programs_name_until_it_picks_one(void)
{
	perfdata_inc(counter);
	CHECK_EQUAL(value_in(look_at("life_test"), "counter").counter, 1);
	open_test();
	CHECK_EQUAL(region_count("*"), 1);
	CHECK_EQUAL(seen("counter").counter, 1);
}

static void the_switch_can_keep_it_private(void)
{
	open_and_count();
	CHECK_EQUAL(region_count("*"), 0);
	CHECK_EQUAL(perfdata_counter_get(counter), 500);
}

static void the_switch_can_discard_everything(void)
{
	open_and_count();
	CHECK_EQUAL(region_count("*"), 0);
	CHECK_EQUAL(perfdata_counter_get(counter), 0);
}

static void a_switch_that_means_nothing_is_an_error(void)
{
	CHECK_CONTAINS(last_error(), "must be on, private or off");
}

static void the_instance_comes_from_the_environment(void)
{
	open_test();
	CHECK(strcmp(perfdata_snapshot_region(look())->instance, "eu-1") == 0);
}

static void a_program_may_choose_the_directory_unless_its_starter_did(void)
{
	char *given = getenv("PERFDATA_DIR");

	CHECK(setenv("PERFDATA_DIR", ".", 1) == 0);
	open_test();
	CHECK_EQUAL(region_count("test"), !given);
}

static void time_and_exit(void)
{
	perfdata_timer_record(new_timer("timer"), 2000);
	exit(0);
}

static void check_report(void)
{
	char text[400] = { 0 };
	FILE *file = fopen("report.txt", "r");

	CHECK(file && fread(text, 1, sizeof(text) - 1, file) > 0);
	CHECK_CONTAINS(text, "1 events, 2.000us");
	fclose(file);
}

static void the_report_is_printed_at_exit(void)
{
	CHECK_EQUAL(reap(fork_to(time_and_exit)), 0);
	check_report();
}

static pid_t *straggler;
static bool stops_in_exit;

/* Runs after the library's report, and before it leaves the region. */
__attribute__((destructor(102))) static void stop_in_exit(void)
{
	if (stops_in_exit)
		raise(SIGSTOP);
}

static void exit_slowly(void)
{
	stops_in_exit = true;
	exit(0);
}

static void exit_while_a_worker_does(void)
{
	open_test();

	pid_t worker = fork_to(exit_slowly);

	*straggler = worker;
	CHECK(waitpid(worker, NULL, WUNTRACED) == worker);
	time_and_exit();
}

static void of_two_processes_that_exit_together_the_later_reports(void)
{
	straggler = shared_memory(sizeof(*straggler));
	CHECK_EQUAL(reap(fork_to(exit_while_a_worker_does)), 0);
	kill(*straggler, SIGKILL);
	check_report();
}

static size_t crash_number;

static void open_with_numbered_instance(void)
{
	CHECK_EQUAL(perfdata_open("test", OPTIONS(.instance = numbered("", crash_number))), 0);
}

static void open_under_a_longer_name(void)
{
	CHECK_EQUAL(perfdata_open("test.other", NULL), 0);
}

static void a_new_region_prunes_all_but_the_oldest_and_newest_dead(void)
{
	perfdata_listing *listing;
	unsigned instances = 0;
	pid_t living = fork_to_linger(open_with_numbered_instance);

	kill_and_reap(fork_to_linger(open_under_a_longer_name));
	for (crash_number = 1; crash_number <= 8; crash_number++)
		kill_and_reap(fork_to_linger(open_with_numbered_instance));
	open_with_numbered_instance();
	CHECK_EQUAL(region_count("test.other"), 1);
	CHECK_EQUAL(perfdata_discover(PERFDATA_DISCOVER_REGIONS, &listing), 0);
	for (size_t index = 0; index < perfdata_listing_count(listing); index++) {
		perfdata_source *source;

		CHECK_EQUAL(perfdata_attach_entry(perfdata_listing_entry(listing, index), &source,
						  NULL),
			    0);

		const char *instance = perfdata_source_region(source)->instance;

		instances |= instance ? 1U << (instance[0] - '0') : 0;
		perfdata_detach(source);
	}
	CHECK_EQUAL(instances, 1 << 0 | 1 << 1 | 1 << 6 | 1 << 7 | 1 << 8 | 1 << 9);
	perfdata_listing_release(listing);
	kill_and_reap(living);
}

RUN_SCENARIOS(SCENARIO(a_clean_exit_removes_the_file),
	      SCENARIO_WITH(a_kept_file_reads_as_exited_with_its_final_values, "PERFDATA_KEEP=1"),
	      SCENARIO(a_stopped_process_lives_and_a_killed_one_is_dead_at_once),
	      SCENARIO(the_file_and_its_directory_are_private_under_a_loose_umask),
	      SCENARIO(the_file_and_its_directory_are_usable_under_a_tight_umask),
	      SCENARIO(a_failed_open_leaves_the_program_counting),
	      SCENARIO(after_a_close_counting_goes_on_in_private),
	      SCENARIO_WITH(the_switch_opens_under_the_programs_name_until_it_picks_one,
			    "PERFDATA=on"),
	      SCENARIO_WITH(the_switch_can_keep_it_private, "PERFDATA=private"),
	      SCENARIO_WITH(the_switch_can_discard_everything, "PERFDATA=off"),
	      SCENARIO_WITH(a_switch_that_means_nothing_is_an_error, "PERFDATA=maybe"),
	      SCENARIO_WITH(the_instance_comes_from_the_environment, "PERFDATA_INSTANCE=eu-1"),
	      SCENARIO(a_program_may_choose_the_directory_unless_its_starter_did),
	      SCENARIO_WITH(a_program_may_choose_the_directory_unless_its_starter_did,
			    "PERFDATA_DIR"),
	      SCENARIO_WITH(the_report_is_printed_at_exit, "PERFDATA_REPORT=report.txt"),
	      SCENARIO_WITH(of_two_processes_that_exit_together_the_later_reports,
			    "PERFDATA_REPORT=report.txt"),
	      SCENARIO(a_new_region_prunes_all_but_the_oldest_and_newest_dead))
