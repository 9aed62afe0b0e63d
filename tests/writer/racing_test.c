/* racing_test.c - short threads call everything at random, through handles that others remove.
 *
 * A metric only ever gets its own mark as a value, so a writer or reader that mistakes the tenant
 * of a record shows. Under ThreadSanitizer, so does any access that lacks an order. RACING_SEED and
 * RACING_ROUNDS choose another run.
 */
#include "libperfdata/format/shared.h"
#include "tests/writer/look.h"

enum {
	THREADS = 4,
	METRICS = 2,
	CALLS = 400,
	KINDS = 8
};

PERFDATA_DEFINE(counter, calls, "calls", PERFDATA_EVENTS, NULL);

/* Relaxed, so that passing a handle on hides no race from the sanitizer. */
static uint64_t handles[KINDS][METRICS];
static uint64_t threads_done;
static uint64_t seed;

struct use {
	struct random *dice;
	uint64_t *handle;
	const char *name;
	uint64_t mark; /* a prime of its own */
};

/* Mostly leaves the handle as it is, stale or not; now and then creates or removes its metric. */
#define CHURN(use, kind, ...) \
	({ \
		perfdata_##kind chosen = { LOAD(*(use)->handle) }; \
		uint64_t fate = random_below((use)->dice, 8); \
		if (fate == 0) \
			perfdata_##kind##_remove(chosen); \
		if (fate == 1) \
			STORE(*(use)->handle, perfdata_##kind##_new((use)->name, __VA_ARGS__).id); \
		chosen; \
	})

static void use_counter(const struct use *use)
{
	perfdata_counter metric = CHURN(use, counter, PERFDATA_NONE, NULL);
	perfdata_counter series = PERFDATA_WITH(metric, random_below(use->dice, 3));

	perfdata_add(series, use->mark);
	CHECK_EQUAL(perfdata_counter_get(series) % use->mark, 0);
	if (random_below(use->dice, 4) == 0)
		perfdata_counter_remove(series);
}

static void use_level(const struct use *use)
{
	perfdata_level level = CHURN(use, level, PERFDATA_NONE, NULL);

	perfdata_level_add(level, (int64_t)use->mark);
	CHECK_EQUAL((uint64_t)perfdata_level_get(level) % use->mark, 0);
}

static void use_gauge(const struct use *use)
{
	perfdata_gauge gauge = CHURN(use, gauge, PERFDATA_NONE, NULL);

	perfdata_gauge_add(gauge, (int64_t)use->mark);
	CHECK_EQUAL((uint64_t)perfdata_gauge_get(gauge) % use->mark, 0);
}

static void use_real(const struct use *use)
{
	perfdata_real real = CHURN(use, real, PERFDATA_NONE, NULL);

	perfdata_real_set(real, (double)use->mark);

	double value = perfdata_real_get(real);

	CHECK(value == 0 || value == (double)use->mark);
}

static void use_text(const struct use *use)
{
	perfdata_text text = CHURN(use, text, 16, NULL);
	char value[17];

	perfdata_text_set(text, use->name);
	CHECK(!perfdata_text_get(text, value, sizeof(value)) || strcmp(value, use->name) == 0);
}

static void use_sampler(const struct use *use)
{
	perfdata_sampler sampler = CHURN(use, sampler, PERFDATA_NONE, NULL);
	perfdata_summary summary;

	perfdata_sample(sampler, use->mark);
	perfdata_sampler_get(sampler, &summary);
	CHECK_EQUAL(summary.sum, summary.count * use->mark);
}

static void use_timer(const struct use *use)
{
	perfdata_timer timer = CHURN(use, timer, 0, NULL);
	perfdata_ticks begun = perfdata_timer_begin(timer);
	perfdata_summary summary;
	PERFDATA_SCOPE(timer);

	perfdata_phase_start(timer);
	perfdata_timer_get(timer, &summary);
	perfdata_phase_end(timer);
	perfdata_timer_end(timer, begun);
	CHECK(summary.min <= summary.max && summary.self <= summary.sum);
}

static void use_event(const struct use *use)
{
	perfdata_event event = CHURN(use, event, NULL);

	perfdata_event_emit(event, 1, (int64_t[]){ (int64_t)use->mark });
	PERFDATA_EMIT(event, use->mark);
}

static const struct {
	void (*use)(const struct use *use);
	const char *names[METRICS];
	uint64_t marks[METRICS];
} kinds[KINDS] = {
	{ use_counter, { "m.counter0{key}", "m.counter1{key}" }, { 101, 103 } },
	{ use_level, { "m.level0", "m.level1" }, { 107, 109 } },
	{ use_gauge, { "m.gauge0", "m.gauge1" }, { 113, 127 } },
	{ use_real, { "m.real0", "m.real1" }, { 131, 137 } },
	{ use_text, { "m.text0", "m.text1" }, { 139, 149 } },
	{ use_sampler, { "m.sampler0", "m.sampler1" }, { 151, 157 } },
	{ use_timer, { "m.timer0", "m.timer1" }, { 163, 167 } },
	{ use_event, { "m.event0{mark}", "m.event1{mark}" }, { 173, 179 } },
};

static void use_the_whole_region(struct random *dice)
{
	FILE *nowhere = fopen("/dev/null", "w");

	CHECK_EQUAL(perfdata_trace("m.*", random_below(dice, 4) != 0), 0);
	CHECK_EQUAL(perfdata_report(nowhere, NULL), 0);
	fclose(nowhere);
}

static void call_at_random(size_t number)
{
	struct random dice = { seed + number };

	for (int call = 0; call < CALLS; call++) {
		uint64_t kind = random_below(&dice, KINDS);
		uint64_t metric = random_below(&dice, METRICS);

		kinds[kind].use(&(struct use){ &dice, &handles[kind][metric],
					       kinds[kind].names[metric],
					       kinds[kind].marks[metric] });
		perfdata_inc(calls);
		if (random_below(&dice, CALLS) == 0)
			use_the_whole_region(&dice);
	}
	ORDERED_ADD(threads_done, 1);
}

static uint64_t mark_of(const char *name)
{
	for (size_t kind = 0; kind < KINDS; kind++)
		for (size_t metric = 0; metric < METRICS; metric++)
			if (strncmp(kinds[kind].names[metric], name, strlen(name)) == 0)
				return kinds[kind].marks[metric];
	return 0;
}

static void check_distribution(const perfdata_distribution *read, uint64_t mark)
{
	CHECK_EQUAL(read->sum[0], read->count * mark);
	CHECK(!read->count || (read->min == mark && read->max == mark));
}

static void check_value(const perfdata_series *series, perfdata_value value)
{
	uint64_t mark = mark_of(series->name);

	if (!mark || series->kind == PERFDATA_TIMER)
		return;
	if (series->kind == PERFDATA_SAMPLER)
		check_distribution(value.distribution, mark);
	else if (series->kind == PERFDATA_TEXT)
		CHECK(!value.text || !*value.text || strcmp(value.text, series->name) == 0);
	else if (series->kind == PERFDATA_REAL)
		CHECK(value.real == 0 || value.real == (double)mark);
	else
		CHECK_EQUAL(value.counter % mark, 0);
}

static void read_until(perfdata_source *source, uint64_t threads)
{
	const perfdata_snapshot *snapshot;

	do {
		snapshot = look_through(source);
		for (size_t index = 0; index < perfdata_snapshot_count(snapshot); index++)
			check_value(perfdata_snapshot_series(snapshot, index),
				    perfdata_snapshot_value(snapshot, index));
	} while (LOAD(threads_done) < threads);
}

static void no_value_ever_shows_under_another_metric(void)
{
	struct random dice = { number_from_environment("RACING_SEED", 1) };
	uint64_t rounds = number_from_environment("RACING_ROUNDS", BUILD_SANITIZED ? 30 : 200);

	open_test();

	perfdata_source *source = attach("test");

	for (uint64_t round = 1; round <= rounds; round++) {
		seed = random_next(&dice);
		start_threads(THREADS, call_at_random);
		read_until(source, round * THREADS);
		stop_threads();
	}
	CHECK_EQUAL(seen("calls").counter, rounds * THREADS * CALLS);
	perfdata_detach(source);
}

RUN_SCENARIOS(SCENARIO(no_value_ever_shows_under_another_metric))
