/* spawn.c - starting a child, and making sure that it does not outlive its test. */
#include "common/array.h"
#include "tests/support/child.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

const char *program_path(struct sandbox *box, const char *name)
{
	const char *built =
		build_path(box, strchr(name, '/') ? name : sandbox_format(box, "bin/%s", name));
	struct stat status;

	return stat(built, &status) == 0 && S_ISREG(status.st_mode) ? built : name;
}

/* Programs built for another processor run through the emulator that runs this test. */
static char **command_line(struct sandbox *box, const char *const *argv)
{
	const char *emulator = getenv("TEST_EMULATOR");
	const char *program = program_path(box, argv[0]);
	bool is_built = strncmp(program, BUILD_DIRECTORY, strlen(BUILD_DIRECTORY)) == 0;
	size_t count = 0;

	while (argv[count])
		count++;
	const char **words = sandbox_allocate(box, (count + 2) * sizeof(*words));

	words[0] = emulator;
	words[1] = program;
	memcpy(words + 2, argv + 1, count * sizeof(*words));
	return (char **)(emulator && *emulator && is_built ? words : words + 1);
}

/* A file has no capacity to fill, so nobody need keep it drained. */
static int memory_file(const char *contents)
{
	int file = memfd_create("test", MFD_CLOEXEC);
	size_t size = strlen(contents);

	if (file < 0 || pwrite(file, contents, size, 0) != (ssize_t)size ||
	    fcntl(file, F_SETFL, O_APPEND) != 0)
		fail_because("cannot make a file in memory: %s", strerror(errno));
	return file;
}

__attribute__((noreturn)) static void become(char **words, const char *const *environment,
					     const int streams[3])
{
	static const int ignorable[] = { SIGPIPE, SIGINT, SIGQUIT, SIGHUP };

	setpgid(0, 0);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	for (size_t i = 0; i < COUNT_OF(ignorable); i++)
		signal(ignorable[i], SIG_DFL);
	for (int stream = 0; stream < 3; stream++)
		dup2(streams[stream], stream);
	for (; environment && *environment; environment++) {
		if (strchr(*environment, '='))
			putenv((char *)*environment);
		else
			unsetenv(*environment);
	}
	execvp(words[0], words);
	dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], strerror(errno));
	_exit(127);
}

static void release_child(void *thing)
{
	struct child *child = thing;

	if (!child->reaped) {
		kill(child->pid, SIGKILL);
		waitpid(child->pid, NULL, 0);
	}
	if (!child->group_gone) {
		kill(-child->pid, SIGKILL);
		while (waitpid(-child->pid, NULL, 0) > 0)
			continue;
	}
	close(child->input);
	close(child->output);
	close(child->errors);
	free(child->unread);
}

struct child *child_start_with(struct sandbox *box, struct launch launch)
{
	struct child *child = sandbox_allocate(box, sizeof(*child));
	char **words = command_line(box, launch.argv);
	int errors = memory_file("");
	int input[2] = { -1, -1 };
	int output[2];

	if (launch.input)
		input[0] = memory_file(launch.input);
	if ((!launch.input && pipe2(input, O_CLOEXEC) != 0) || pipe2(output, O_CLOEXEC) != 0)
		fail_because("cannot make a pipe: %s", strerror(errno));

	pid_t pid = fork();

	if (pid < 0)
		fail_because("cannot fork: %s", strerror(errno));
	if (pid == 0)
		become(words, launch.environment, (int[]){ input[0], output[1], errors });
	setpgid(pid, pid);
	close(input[0]);
	close(output[1]);
	*child = (struct child){ .pid = pid,
				 .pid_text = sandbox_format(box, "%d", pid),
				 .box = box,
				 .name = sandbox_format(box, "%s", launch.argv[0]),
				 .input = input[1],
				 .output = output[0],
				 .errors = errors };
	return sandbox_own(box, child, release_child);
}
