/* moving_test.c - a thread is in the middle of a sample when the region is opened.
 *
 * It is held by a signal until the region has been copied, and goes on in the old memory. The
 * library is linked statically, so its mremap() is the one below.
 */
#include "libperfdata/format/layout.h"
#include "tests/writer/look.h"

#include <semaphore.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/syscall.h>

enum {
	ROUNDS = 30,
	VALUE = 1234
};

PERFDATA_DEFINE(sampler, sampler, "sampler", PERFDATA_NONE, NULL);

static pthread_t sampling_thread;
static sem_t arrived;
static sem_t released;
static atomic_bool rests;
static bool is_held;

static void wait_on(sem_t *event)
{
	while (sem_wait(event))
		continue;
}

static void hold(int signal)
{
	(void)signal;
	sem_post(&arrived);
	wait_on(&released);
}

void *mremap(void *from, size_t size, size_t new_size, int flags, ...);

void *mremap(void *from, size_t size, size_t new_size, int flags, ...)
{
	va_list rest;

	va_start(rest, flags);

	void *to = va_arg(rest, void *);

	va_end(rest);
	if (is_held) {
		is_held = false;
		rests = true;
		sem_post(&released);
		wait_on(&arrived);
	}
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how a system call returns one. */
	return (void *)syscall(SYS_mremap, from, size, new_size, flags, to);
}

static void check_that_each_further_sample_counts(void)
{
	perfdata_summary before;
	perfdata_summary after;

	for (unsigned more = 0; more < 2 * PENDING_MOST; more++) {
		perfdata_sampler_get(sampler, &before);
		perfdata_sample(sampler, VALUE);
		perfdata_sampler_get(sampler, &after);
		CHECK_EQUAL(after.count, before.count + 1);
		CHECK_EQUAL(after.sum, after.count * VALUE);
	}
}

static void sample_through_the_open(size_t number)
{
	(void)number;
	sampling_thread = pthread_self();
	perfdata_sample(sampler, VALUE);
	sem_post(&arrived);
	while (!rests)
		perfdata_sample(sampler, VALUE);
	sem_post(&arrived);
	wait_on(&released);
	check_that_each_further_sample_counts();
}

static void a_sample_that_races_with_the_open_spoils_no_other(void)
{
	skip_if_sanitized();
	sem_init(&arrived, 0, 0);
	sem_init(&released, 0, 0);
	sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = hold }, NULL);
	for (int round = 0; round < ROUNDS; round++) {
		rests = false;
		start_threads(1, sample_through_the_open);
		wait_on(&arrived);
		/* Only so that the signal finds it anywhere in its loop, not still in that call. */
		usleep(200);
		pthread_kill(sampling_thread, SIGUSR1);
		wait_on(&arrived);
		is_held = true;
		open_test();
		sem_post(&released);
		stop_threads();
		perfdata_close();
	}
}

RUN_SCENARIOS(SCENARIO(a_sample_that_races_with_the_open_spoils_no_other))
