/* page_test.c - perfd's page in headless Chromium. What each test does is in scenarios.js. */
#include "tests/support/support.h"

static void play(struct sandbox *box, const char *scenario)
{
	skip_without_program(box, "node");
	skip_without_program(box, "chromium");
	if (!file_exists(source_path(box, "node_modules/playwright-core")))
		skip_because("playwright-core is not installed; `make deps` installs it");

	char *browser = split_lines(box, run_shell(box, "command -v chromium").out, NULL)[0];

	assert_succeeds(run(box, "node", source_path(box, "tests/web/scenarios.js"), scenario,
			    browser, program_path(box, "perfd"),
			    program_path(box, "tests/publisher"), NULL));
}

#define SCENARIO(name) \
	static void name(void **state) \
	{ \
		play(*state, #name); \
	}

SCENARIO(a_new_process_shows_its_metrics_charts_spans_and_alerts)
SCENARIO(hostile_text_stays_text)
SCENARIO(a_shared_link_shows_the_same_past_to_somebody_else)
SCENARIO(the_keyboard_is_enough)
SCENARIO(neither_a_dead_process_nor_a_lost_perfd_looks_live)

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(a_new_process_shows_its_metrics_charts_spans_and_alerts),
		sandbox_test(hostile_text_stays_text),
		sandbox_test(a_shared_link_shows_the_same_past_to_somebody_else),
		sandbox_test(the_keyboard_is_enough),
		sandbox_test(neither_a_dead_process_nor_a_lost_perfd_looks_live),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
