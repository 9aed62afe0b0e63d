/* unloader.c - loads the library, and unloads it while a thread still uses it. */
#include <perfdata.h>

#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	ROUNDS = 50
};

static void (*inc)(perfdata_counter counter);
static perfdata_counter counter;
static pthread_barrier_t step;

/* With a second argument: the library's code goes with a dlclose, so nothing may call it after. */
static bool stays_mapped;

static void *count_around_the_unload(void *unused)
{
	inc(counter);
	pthread_barrier_wait(&step);
	pthread_barrier_wait(&step);
	if (stays_mapped)
		inc(counter);
	return unused;
}

static bool load_and_unload(const char *path)
{
	void *library = dlopen(path, RTLD_NOW);
	pthread_t thread;

	if (!library)
		return false;

	__typeof__(perfdata_open) *open_region = dlsym(library, "perfdata_open");
	__typeof__(perfdata_counter_new) *make = dlsym(library, "perfdata_counter_new");

	inc = dlsym(library, "perfdata_inc");
	open_region("plugin", NULL);
	counter = make("calls", PERFDATA_EVENTS, NULL);
	pthread_create(&thread, NULL, count_around_the_unload, NULL);
	pthread_barrier_wait(&step);
	dlclose(library);
	pthread_barrier_wait(&step);
	pthread_join(thread, NULL);
	return true;
}

int main(int argc, char **argv)
{
	pthread_key_t key;

	stays_mapped = argc == 2;
	/* A host that loads us late may have used up the keys that need no allocation. */
	for (int taken = 0; stays_mapped && taken < 40; taken++)
		pthread_key_create(&key, NULL);
	pthread_barrier_init(&step, NULL, 2);
	for (int round = 0; round < ROUNDS; round++)
		if (argc < 2 || !load_and_unload(argv[1]))
			return 1;
	if (fork() == 0) {
		if (stays_mapped)
			inc(counter);
		_exit(0);
	}
	wait(NULL);
	return 0;
}
