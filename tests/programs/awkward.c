/* awkward.c - counts 3 orders, makes itself hard to find, and copies its input to its output.
 *
 *	awkward headless	its first thread exits and another carries on
 *	awkward closed		closes every descriptor but the standard streams
 *	awkward exec		becomes cat
 *	awkward jvm		also maps a blank hsperfdata file, as a JVM that is starting does
 */
#include <perfdata.h>

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

PERFDATA_DEFINE(counter, orders, "orders", PERFDATA_EVENTS, "Orders taken");

static void *echo(void *unused)
{
	(void)unused;
	for (int character; (character = getchar()) != EOF;) {
		putchar(character);
		fflush(stdout);
	}
	exit(0);
}

static bool map_hsperfdata(void)
{
	const size_t size = 32768;
	char path[64];

	mkdir("hsperfdata_test", 0700);
	snprintf(path, sizeof(path), "hsperfdata_test/%d", getpid());

	int file = open(path, O_RDWR | O_CREAT, 0600);

	return ftruncate(file, (off_t)size) == 0 &&
	       mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) != MAP_FAILED;
}

int main(int argc, char **argv)
{
	pthread_t thread;

	if (argc != 2 || perfdata_open("shop", NULL) != 0)
		return 2;
	perfdata_add(orders, 3);
	if (strcmp(argv[1], "jvm") == 0 && !map_hsperfdata())
		return 1;
	if (strcmp(argv[1], "exec") == 0)
		return execlp("cat", "cat", NULL);
	if (strcmp(argv[1], "headless") == 0 && pthread_create(&thread, NULL, echo, NULL) == 0)
		pthread_exit(NULL);
	for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++)
		close(descriptor);
	echo(NULL);
}
