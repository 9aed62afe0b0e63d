/* fake.c - stand-ins for JVMs of every age, whose files the test decides. */
#include "tests/jvm/fake.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_WORDS 24

static void remove_directory(void *directory)
{
	char pattern[64];
	glob_t files = { 0 };

	snprintf(pattern, sizeof(pattern), "%s/*", (char *)directory);
	glob(pattern, 0, NULL, &files);
	for (size_t index = 0; index < files.gl_pathc; index++)
		unlink(files.gl_pathv[index]);
	globfree(&files);
	rmdir(directory);
}

const char *fake_directory(struct sandbox *box)
{
	char *directory = sandbox_format(box, "/tmp/hsperfdata_perfdata-test-%d", getpid());

	return mkdir(directory, 0755) == 0 ? sandbox_own(box, directory, remove_directory)
					   : directory;
}

static void append(const char **argv, size_t *count, const char *const *words)
{
	for (; words && *words; words++) {
		assert_true(*count < MOST_WORDS - 1);
		argv[(*count)++] = *words;
	}
}

struct child *fake_start(struct sandbox *box, const struct made_file *file,
			 const char *const *wrapper, const char *const *ways)
{
	const char *argv[MOST_WORDS] = { 0 };
	size_t count = 0;

	append(argv, &count, wrapper);
	append(argv, &count,
	       WORDS(program_path(box, "tests/fake_jvm"), fake_directory(box),
		     made_save(box, file, "content")));
	append(argv, &count, ways);

	struct child *child = child_start_with(box, (struct launch){ .argv = argv });

	assert_string_equal(child_read_line(child), "ready");
	return child;
}

struct child *fake_jvm(struct sandbox *box, const struct made_file *file)
{
	return fake_start(box, file, NULL, WORDS("map", "lock"));
}

char *fake_path(struct sandbox *box, pid_t pid)
{
	return sandbox_format(box, "%s/%d", fake_directory(box), pid);
}

pid_t wrapped_pid(struct sandbox *box, const struct child *wrapper)
{
	return (pid_t)strtol(assert_succeeds(run(box, "pgrep", "-P", wrapper->pid_text, NULL)),
			     NULL, 10);
}

char *jps_line(struct sandbox *box, const char *output, pid_t pid)
{
	for (char **line = split_lines(box, output, NULL); *line; line++) {
		char *rest;

		if (strtol(*line, &rest, 10) == pid)
			return rest;
	}
	return NULL;
}
