/* completion_test.c - completion, from the hidden command and in real shells. */
#include "tests/cli/stories.h"
#include "tests/support/terminal.h"

#define COMPLETE(box, ...) PERFSTAT(box, "__complete", __VA_ARGS__)

static struct child *start_busy_shop(struct sandbox *box)
{
	return start_shop(box, "instance=europe",
			  WORDS("add http.requests{code=200} 1", "add http.requests{code=500} 1",
				"record http.handle 5"));
}

static void commands_options_and_formats_come_from_the_tables(void **state)
{
	struct sandbox *box = *state;

	assert_prints(COMPLETE(box, "sa"), "sample\n");
	assert_prints(COMPLETE(box, "record", "--w"), "--write\n");
	assert_prints(COMPLETE(box, "list", "-o", ""), "table\njson\ncsv\nprometheus\n");
	assert_int_equal(COMPLETE(box, "show", "-f", "").status, 1);
	assert_int_equal(COMPLETE(box, "run", "--", "").status, 2);
}

static void pids_names_and_metrics_come_from_what_runs(void **state)
{
	struct sandbox *box = *state;
	struct child *shop = start_busy_shop(box);

	assert_contains(assert_succeeds(COMPLETE(box, "-p", "")), shop->pid_text);
	assert_prints(COMPLETE(box, "show", "--name", "shop@"), "shop@europe\n");
	/* JVMs are found all over the machine, and one of them may begin with "sho". */
	assert_matches(assert_succeeds(COMPLETE(box, "show", "--name", "sho")), "^shop@europe$");
	assert_lacks(assert_succeeds(COMPLETE(box, "show", "--name", "mal")), "shop");
	assert_prints(COMPLETE(box, "get", "-n", "shop", "ht"), "http.handle\nhttp.requests\n");
	assert_prints(COMPLETE(box, "get", "-n", "shop", "http.handle:p5"), "http.handle:p50\n");
	assert_prints(COMPLETE(box, "get", "-n", "mall", ""), "");
}

static void a_name_that_a_shell_would_act_on_is_not_offered(void **state)
{
	struct sandbox *box = *state;

	STORY(box, SNAPSHOT(box, 1, A_COUNTER("a$(id)", 1), A_COUNTER("ab", 1)));
	assert_prints(COMPLETE(box, "get", "-f", "story.db", "a"), "ab\n");
}

static void assert_tab_completes(struct sandbox *box, const char *shell, const char *setup)
{
	start_busy_shop(box);

	struct terminal *terminal = terminal_start(box, 120, 24, "%s", shell);

	terminal_type(terminal, sandbox_format(box, "%s; echo $((6 * 7))nd", setup));
	terminal_press(terminal, "Enter");
	terminal_await(terminal, "42nd");
	for (const char *const *start = WORDS("perfstat ge", "-n shop@e", "http.handle:ma"); *start;
	     start++) {
		terminal_type(terminal, *start);
		terminal_press(terminal, "Tab");
	}
	terminal_await(terminal, "perfstat get -n shop@europe http.handle:max");
}

static void tab_completes_in_bash(void **state)
{
	struct sandbox *box = *state;

	write_file(box, "setup",
		   read_file(box, source_path(box, "conf/completion/perfstat.bash"), NULL));
	assert_tab_completes(box, "bash --norc", ". ./setup");
}

static void tab_completes_in_zsh(void **state)
{
	struct sandbox *box = *state;

	skip_without_program(box, "zsh");
	write_file(box, "functions/_perfstat",
		   read_file(box, source_path(box, "conf/completion/perfstat.zsh"), NULL));
	assert_tab_completes(box, "zsh -f",
			     "fpath+=(~/functions); autoload compinit; compinit -u -D");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(commands_options_and_formats_come_from_the_tables),
		sandbox_test(pids_names_and_metrics_come_from_what_runs),
		sandbox_test(a_name_that_a_shell_would_act_on_is_not_offered),
		sandbox_test(tab_completes_in_bash),
		sandbox_test(tab_completes_in_zsh),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
