/* threaded.c - an ordinary threaded program, some of whose threads go on through its exit. */
#include <perfdata.h>

#include <pthread.h>
#include <sched.h>

enum {
	THREADS = 3,
	TURNS = 300
};

PERFDATA_DEFINE(counter, calls, "calls", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(timer, work, "work{kind}", 0, NULL);
PERFDATA_DEFINE(gauge, latest, "latest", PERFDATA_NONE, NULL);
PERFDATA_DEFINE(text, state, "state", 20, NULL);

static void use_everything(int turn)
{
	PERFDATA_SCOPE(PERFDATA_WITH(work, turn % 50));
	perfdata_summary summary;
	char text[21];

	perfdata_gauge_set(latest, turn);
	perfdata_text_set(state, turn % 2 ? "odd" : "an even turn");
	perfdata_text_get(state, text, sizeof(text));
	perfdata_timer_get(PERFDATA_WITH(work, "other"), &summary);
	perfdata_timer_remove(PERFDATA_WITH(work, turn % 7));
	perfdata_level_add(perfdata_level_new("made.late", PERFDATA_NONE, "By any thread"), 1);
}

static void *work_a_while(void *unused)
{
	for (int turn = 0; turn < TURNS; turn++) {
		use_everything(turn);
		perfdata_inc(calls);
	}
	return unused;
}

static void *work_for_ever(void *unused)
{
	for (unsigned turn = 0; !unused; turn++) {
		use_everything((int)(turn % TURNS));
		sched_yield();
	}
	return unused;
}

/* With an argument, a thread is left running. */
int main(int argc, char **argv)
{
	pthread_t threads[THREADS];

	(void)argv;
	perfdata_open("threaded", NULL);
	perfdata_trace("work,calls", true);
	if (argc > 1 && pthread_create(threads, NULL, work_for_ever, NULL) == 0)
		pthread_detach(threads[0]);
	for (int round = 0; round < 2; round++) {
		for (int thread = 0; thread < THREADS; thread++)
			pthread_create(&threads[thread], NULL, work_a_while, NULL);
		for (int thread = 0; thread < THREADS; thread++)
			pthread_join(threads[thread], NULL);
	}
	printf("%llu\n", (unsigned long long)perfdata_counter_get(calls));
	return 0;
}
