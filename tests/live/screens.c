/* screens.c - what the tests of the live view share. */
#include "tests/live/screens.h"

#include <regex.h>
#include <stdlib.h>

struct child *start_shop(struct sandbox *box, const char *const *lines)
{
	return child_ask_each(child_start(box, "tests/publisher", "shop", NULL), lines);
}

struct terminal *start_top(struct sandbox *box, const char *arguments)
{
	struct terminal *terminal = terminal_start(box, 80, 24, "perfstat top %s", arguments);

	terminal_await(terminal, "q quit");
	return terminal;
}

char *await_match(struct terminal *terminal, const char *pattern)
{
	struct deadline deadline = deadline_start();
	regex_t expression;
	char *screen;

	assert_int_equal(regcomp(&expression, pattern, REG_EXTENDED | REG_NEWLINE), 0);
	do
		screen = terminal_screen(terminal);
	while (regexec(&expression, screen, 0, NULL, 0) != 0 && deadline_pause(&deadline));
	regfree(&expression);
	assert_matches(screen, pattern);
	return screen;
}

long pane_number(struct terminal *terminal, const char *format)
{
	return strtol(terminal_command(terminal, WORDS("display-message", "-p", format)), NULL, 10);
}
