/* page_test.c - perfd's page in headless Chromium. What each test does is in scenarios.js. */
#include "tests/support/support.h"

/* A browser takes longer to start than a scenario to play, so they all share one. */
static struct child *player;

static struct child *start_player(struct sandbox *box)
{
	skip_without_program(box, "node");
	skip_without_program(box, "chromium");
	if (!file_exists(source_path(box, "node_modules/playwright-core")))
		skip_because("playwright-core is not installed; `make deps` installs it");

	char *browser = split_lines(box, run_shell(box, "command -v chromium").out, NULL)[0];

	return child_start(box, "node", source_path(box, "tests/web/scenarios.js"), browser,
			   program_path(box, "perfd"), program_path(box, "tests/publisher"), NULL);
}

static void play(struct sandbox *box, const char *scenario)
{
	if (!player)
		player = start_player(box);
	assert_string_equal(child_ask(player, "%s", scenario), "");
}

static int end_player(void **state)
{
	if (player)
		child_wait(player);
	return sandbox_teardown(state);
}

#define SCENARIO(name) \
	static void name(void **state) \
	{ \
		play(*state, #name); \
	}

SCENARIO(a_new_process_shows_its_metrics_charts_spans_and_alerts)
SCENARIO(hostile_text_stays_text)
SCENARIO(a_shared_link_shows_the_same_past_to_somebody_else)
SCENARIO(runs_that_overlap_are_told_apart)
SCENARIO(the_keyboard_is_enough)
SCENARIO(neither_a_dead_process_nor_a_lost_perfd_looks_live)

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_new_process_shows_its_metrics_charts_spans_and_alerts),
		cmocka_unit_test(hostile_text_stays_text),
		cmocka_unit_test(a_shared_link_shows_the_same_past_to_somebody_else),
		cmocka_unit_test(runs_that_overlap_are_told_apart),
		cmocka_unit_test(the_keyboard_is_enough),
		cmocka_unit_test(neither_a_dead_process_nor_a_lost_perfd_looks_live),
	};

	return cmocka_run_group_tests(tests, sandbox_setup, end_player);
}
