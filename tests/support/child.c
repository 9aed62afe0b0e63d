/* child.c - talking to a child, up to its end. */
#include "tests/support/child.h"

#include "tests/support/wait.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	BLOCK_SIZE = 65536,
	POLL_MS = 20
};

#define fail_for(child, what) \
	fail_because("%s %s; its stderr:\n%s", (child)->name, what, child_errors(child))

static void close_stream(int *stream)
{
	if (*stream >= 0)
		close(*stream);
	*stream = -1;
}

/* Takes in the output that arrives within @timeout_ms. False if none does. */
static bool receive(struct child *child, int timeout_ms)
{
	struct pollfd stream = { .fd = child->output, .events = POLLIN };

	if (child->output < 0 || poll(&stream, 1, timeout_ms) <= 0)
		return false;
	char *grown = realloc(child->unread, child->unread_size + BLOCK_SIZE);

	if (!grown)
		fail_for(child, "printed more than fits in memory");
	child->unread = grown;
	ssize_t got = read(child->output, grown + child->unread_size, BLOCK_SIZE);

	if (got <= 0)
		close_stream(&child->output);
	else
		child->unread_size += (size_t)got;
	return got > 0;
}

static char *take(struct child *child, size_t size)
{
	char *text = sandbox_allocate(child->box, size + 1);

	if (size) {
		memcpy(text, child->unread, size);
		child->unread_size -= size;
		memmove(child->unread, child->unread + size, child->unread_size);
	}
	return text;
}

char *child_read_line(struct child *child)
{
	struct deadline deadline = deadline_start();
	const char *end;

	while (!child->unread_size || !(end = memchr(child->unread, '\n', child->unread_size))) {
		if (child->output < 0)
			fail_for(child, "closed its output when a line was due");
		if (!receive(child, POLL_MS) && deadline_passed(&deadline))
			fail_for(child, "printed no line in time");
	}
	size_t length = (size_t)(end - child->unread);
	char *line = take(child, length + 1);

	line[length] = '\0';
	return line;
}

static void send_line(struct child *child, const char *format, va_list arguments)
{
	if (vdprintf(child->input, format, arguments) < 0 || write(child->input, "\n", 1) != 1)
		fail_for(child, "no longer reads its input");
}

void child_tell(struct child *child, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	send_line(child, format, arguments);
	va_end(arguments);
}

char *child_ask(struct child *child, const char *format, ...)
{
	va_list arguments;
	char *answer = NULL;

	va_start(arguments, format);
	send_line(child, format, arguments);
	va_end(arguments);
	for (char *line; strcmp(line = child_read_line(child), "ok") != 0;)
		answer = answer ? sandbox_format(child->box, "%s\n%s", answer, line) : line;
	return answer ? answer : sandbox_allocate(child->box, 1);
}

struct child *child_ask_each(struct child *child, const char *const *lines)
{
	for (; *lines; lines++)
		child_ask(child, "%s", *lines);
	return child;
}

char *child_errors(struct child *child)
{
	struct stat status;
	size_t size = fstat(child->errors, &status) == 0 ? (size_t)status.st_size : 0;
	char *text = sandbox_allocate(child->box, size + 1);

	if (size && pread(child->errors, text, size, 0) < 0)
		fail_because("cannot read the stderr of %s", child->name);
	return text;
}

char *child_await_error(struct child *child, const char *part)
{
	struct deadline deadline = deadline_start();

	for (;;) {
		bool ended = child->reaped || process_has_ended(child->pid);
		char *errors = child_errors(child);

		if (strstr(errors, part))
			return errors;
		if (ended || !deadline_pause(&deadline))
			fail_for(child, sandbox_format(child->box, "never said '%s'", part));
	}
}

void child_signal(struct child *child, int signal)
{
	if (child->reaped || kill(child->pid, signal) != 0)
		fail_for(child, "is not there to be signalled");
	if (signal == SIGSTOP) {
		siginfo_t stop;

		assert_int_equal(
			waitid(P_PID, (id_t)child->pid, &stop, WSTOPPED | WEXITED | WNOWAIT), 0);
	}
}

static bool reap(struct child *child)
{
	int status;

	if (!child->reaped && waitpid(child->pid, &status, WNOHANG) == child->pid) {
		child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
		child->reaped = true;
		child->group_gone = kill(-child->pid, 0) != 0;
	}
	return child->reaped;
}

struct result child_wait(struct child *child)
{
	struct deadline deadline = deadline_start();

	close_stream(&child->input);
	/* Not until the output ends: a daemon that the child started may hold that open. */
	while (!reap(child)) {
		if (child->output < 0)
			deadline_pause(&deadline);
		receive(child, POLL_MS);
		if (deadline_passed(&deadline))
			fail_for(child, "did not end in time");
	}
	while (receive(child, 0))
		continue;

	size_t size = child->unread_size;

	return (struct result){ .out = take(child, size),
				.err = child_errors(child),
				.out_size = size,
				.status = child->status };
}

struct result child_end(struct child *child, int signal)
{
	child_signal(child, signal);
	return child_wait(child);
}
