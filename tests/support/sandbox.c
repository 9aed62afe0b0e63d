/* sandbox.c - a private place for one test, cleared away even if the test fails. */
#include "tests/support/sandbox.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/array.h"

struct cleanup {
	struct cleanup *next;
	void (*release)(void *thing);
	void *thing;
};

static void enter_environment(const struct sandbox *box)
{
	static const char *const unwanted[] = {
		"PERFDATA",
		"PERFDATA_INSTANCE",
		"PERFDATA_KEEP",
		"PERFDATA_REPORT",
		"PERFDATA_TIMING",
		"PERFDATA_TRACE",
		"XDG_CONFIG_HOME",
		"XDG_DATA_HOME",
		"XDG_STATE_HOME",
		"COLUMNS",
		"LINES",
		"NO_COLOR",
		"TMUX",
		"MAKEFLAGS",
		"MAKELEVEL",
	};

	for (size_t i = 0; i < COUNT_OF(unwanted); i++)
		unsetenv(unwanted[i]);
	setenv("PERFDATA_DIR", box->regions, 1);
	setenv("HOME", box->directory, 1);
	setenv("LC_ALL", "C.UTF-8", 1);
	setenv("TZ", "UTC", 1);
}

int sandbox_setup(void **state)
{
	struct sandbox *box = malloc(sizeof(*box));

	if (!box)
		return -1;
	*box = (struct sandbox){ .directory = "/tmp/perfdata-test.XXXXXX",
				 .regions = "/dev/shm/test.perfdata.XXXXXX" };
	*state = box;
	if (!mkdtemp(box->directory) || chmod(box->directory, 0755) != 0 ||
	    !mkdtemp(box->regions) || chmod(box->regions, 01777) != 0 || chdir(box->directory) != 0)
		return -1;
	enter_environment(box);

	/* Orphans come to us, so the number of their process group cannot pass to a stranger
	 * before teardown signals it. */
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	signal(SIGPIPE, SIG_IGN);
	return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	(void)status;
	(void)type;
	(void)walk;
	remove(path);
	return 0;
}

static void remove_tree(const char *path)
{
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

int sandbox_teardown(void **state)
{
	struct sandbox *box = *state;

	while (box->cleanups) {
		struct cleanup *cleanup = box->cleanups;

		box->cleanups = cleanup->next;
		cleanup->release(cleanup->thing);
		free(cleanup);
	}
	int result = chdir(SOURCE_DIRECTORY);

	remove_tree(box->directory);
	remove_tree(box->regions);
	free(box);
	return result;
}

void *sandbox_own(struct sandbox *box, void *thing, void (*release)(void *thing))
{
	struct cleanup *cleanup = malloc(sizeof(*cleanup));

	if (!thing || !cleanup)
		fail_because("the sandbox was given nothing to own, or is out of memory");
	*cleanup = (struct cleanup){ box->cleanups, release, thing };
	box->cleanups = cleanup;
	return thing;
}

void *sandbox_allocate(struct sandbox *box, size_t size)
{
	return sandbox_own(box, calloc(1, size ? size : 1), free);
}

char *sandbox_format(struct sandbox *box, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);

	va_end(arguments);
	return sandbox_own(box, length < 0 ? NULL : text, free);
}

char *sandbox_path(struct sandbox *box, const char *name)
{
	return sandbox_format(box, "%s/%s", box->directory, name);
}

char *source_path(struct sandbox *box, const char *name)
{
	return sandbox_format(box, "%s/%s", SOURCE_DIRECTORY, name);
}

char *build_path(struct sandbox *box, const char *name)
{
	return sandbox_format(box, "%s/%s", BUILD_DIRECTORY, name);
}
