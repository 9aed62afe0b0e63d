/* torture_test.c - workers that create, update, remove and fork are stopped and killed at random.
 *
 * Each thread notes in memory of the test's own how many rounds it has begun and finished. A round
 * adds exactly one to every checked total, so each total must lie between those two sums, and once
 * the last workers have ended in peace it can be off by no more than the threads that were killed.
 * TORTURE_SEED and TORTURE_STEPS choose another run.
 */
#include "tests/writer/look.h"

#include <stdatomic.h>
#include <sys/wait.h>

enum {
	WORKERS = 3,
	THREADS = 2,
	KEYS = 40,
	CAP = 30,
	VALUE = 1234
};

PERFDATA_DEFINE(counter, rounds, "rounds", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(counter, keyed, "keyed{key}", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(sampler, churn, "churn{key}", PERFDATA_NONE, NULL);
PERFDATA_DEFINE(level, alive, "alive", PERFDATA_NONE, NULL);
PERFDATA_DEFINE(timer, same, "same", 0, NULL);
PERFDATA_DEFINE(timer, spans, "spans", 0, NULL);
PERFDATA_DEFINE(text, text, "text", 100, NULL);

static struct ledger {
	atomic_ulong begun;
	atomic_ulong finished;
	atomic_bool winding_down;
} * ledger;

static uint64_t seed;

static void do_round(struct random *dice)
{
	uint64_t key = random_below(dice, KEYS);
	char letters[101] = { 0 };

	ledger->begun++;
	{
		PERFDATA_SCOPE(spans);
		perfdata_inc(rounds);
		perfdata_inc(PERFDATA_WITH(keyed, key));
		perfdata_timer_record(same, VALUE);
	}
	ledger->finished++;
	perfdata_sample(PERFDATA_WITH(churn, key), key);
	if (random_below(dice, 4) == 0)
		perfdata_sampler_remove(PERFDATA_WITH(churn, random_below(dice, KEYS)));
	perfdata_text_set(text, memset(letters, 'A' + (int)key, 2 * key + 1));
}

static void work_on_thread(size_t number)
{
	struct random dice = { seed + number };

	for (uint64_t left = random_below(&dice, 3000); left && !ledger->winding_down; left--)
		do_round(&dice);
}

static void work_briefly(void)
{
	do_round(&(struct random){ seed });
}

static void work(void)
{
	perfdata_level_add(alive, 1);
	while (!ledger->winding_down) {
		on_threads(THREADS, work_on_thread);
		reap(fork_to(work_briefly));
		seed += THREADS;
	}
}

struct totals {
	uint64_t rounds;
	uint64_t keyed;
	uint64_t same;
	uint64_t spans;
};

static void check_series(const perfdata_series *series, perfdata_value value, struct totals *totals)
{
	bool is_overflow = series->label_count && strcmp(series->labels[0].key, "overflow") == 0;

	if (strcmp(series->name, "keyed") == 0)
		totals->keyed += value.counter;
	if (strcmp(series->name, "churn") == 0 && !is_overflow) {
		uint64_t key = strtoull(series->labels[0].value, NULL, 10);

		CHECK_EQUAL(value.distribution->sum[0], key * value.distribution->count);
	}
}

static struct totals check_snapshot(const perfdata_snapshot *snapshot)
{
	const perfdata_distribution *constant = value_in(snapshot, "same").distribution;
	const char *letters = value_in(snapshot, "text").text;
	struct totals totals = {
		.rounds = value_in(snapshot, "rounds").counter,
		.same = constant->count,
		.spans = value_in(snapshot, "spans").distribution->count,
	};

	for (size_t index = 0; index < perfdata_snapshot_count(snapshot); index++)
		check_series(perfdata_snapshot_series(snapshot, index),
			     perfdata_snapshot_value(snapshot, index), &totals);
	CHECK_EQUAL(constant->sum[0], VALUE * constant->count);
	CHECK_EQUAL(constant->squares[0], (uint64_t)VALUE * VALUE * constant->count);
	CHECK(letters);
	CHECK(!*letters ||
	      strspn(letters, (char[]){ letters[0], '\0' }) == 2U * (size_t)(letters[0] - 'A') + 1);
	CHECK((uint64_t)value_in(snapshot, "alive").integer <= WORKERS);
	return totals;
}

static void check_total(uint64_t total, uint64_t before, uint64_t finished)
{
	CHECK(total >= before);
	CHECK(total >= finished);
	CHECK(total <= ledger->begun);
}

static void check_reading(perfdata_source *source)
{
	static struct totals before;
	uint64_t finished = ledger->finished;
	struct totals now = check_snapshot(look_through(source));

	check_total(now.rounds, before.rounds, finished);
	check_total(now.keyed, before.keyed, finished);
	check_total(now.same, before.same, finished);
	check_total(now.spans, before.spans, finished);
	before = now;
}

static void stop_for_a_reading(pid_t worker, perfdata_source *source)
{
	kill(worker, SIGSTOP);
	CHECK(waitpid(worker, NULL, WUNTRACED) == worker);
	check_reading(source);
}

/* Every key is found once, and the free places under the cap are all still there. */
static void check_the_registry(void)
{
	for (int key = 0; key < KEYS; key++)
		perfdata_sampler_remove(PERFDATA_WITH(churn, key));
	for (int key = 0; key < KEYS; key++) {
		perfdata_summary summary;

		CHECK_EQUAL(perfdata_sampler_get(PERFDATA_WITH(churn, key), &summary), 0);
		CHECK_EQUAL(summary.count, 0);
	}
	CHECK(is_seen("churn{key=39}"));
}

/* A killed worker's child runs on for a moment. Like all the others, it has the pipe open. */
static void wait_for_all_descendants(const int *lifeline)
{
	char none;

	close(lifeline[1]);
	CHECK(read(lifeline[0], &none, 1) == 0);
}

static void totals_hold_whatever_happens_to_the_workers(void)
{
	struct random dice = { number_from_environment("TORTURE_SEED", 1) };
	uint64_t steps = number_from_environment("TORTURE_STEPS", BUILD_SANITIZED ? 100 : 500);
	uint64_t kills = 0;
	pid_t workers[WORKERS];
	int lifeline[2];

	skip_if_emulated();
	CHECK(pipe(lifeline) == 0);
	ledger = shared_memory(sizeof(*ledger));
	open_test();
	PERFDATA_SERIES_CAP(keyed, CAP);
	PERFDATA_SERIES_CAP(churn, KEYS);

	perfdata_source *source = attach("test");

	for (size_t worker = 0; worker < WORKERS; worker++)
		workers[worker] = fork_to(work);
	for (uint64_t step = 0; step < steps; step++) {
		pid_t *victim = &workers[random_below(&dice, WORKERS)];
		uint64_t until = ledger->finished + random_below(&dice, 2000);

		do
			check_reading(source);
		while (ledger->finished < until);
		stop_for_a_reading(*victim, source);
		if (random_below(&dice, 2)) {
			kill(*victim, SIGCONT);
			continue;
		}
		kill_and_reap(*victim);
		kills++;
		seed = random_next(&dice);
		*victim = fork_to(work);
	}
	ledger->winding_down = true;
	for (size_t worker = 0; worker < WORKERS; worker++)
		CHECK_EQUAL(reap(workers[worker]), 0);
	wait_for_all_descendants(lifeline);
	check_reading(source);
	CHECK(ledger->begun - ledger->finished <= (kills + WORKERS) * THREADS);
	CHECK_EQUAL(seen("alive").integer, 0);
	check_the_registry();
	CHECK(region_bytes("test") <= 2 << 20);
	perfdata_detach(source);
}

RUN_SCENARIOS(SCENARIO(totals_hold_whatever_happens_to_the_workers))
