/* jdk_test.c - a real JVM, read by perfstat and by the installed JDK's own jstat and jps. */
#include "common/array.h"
#include "tests/jvm/fake.h"

#include "tests/support/json.h"

#include <stdlib.h>
#include <string.h>

#define FULL_COLLECTIONS "sun.gc.collector.1.invocations"

/* Makes the JDK's tools start sooner, and keeps them from removing stale files. */
#define QUICKLY "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"

static struct child *start_idle(struct sandbox *box, const char *collector)
{
	skip_without_program(box, "javac");
	assert_succeeds(run(box, "javac", QUICKLY, "-d", ".",
			    source_path(box, "tests/jvm/Idle.java"), NULL));

	struct child *jvm =
		child_start(box, "java", collector, "-Xmx32m", "-cp", ".", "Idle", "one two", NULL);

	assert_string_equal(child_read_line(jvm), "ready");
	return jvm;
}

static void skip_before_jdk_17(struct sandbox *box)
{
	skip_without_program(box, "javac");

	const char *version = assert_succeeds(run_shell(box, "javac -J-Xint -version 2>&1"));

	if (strtol(version + strcspn(version, "0123456789"), NULL, 10) < 17)
		skip_because("before JDK 17, jstat lays its views out differently");
}

static void assert_same_as_jstat(struct sandbox *box, const char *view, const char *option,
				 const char *target)
{
	assert_prints(run(box, "perfstat", "jstat", view, option, target, NULL),
		      assert_succeeds(run(box, "jstat", QUICKLY, view, option, target, NULL)));
}

static void a_stopped_jvm_reads_the_same_as_in_jstat_and_jps(void **state)
{
	struct sandbox *box = *state;

	skip_before_jdk_17(box);

	struct child *jvm = start_idle(box, "-XX:+UseG1GC");
	char *views = assert_succeeds(run(box, "jstat", QUICKLY, "-options", NULL));

	child_ask(jvm, "collect");
	child_signal(jvm, SIGSTOP);
	assert_prints(run(box, "perfstat", "jstat", "-options", NULL), views);
	for (char **view = split_lines(box, views, NULL); *view; view++)
		assert_same_as_jstat(box, *view, "-h1", jvm->pid_text);
	assert_same_as_jstat(box, "-snap", "-v", jvm->pid_text);
	assert_same_as_jstat(box, "-snap", "-J-Djstat.showUnsupported=true", jvm->pid_text);

	for (const char *const *option = WORDS("-q", "-m", "-lmvV"); *option; option++) {
		const char *ours = assert_succeeds(run(box, "perfstat", "jps", *option, NULL));
		const char *theirs = assert_succeeds(run(box, "jps", QUICKLY, *option, NULL));

		assert_string_equal(jps_line(box, ours, jvm->pid) ?: "not in ours",
				    jps_line(box, theirs, jvm->pid) ?: "not in theirs");
	}
	child_signal(jvm, SIGCONT);
	assert_succeeds(child_wait(jvm));
}

static void assert_one_collection_shows(struct sandbox *box, struct child *jvm)
{
	const char *pid = jvm->pid_text;

	assert_succeeds(run_shell(box, "perfstat show -p %s -o json >before", pid));
	assert_prints(run(box, "perfstat", "get", "-p", pid, FULL_COLLECTIONS, NULL), "0\n");
	child_ask(jvm, "collect");

	json_object *change = parse_json(box, assert_succeeds(run(box, "perfstat", "diff", "before",
								  "-p", pid, "-o", "json", NULL)));

	assert_int_equal(member_unsigned(find_metric(change, FULL_COLLECTIONS), "delta"), 1);
	assert_string_equal(member_text(find_metric(change, "sun.gc.collector.1.time"), "unit"),
			    "nanoseconds");
}

static void every_command_works_on_a_jvm_and_knows_when_it_is_killed(void **state)
{
	static const char *const commands[][2] = {
		{ "list -o json | grep \"pid\\\":$P,\"", "\"name\":\"Idle\".*\"state\":\"live\"" },
		{ "show -p $P 'sun.gc.*'", "sun.gc.lastCause +System.gc\\(\\)" },
		{ "show -p $P -o prometheus", "^sun_gc_collector_1_invocations_total.* 1$" },
		{ "sample -p $P -i 10ms -c 2 -o json $C", "\"value\":1,\"delta\":0,\"rate\":0" },
		{ "record -p $P -i 10ms -c 2 -w history && perfstat get -f history $C", "^1$" },
		{ "check -p $P \"$C == 1 and sun.gc.collector.1.time < 1h\" && echo true", "true" },
		{ "windows -f history $C", FULL_COLLECTIONS },
	};
	struct sandbox *box = *state;
	struct child *jvm = start_idle(box, "-XX:+UseSerialGC");

	assert_one_collection_shows(box, jvm);
	for (size_t row = 0; row < COUNT_OF(commands); row++)
		assert_matches(assert_succeeds(run_shell(box, "P=%d C=%s; perfstat %s", jvm->pid,
							 FULL_COLLECTIONS, commands[row][0])),
			       commands[row][1]);

	/* Any JVM that starts on this machine removes the file, so it is opened before the kill. */
	char *file =
		find_files(box, sandbox_format(box, "/tmp/hsperfdata_*/%d", jvm->pid), NULL)[0];
	perfdata_source *source = attach_saved(box, file);

	child_end(jvm, SIGKILL);
	assert_int_not_equal(perfdata_snapshot_region(read_source(box, source))->state,
			     PERFDATA_LIVE);
	assert_null(jps_line(box, assert_succeeds(run(box, "perfstat", "jps", NULL)), jvm->pid));
	assert_int_equal(run(box, "perfstat", "jstat", "-gc", jvm->pid_text, NULL).status, 1);
	remove(file);
}

static void the_jdk_reads_what_show_writes(void **state)
{
	struct sandbox *box = *state;

	skip_without_program(box, "jstat");

	struct child *app = child_start(box, "tests/publisher", "shop", NULL);
	const char *address = sandbox_format(box, "file://%s", sandbox_path(box, "exported"));

	child_ask(app, "add orders 3");
	child_ask(app, "real load 0.25");
	child_ask(app, "record checkout 1500");
	assert_prints(run_shell(box, "perfstat show -n shop -o hsperfdata >exported"), "");

	const char *theirs = assert_succeeds(run(box, "jstat", QUICKLY, "-snap", address, NULL));

	assert_matches(theirs, "^orders=3$");
	assert_matches(theirs, "^load=\"0.25\"$");
	assert_matches(theirs, "^checkout.sum=1500$");
	assert_prints(run(box, "perfstat", "jstat", "-snap", address, NULL), theirs);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_stopped_jvm_reads_the_same_as_in_jstat_and_jps),
		sandbox_test(every_command_works_on_a_jvm_and_knows_when_it_is_killed),
		sandbox_test(the_jdk_reads_what_show_writes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
