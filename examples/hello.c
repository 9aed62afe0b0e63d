/* hello.c - the least there is to it. Run it, and watch with `perfstat -n hello`. */
#include <perfdata.h>
#include <unistd.h>

PERFDATA_DEFINE(counter, laps, "hello.laps", PERFDATA_EVENTS, "Times round the loop");
PERFDATA_DEFINE(timer, napping, "hello.nap", 0, "Time asleep");

int main(void)
{
	perfdata_open("hello", NULL);
	for (int lap = 0; lap < 6000; lap++) {
		PERFDATA_SCOPE(napping);
		perfdata_inc(laps);
		usleep(10000);
	}
}
