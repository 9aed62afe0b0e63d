/* timing_test.c - each timing example shows what it says that it does. */
#include "tests/support/support.h"

#include "tests/support/json.h"

/* Runs an example to its end with @setting in its environment, and keeps its region. */
static char *run_example(struct sandbox *box, const char *name, const char *setting)
{
	return assert_succeeds(run_with(
		box, (struct launch){ .argv = WORDS(sandbox_format(box, "examples/%s", name)),
				      .environment = WORDS("PERFDATA_KEEP=1", setting) }));
}

static char *read_region(struct sandbox *box, const char *command)
{
	return assert_succeeds(
		run(box, "perfstat", command, "-f", region_file(box, "*"), "-o", "json", NULL));
}

static uint64_t figure(json_object *snapshot, const char *series, const char *field)
{
	return member_unsigned(find_metric(snapshot, series), field);
}

static size_t count_events(const char *trace, struct sandbox *box, const char *name)
{
	return count_occurrences(trace, sandbox_format(box, "\"name\":\"%s\"", name));
}

static void the_operation_table_reports_only_what_ran_while_timed(void **state)
{
	const char *report = run_example(*state, "operations", NULL);
	json_object *snapshot = parse_json(*state, read_region(*state, "show"));

	assert_contains(report, "look_up");
	assert_lacks(report, "clear");
	assert_int_equal(figure(snapshot, "store.operation{name=insert}", "count"), 10);
	assert_true(figure(snapshot, "store.operation{name=flush}", "cpu") <
		    figure(snapshot, "store.operation{name=flush}", "total"));
}

static void the_operation_table_names_the_switch_that_is_off(void **state)
{
	const char *report = run_example(*state, "operations", "PERFDATA_TIMING=off");

	assert_contains(report, "PERFDATA_TIMING");
	assert_lacks(report, "look_up");
}

static void perfstat_run_leaves_the_report_to_its_program(void **state)
{
	struct sandbox *box = *state;

	assert_succeeds(run_shell(box, "PERFDATA_REPORT=report '%s' run -- '%s' 2>&1",
				  program_path(box, "perfstat"),
				  program_path(box, "examples/loader")));
	assert_contains(assert_succeeds(run(box, "cat", "report", NULL)), "loader.initialise");
}

static void the_self_times_of_the_loader_add_up_to_its_total(void **state)
{
	uint64_t self = 0;

	assert_contains(run_example(*state, "loader", NULL), "loader.initialise");
	json_object *snapshot = parse_json(*state, read_region(*state, "show"));
	uint64_t total = figure(snapshot, "loader.load", "total");

	for (const char *const *step =
		     WORDS("loader.load", "loader.parse", "loader.link", "loader.initialise");
	     *step; step++) {
		assert_int_equal(figure(snapshot, *step, "count"), 500);
		self += figure(snapshot, *step, "self");
	}
	/* Each of the spans is rounded to a nanosecond. */
	assert_near(self, total, 2000);
	assert_int_equal(total, figure(snapshot, "loader.load", "max"));
	assert_true(figure(snapshot, "loader.load", "sum") > total);
}

static void the_collector_sums_up_and_traces_every_phase(void **state)
{
	const char *summary = run_example(*state, "collector", "PERFDATA_TRACE=gc.phase");
	json_object *snapshot = parse_json(*state, read_region(*state, "show"));

	assert_matches(summary, "^sweep +20 .* us$");
	assert_matches(summary, "^reclaimed +20 .* KiB$");
	assert_int_equal(figure(snapshot, "perfdata.errors", "value"), 0);
	assert_true(figure(snapshot, "gc.phase{name=cycle}", "sum") >=
		    figure(snapshot, "gc.phase{name=mark}", "sum") +
			    figure(snapshot, "gc.phase{name=sweep}", "sum"));
	assert_int_equal(count_events(read_region(*state, "trace"), *state, "gc.phase"), 60);
}

static void the_allocator_writes_just_the_events_that_are_asked_for(void **state)
{
	run_example(*state, "allocator", "PERFDATA_TRACE=page.allocation,page.clear");
	const char *trace = read_region(*state, "trace");

	assert_int_equal(count_events(trace, *state, "page.allocation"), 40);
	assert_int_equal(count_events(trace, *state, "page.clear"), 40);
	assert_int_equal(count_events(trace, *state, "page.size"), 0);
	assert_contains(trace, "\"free\":15728640");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(the_operation_table_reports_only_what_ran_while_timed),
		sandbox_test(the_operation_table_names_the_switch_that_is_off),
		sandbox_test(perfstat_run_leaves_the_report_to_its_program),
		sandbox_test(the_self_times_of_the_loader_add_up_to_its_total),
		sandbox_test(the_collector_sums_up_and_traces_every_phase),
		sandbox_test(the_allocator_writes_just_the_events_that_are_asked_for),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
