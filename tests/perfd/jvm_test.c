/* jvm_test.c - perfd serves JVMs like any other program. */
#include "tests/jvm/fake.h"
#include "tests/perfd/daemon.h"

#include <string.h>
#include <unistd.h>

#define WITH_JVMS "discovery: { processes: no }"

static void a_jvm_that_is_starting_is_served_once_ready_without_its_command_line(void **state)
{
	struct sandbox *box = *state;
	struct made_file *file = made_jvm(box, "Shop --password=hunter2");
	/* perfd sees every JVM of the machine, those of another run of this test included. */
	const char *counter = sandbox_format(box, "run%dcount", getpid());

	made_events(file, sandbox_format(box, "sun.test.%s", counter), 42);
	made_put(file, AT_ACCESSIBLE, 1, 0);

	struct child *jvm = fake_jvm(box, file);
	struct daemon *daemon = daemon_start(box, WITH_JVMS);

	assert_null(listed_run(daemon, jvm));
	made_put(file, AT_ACCESSIBLE, 1, 1);
	made_save(box, file, fake_path(box, jvm->pid));
	await_exposed(daemon, sandbox_format(box, "sun_test_%s_total", counter), "", 42);
	assert_true(json_object_get_boolean(member_at(listed_run(daemon, jvm), "jvm")));
	assert_lacks(scrape(daemon), "hunter2");

	child_end(jvm, SIGKILL);
	wait_until(strcmp(listed_state(daemon, jvm), "dead") == 0);
	assert_lacks(scrape(daemon), counter);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_jvm_that_is_starting_is_served_once_ready_without_its_command_line),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
