/* watcher.c - tells when a region's file is made, closed or removed. */
#include "perfd/collect/watcher.h"

#include "common/characters.h"
#include "perfd/base/log.h"

#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

/* A writer's file closes when its last process ends, however it ends. */
#define CHANGES (IN_CREATE | IN_MOVED_TO | IN_DELETE | IN_CLOSE_WRITE)

int watcher_open(void)
{
	int watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);

	if (watcher < 0)
		log_line("no inotify (%s); new regions wait for the next rescan", strerror(errno));
	return watcher;
}

bool watcher_follow(int watcher, const perfdata_listing *listing, int *newest_watch)
{
	int newest_before = *newest_watch;
	const char *directory;

	for (size_t i = 0; (directory = perfdata_listing_directory(listing, i)); i++) {
		int watch = inotify_add_watch(watcher, directory, CHANGES | IN_ONLYDIR);

		if (watch > *newest_watch)
			*newest_watch = watch;
	}
	return *newest_watch != newest_before;
}

/* /tmp and /dev/shm are busy places. Ours have "perfdata" in their names, but a JVM's is a PID. */
static bool is_of_interest(const char *name)
{
	return strstr(name, "perfdata") || !name[strspn(name, DIGITS)];
}

bool watcher_drain(int watcher, void (*touch)(const char *name, void *context), void *context)
{
	_Alignas(struct inotify_event) char events[16384];
	ssize_t length = read(watcher, events, sizeof(events));
	bool any = false;

	for (ssize_t at = 0; at < length;) {
		const struct inotify_event *event = (const void *)&events[at];

		if (event->len && is_of_interest(event->name)) {
			touch(event->name, context);
			any = true;
		}
		any |= (event->mask & IN_Q_OVERFLOW) != 0;
		at += (ssize_t)(sizeof(*event) + event->len);
	}
	return any;
}
