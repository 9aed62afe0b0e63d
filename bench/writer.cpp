/* writer.cpp - what instrumenting costs, beside MMV, prometheus-cpp and the hardware's limit. */
#include "bench/writer/writer.h"

int main()
{
	/* First, while a child can still be forked with nothing in its region. */
	bench_scale();
	if (perfdata_open("bench", nullptr))
		bench_fail("cannot open a region");

	Mmv mmv;

	bench_counters(mmv);
	bench_timers(mmv);
	bench_others();
	bench_labels();
	bench_trace();
	bench_watched();
	return bench_status();
}
