/* race.c - interleaved rounds and their medians. */
#include "bench/support/bench.h"
#include "common/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double bench_now_ns(void)
{
	return (double)nanoseconds_on(CLOCK_MONOTONIC);
}

double bench_cpu_ns(void)
{
	return (double)nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static int compare_doubles(const void *left, const void *right)
{
	double first = *(const double *)left;
	double second = *(const double *)right;

	return (first > second) - (first < second);
}

double bench_median(double *values, size_t count)
{
	qsort(values, count, sizeof(*values), compare_doubles);
	return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double bench_ratio(const struct contender *first, const struct contender *second)
{
	double ratios[BENCH_MOST_ROUNDS];

	if (!first->rounds || first->rounds != second->rounds)
		bench_fail("%s and %s were not in one race", first->name, second->name);
	for (size_t round = 0; round < first->rounds; round++)
		ratios[round] = first->costs[round] / second->costs[round];
	return bench_median(ratios, first->rounds);
}

static double run_round(struct contender *contender, uint64_t operations)
{
	double start = bench_now_ns();
	double own_measure = contender->run(contender->context, operations);
	double elapsed = bench_now_ns() - start;

	contender->operations += operations;
	return (own_measure > 0 ? own_measure : elapsed) / (double)operations;
}

static void conclude(struct contender *contender, size_t rounds)
{
	double sorted[BENCH_MOST_ROUNDS];

	memcpy(sorted, contender->costs, sizeof(sorted));
	contender->rounds = rounds;
	contender->median = bench_median(sorted, rounds);

	double scale = contender->median >= 1e5 ? 1e6 : 1;

	printf("  %-58s %9.2f %s  (%.2f to %.2f)", contender->name, contender->median / scale,
	       scale > 1 ? "ms" : "ns", sorted[0] / scale, sorted[rounds - 1] / scale);
	if (contender->counted)
		printf("  lost %" PRId64,
		       (int64_t)(contender->operations - contender->counted(contender->context)));
	putchar('\n');
}

void bench_race(size_t rounds, uint64_t operations, struct contender *const *contenders,
		size_t count)
{
	if (rounds < 1 || rounds > BENCH_MOST_ROUNDS)
		bench_fail("a race has from 1 to %d rounds", BENCH_MOST_ROUNDS);
	for (size_t i = 0; i < count; i++)
		run_round(contenders[i], operations);
	for (size_t round = 0; round < rounds; round++) {
		/* Each round starts with another contender, so none always comes first. */
		for (size_t turn = 0; turn < count; turn++) {
			struct contender *contender = contenders[(round + turn) % count];

			contender->costs[round] = run_round(contender, operations);
		}
	}
	for (size_t i = 0; i < count; i++)
		conclude(contenders[i], rounds);
	fflush(stdout);
}
