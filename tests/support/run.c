/* run.c - the short ways to run a program and judge its result. */
#include "tests/support/child.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	MOST_WORDS = 64
};

static void collect(const char **argv, const char *program, va_list arguments)
{
	size_t count = 0;

	for (const char *word = program; word; word = va_arg(arguments, const char *)) {
		if (count + 1 == MOST_WORDS)
			fail_because("%s has too many arguments; use run_argv()", program);
		argv[count++] = word;
	}
	argv[count] = NULL;
}

struct child *child_start(struct sandbox *box, const char *program, ...)
{
	const char *argv[MOST_WORDS];
	va_list arguments;

	va_start(arguments, program);
	collect(argv, program, arguments);
	va_end(arguments);
	return child_start_with(box, (struct launch){ .argv = argv });
}

struct result run_with(struct sandbox *box, struct launch launch)
{
	struct child *child = child_start_with(box, launch);
	struct result result = child_wait(child);

	/* Now rather than at teardown, for tests that run thousands of programs. */
	close(child->output);
	close(child->errors);
	child->output = -1;
	child->errors = -1;
	return result;
}

struct result run_argv(struct sandbox *box, const char *const *argv)
{
	return run_with(box, (struct launch){ .argv = argv });
}

struct result run(struct sandbox *box, const char *program, ...)
{
	const char *argv[MOST_WORDS];
	va_list arguments;

	va_start(arguments, program);
	collect(argv, program, arguments);
	va_end(arguments);
	return run_argv(box, argv);
}

struct result run_shell(struct sandbox *box, const char *format, ...)
{
	const char *path =
		sandbox_format(box, "PATH=%s:%s", build_path(box, "bin"), getenv("PATH"));
	va_list arguments;
	char *command;

	va_start(arguments, format);
	int length = vasprintf(&command, format, arguments);

	va_end(arguments);
	sandbox_own(box, length < 0 ? NULL : command, free);
	return run_with(box,
			(struct launch){ .argv = WORDS("bash", "-o", "pipefail", "-c", command),
					 .environment = WORDS(path) });
}

char *assert_result_at(const char *file, int line, struct result result, int status,
		       const char *out, const char *part_of_err)
{
	if (result.status != status)
		fail_at(file, line, "status %d, not %d\nstdout:\n%s\nstderr:\n%s", result.status,
			status, result.out, result.err);
	if (out && (strcmp(result.out, out) != 0 || result.err[0]))
		fail_at(file, line, "wanted only:\n%s\nstdout:\n%s\nstderr:\n%s", out, result.out,
			result.err);
	if (part_of_err)
		assert_contains_at(file, line, result.err, part_of_err, true);
	return result.out;
}

void skip_without_program(struct sandbox *box, const char *name)
{
	if (run_shell(box, "command -v '%s'", name).status != 0)
		skip_because("%s is not installed", name);
}

void skip_unless_root(void)
{
	if (geteuid() != 0)
		skip_because("it needs root");
}

void skip_unless_shell_can(struct sandbox *box, const char *command)
{
	struct result tried = run_shell(box, "%s", command);

	if (tried.status != 0)
		skip_because("`%s` fails here: %.*s", command, (int)strcspn(tried.err, "\n"),
			     tried.err);
}
