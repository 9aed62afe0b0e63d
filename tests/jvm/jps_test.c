/* jps_test.c - the fields and formats of jps. */
#include "common/array.h"
#include "tests/jvm/fake.h"

static pid_t start_shop(struct sandbox *box)
{
	struct made_file *file = made_jvm(box, "/srv/shop.jar --port 80");

	made_string(file, "java.rt.vmArgs", "-Xmx1g -Dmotd=a\r\nb");
	made_string(file, "java.rt.vmFlags", "");
	return fake_jvm(box, file)->pid;
}

static void assert_line(struct sandbox *box, const char *options, pid_t pid, const char *wanted)
{
	const char *output = assert_succeeds(run_shell(box, "perfstat jps %s", options));

	assert_string_equal(jps_line(box, output, pid) ?: "not listed", wanted);
}

static void letters_choose_the_fields_and_their_order_is_fixed(void **state)
{
	static const char *const lines[][2] = {
		{ "", " shop.jar" },
		{ "-q -l", "" },
		{ "-l -J-Xms8m", " /srv/shop.jar" },
		{ "-m", " shop.jar --port 80" },
		{ "-V", " shop.jar" },
		{ "-Vv -ml", " /srv/shop.jar --port 80 -Xmx1g -Dmotd=a\\r\\nb" },
		{ "-m -o csv", ",shop.jar,'--port 80" },
	};
	pid_t pid = start_shop(*state);

	for (size_t row = 0; row < COUNT_OF(lines); row++)
		assert_line(*state, lines[row][0], pid, lines[row][1]);
}

static void a_missing_counter_is_unknown_and_an_empty_name_keeps_its_space(void **state)
{
	pid_t bare = fake_jvm(*state, made_jvm(*state, NULL))->pid;
	pid_t embedded = fake_jvm(*state, made_jvm(*state, ""))->pid;

	assert_line(*state, "-mvV", bare, " Unknown Unknown Unknown Unknown");
	assert_line(*state, "-m", embedded, " ");
}

static void a_link_named_jps_prints_json_too(void **state)
{
	pid_t pid = start_shop(*state);

	assert_contains(
		assert_succeeds(run_shell(
			*state, "ln -s \"$(command -v perfstat)\" jps && ./jps -mV -o json")),
		sandbox_format(*state,
			       "{\"schema\":1,\"pid\":%d,\"name\":\"shop.jar\","
			       "\"arguments\":\"--port 80\",\"jvm_flags\":\"\"}\n",
			       pid));
}

static void a_mistake_is_status_1_and_help_is_not_one(void **state)
{
	assert_fails(run(*state, "perfstat", "jps", "-x", NULL), 1, "unknown option '-x'");
	assert_fails(run(*state, "perfstat", "jps", "-ql", NULL), 1, "unknown option '-ql'");
	assert_fails(run(*state, "perfstat", "jps", "elsewhere", NULL), 1, "names a host");
	assert_contains(assert_succeeds(run(*state, "perfstat", "jps", "-help", NULL)),
			"Usage: jps");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(letters_choose_the_fields_and_their_order_is_fixed),
		sandbox_test(a_missing_counter_is_unknown_and_an_empty_name_keeps_its_space),
		sandbox_test(a_link_named_jps_prints_json_too),
		sandbox_test(a_mistake_is_status_1_and_help_is_not_one),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
