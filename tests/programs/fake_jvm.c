/* fake_jvm.c - holds an hsperfdata file the way that a JVM does, for tests to rewrite at will.
 *
 * Usage: fake_jvm DIRECTORY CONTENT [map] [lock]
 * It copies CONTENT to DIRECTORY/PID, prints "ready", and removes the file when stdin ends.
 */
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static void *await_end_of_input(void *unused)
{
	while (getchar() != EOF)
		continue;
	return unused;
}

static void hold(int file, size_t size, const char *way)
{
	if (strcmp(way, "lock") == 0 && flock(file, LOCK_EX | LOCK_NB) != 0)
		err(1, "flock");
	if (strcmp(way, "map") == 0 &&
	    mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) == MAP_FAILED)
		err(1, "mmap");
}

int main(int argc, char **argv)
{
	char path[PATH_MAX];
	pthread_t thread;

	if (argc < 3)
		errx(2, "usage: fake_jvm DIRECTORY CONTENT [map] [lock]");
	mkdir(argv[1], 0755);
	snprintf(path, sizeof(path), "%s/%d", argv[1], getpid());

	int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0600);
	ssize_t size = sendfile(file, open(argv[2], O_RDONLY), NULL, INT_MAX);

	if (size <= 0)
		err(1, "cannot copy %s to %s", argv[2], path);
	for (int index = 3; index < argc; index++)
		hold(file, (size_t)size, argv[index]);
	if (pthread_create(&thread, NULL, await_end_of_input, NULL) != 0)
		errx(1, "cannot start a thread");
	puts("ready");
	fflush(stdout);
	pthread_join(thread, NULL);
	return unlink(path) != 0;
}
