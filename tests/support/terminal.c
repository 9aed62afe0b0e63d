/* terminal.c - a program on a real terminal: a tmux server of the test's own. */
#include "tests/support/terminal.h"

#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	MOST_WORDS = 24
};

struct terminal {
	struct sandbox *box;
	const char *socket;
	const char *status_file;
	pid_t group; /* of the command */
};

static struct result ask_tmux(struct terminal *terminal, const char *const *words)
{
	/* -N: never start a server, which would not be the test's child. */
	const char *argv[MOST_WORDS] = { "tmux", "-u", "-N", "-S", terminal->socket };

	for (size_t count = 5; *words && count + 1 < MOST_WORDS; count++)
		argv[count] = *words++;
	return run_argv(terminal->box, argv);
}

char *terminal_command(struct terminal *terminal, const char *const *words)
{
	return assert_succeeds(ask_tmux(terminal, words));
}

/* The shell outlives the command and a Ctrl-C, to note the status and to keep the screen. */
static char *write_script(struct terminal *terminal, const char *command)
{
	struct sandbox *box = terminal->box;

	return write_file(box, sandbox_format(box, "%s.sh", terminal->socket),
			  sandbox_format(box,
					 "trap : INT QUIT\nPATH='%s':$PATH\n(%s\n)\n"
					 "echo $? >%s.new\nmv %s.new %s\nexec cat\n",
					 build_path(box, "bin"), command, terminal->status_file,
					 terminal->status_file, terminal->status_file));
}

/* A hang-up would do, but the SIGCONT that comes with it can cancel the stop that LeakSanitizer
 * waits for at exit, and the program then spins for ever. */
static void kill_command(void *thing)
{
	const struct terminal *terminal = thing;

	if (terminal->group > 1)
		kill(-terminal->group, SIGKILL);
}

struct terminal *terminal_start(struct sandbox *box, int columns, int rows, const char *format, ...)
{
	static unsigned started;
	struct terminal *terminal = sandbox_allocate(box, sizeof(*terminal));
	char command[4096];
	va_list arguments;

	skip_without_program(box, "tmux");
	va_start(arguments, format);
	vsnprintf(command, sizeof(command), format, arguments);
	va_end(arguments);

	terminal->box = box;
	terminal->socket = sandbox_format(box, "%s/.tmux%u", box->directory, started++);
	terminal->status_file = sandbox_format(box, "%s.status", terminal->socket);
	child_start(box, "tmux", "-u", "-D", "-S", terminal->socket, "-f", "/dev/null", NULL);
	wait_until(ask_tmux(terminal, WORDS("set", "-g", "status", "off")).status == 0);
	terminal_command(terminal, WORDS("new-session", "-d", "-c", box->directory, "-x",
					 sandbox_format(box, "%d", columns), "-y",
					 sandbox_format(box, "%d", rows), "bash",
					 write_script(terminal, command)));
	terminal->group = (pid_t)strtol(
		terminal_command(terminal, WORDS("display-message", "-p", "#{pane_pid}")), NULL,
		10);
	return sandbox_own(box, terminal, kill_command);
}

void terminal_press(struct terminal *terminal, const char *key)
{
	terminal_command(terminal, WORDS("send-keys", "--", key));
}

void terminal_type(struct terminal *terminal, const char *text)
{
	terminal_command(terminal, WORDS("send-keys", "-l", "--", text));
}

void terminal_resize(struct terminal *terminal, int columns, int rows)
{
	terminal_command(terminal,
			 WORDS("resize-window", "-x", sandbox_format(terminal->box, "%d", columns),
			       "-y", sandbox_format(terminal->box, "%d", rows)));
}

char *terminal_screen(struct terminal *terminal)
{
	return terminal_command(terminal, WORDS("capture-pane", "-p"));
}

static char *await_screen(struct terminal *terminal, const char *part, bool wanted)
{
	struct deadline deadline = deadline_start();
	char *screen;

	do
		screen = terminal_screen(terminal);
	while ((strstr(screen, part) != NULL) != wanted && deadline_pause(&deadline));
	assert_contains_at(__FILE__, __LINE__, screen, part, wanted);
	return screen;
}

char *terminal_await(struct terminal *terminal, const char *part)
{
	return await_screen(terminal, part, true);
}

char *terminal_await_gone(struct terminal *terminal, const char *part)
{
	return await_screen(terminal, part, false);
}

int terminal_wait(struct terminal *terminal)
{
	wait_until(file_exists(terminal->status_file));
	return (int)strtol(read_file(terminal->box, terminal->status_file, NULL), NULL, 10);
}
