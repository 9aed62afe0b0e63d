/* clocks.c - moves the clocks that this program's store sees. The monotonic one stays real. */
#include "tests/store/clocks.h"

#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static bool stopped;
static int64_t wall_ns;
static int64_t boot_ns;

void clocks_stop_at(int64_t time_ns)
{
	stopped = true;
	wall_ns = time_ns;
}

int64_t clocks_now(void)
{
	return wall_ns;
}

void clocks_pass(int64_t duration_ns)
{
	wall_ns += duration_ns;
	boot_ns += duration_ns;
}

void clocks_step(int64_t step_ns)
{
	wall_ns += step_ns;
}

/* Takes the place of libc's. NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *now)
{
	if (!stopped || (clock != CLOCK_REALTIME && clock != CLOCK_BOOTTIME))
		return (int)syscall(SYS_clock_gettime, clock, now);

	int64_t time_ns = clock == CLOCK_REALTIME ? wall_ns : boot_ns;

	*now = (struct timespec){ time_ns / 1000000000, time_ns % 1000000000 };
	return 0;
}
