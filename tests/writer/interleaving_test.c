/* interleaving_test.c - the writer acts between any two of a reader's reads.
 *
 * The library is linked statically, so its pread() is the one below.
 */
#include "tests/writer/look.h"

#include <sys/syscall.h>

enum {
	FIRST_VALUE = 1000,
	NEXT_VALUE = 1900,
	EARLY_SAMPLES = 19,
	LATE_SAMPLES = 21
};

static struct {
	perfdata_sampler sampler;
	perfdata_counter counter;
} family, series;

static void (*before_read)(size_t number);
static size_t reads;
static size_t sample_at = SIZE_MAX;
static size_t replace_at = SIZE_MAX;

static void sample(uint64_t value, int times)
{
	series.sampler = PERFDATA_WITH(family.sampler, value);
	series.counter = PERFDATA_WITH(family.counter, value);
	while (times--)
		perfdata_sample(series.sampler, value);
	perfdata_add(series.counter, value);
}

static void replace_with(uint64_t value, int times)
{
	perfdata_sampler_remove(series.sampler);
	perfdata_counter_remove(series.counter);
	sample(value, times);
}

static void sample_or_replace(size_t number)
{
	if (number == sample_at)
		sample(FIRST_VALUE, LATE_SAMPLES);
	if (number == replace_at)
		replace_with(NEXT_VALUE, 3 * LATE_SAMPLES);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
ssize_t pread(int descriptor, void *out, size_t size, off_t offset)
{
	if (before_read)
		before_read(reads++);
	return syscall(SYS_pread64, descriptor, out, size, offset);
}

/* Puts the series, their tally and its buckets too far apart for one read to take in two. */
static void spread_out(void)
{
	family.sampler = new_sampler("sampler{value}");
	family.counter = new_counter("counter{value}");
	sample(0, 0);
	perfdata_text_new("first.gap", 65536, NULL);
	for (int metric = 0; metric < 100; metric++)
		perfdata_inc(new_counter(numbered("filler", (size_t)metric)));
	sample(0, 1);
	perfdata_text_new("second.gap", 65536, NULL);
}

static void check_series(const perfdata_series *described, perfdata_value value)
{
	uint64_t own = strtoull(described->labels[0].value, NULL, 10);

	if (described->kind == PERFDATA_COUNTER) {
		CHECK_EQUAL(value.counter % own, 0);
		return;
	}

	const perfdata_distribution *samples = value.distribution;

	CHECK_EQUAL(samples->sum[0], own * samples->count);
	CHECK(own != FIRST_VALUE || samples->count >= EARLY_SAMPLES);
	CHECK(!samples->count || (samples->min == own && samples->max == own));
}

/* Returns whether the reader came as far as @replacement. */
static bool read_with(perfdata_source *source, size_t samples, size_t replacement)
{
	replace_with(FIRST_VALUE, EARLY_SAMPLES);
	reads = 0;
	sample_at = samples;
	replace_at = replacement;

	const perfdata_snapshot *snapshot = look_through(source);

	for (size_t index = 0; index < perfdata_snapshot_count(snapshot); index++)
		if (perfdata_snapshot_series(snapshot, index)->label_count)
			check_series(perfdata_snapshot_series(snapshot, index),
				     perfdata_snapshot_value(snapshot, index));
	return reads > replacement;
}

static void a_series_is_whole_and_its_own_whenever_it_is_updated_or_replaced(void)
{
	size_t samples = 0;

	open_test();
	spread_out();

	perfdata_source *source = attach("test");

	before_read = sample_or_replace;
	for (; read_with(source, samples, samples); samples++)
		for (size_t later = samples + 1; read_with(source, samples, later); later++)
			continue;
	CHECK(samples > 3);
	perfdata_detach(source);
}

/* The buckets never agree with the sums, so the reader settles between two readings of them. */
static void sample_until_replaced(size_t number)
{
	if (number < replace_at)
		sample(FIRST_VALUE, LATE_SAMPLES);
	if (number == replace_at)
		replace_with(NEXT_VALUE, 100 * LATE_SAMPLES);
}

static void a_busy_series_never_gets_the_buckets_of_the_next_in_its_slot(void)
{
	size_t replacement = 0;

	open_test();
	spread_out();

	perfdata_source *source = attach("test");

	before_read = sample_until_replaced;
	while (read_with(source, SIZE_MAX, replacement))
		replacement++;
	CHECK(replacement > 6);
	perfdata_detach(source);
}

static uint64_t traced;
static uint64_t visited;

static void trace_some(size_t number)
{
	(void)number;
	for (int event = 0; event < 100; event++)
		perfdata_sample(series.sampler, ++traced);
}

static int count_in_order(const perfdata_trace_event *event, void *context)
{
	uint64_t *latest = context;

	CHECK(!*latest || event->fields[0].value == *latest + 1);
	*latest = event->fields[0].value;
	visited++;
	return 0;
}

static void events_overwritten_during_a_read_are_left_out(void)
{
	uint64_t latest = 0;
	uint64_t overwritten;

	open_test();
	series.sampler = new_sampler("traced");
	perfdata_trace("traced", true);
	while (traced < 5000)
		trace_some(0);

	perfdata_source *source = attach("test");

	before_read = trace_some;
	CHECK_EQUAL(perfdata_source_trace(source, count_in_order, &latest, &overwritten, NULL), 0);
	CHECK(visited > 0);
	CHECK_EQUAL(visited + overwritten, latest);
	perfdata_detach(source);
}

static size_t make_from;
static size_t make_until;

static void trace_a_new_series(size_t number)
{
	if (number >= make_from && number < make_until) {
		traced++;
		perfdata_sample(PERFDATA_WITH(family.sampler, traced), traced);
	}
}

static void take_every_event(perfdata_source *source)
{
	uint64_t latest = visited;
	uint64_t overwritten;

	CHECK_EQUAL(perfdata_source_trace(source, count_in_order, &latest, &overwritten, NULL), 0);
	CHECK_EQUAL(overwritten, 0);
}

/* Returns whether the reader came as far as @from. */
static bool trace_while_making(perfdata_source *source, size_t from, size_t until)
{
	uint64_t written_before = traced;

	reads = 0;
	make_from = from;
	make_until = until;
	take_every_event(source);
	CHECK(visited >= written_before);

	bool reached = reads > from;

	make_until = 0;
	take_every_event(source);
	CHECK_EQUAL(visited, traced);
	return reached;
}

static void the_first_event_of_a_series_made_during_a_read_is_kept(void)
{
	size_t from = 0;

	open_test();
	family.sampler = new_sampler("traced{number}");
	perfdata_trace("traced", true);

	perfdata_source *source = attach("test");

	before_read = trace_a_new_series;
	while (trace_while_making(source, from, from + 1))
		trace_while_making(source, from++, SIZE_MAX);
	CHECK(from > 3);
	perfdata_detach(source);
}

static int turn[2];
static int done[2];

static void trace_on_each_turn(void)
{
	char byte = 0;

	close(turn[1]);
	while (read(turn[0], &byte, 1) == 1) {
		traced += 2;
		perfdata_sample(series.sampler, traced);
		CHECK(write(done[1], &byte, 1) == 1);
	}
}

/* The odd numbers go to this process's ring, and the even ones to its worker's. */
static void trace_in_two_lanes(size_t number)
{
	char byte = 0;

	(void)number;
	perfdata_sample(series.sampler, traced + 1);
	CHECK(write(turn[1], &byte, 1) == 1 && read(done[0], &byte, 1) == 1);
	traced += 2;
}

static void events_keep_their_order_from_one_read_to_the_next(void)
{
	open_test();
	series.sampler = new_sampler("traced");
	perfdata_trace("traced", true);
	CHECK(pipe(turn) == 0 && pipe(done) == 0);

	pid_t worker = fork_to(trace_on_each_turn);
	perfdata_source *source = attach("test");

	trace_in_two_lanes(0);
	before_read = trace_in_two_lanes;
	for (int call = 0; call < 5; call++)
		take_every_event(source);
	before_read = NULL;
	take_every_event(source);
	CHECK_EQUAL(visited, traced);
	close(turn[1]);
	CHECK_EQUAL(reap(worker), 0);
	perfdata_detach(source);
}

static perfdata_timer timer;
static perfdata_span span;
static size_t start_at;

static void start_span(size_t number)
{
	if (number == start_at)
		span = perfdata_start(timer);
}

/* Or one busy series would hide the age of a hung one in every sum. */
static void a_span_that_starts_during_a_read_has_an_age_if_it_is_active(void)
{
	open_test();
	perfdata_stop(perfdata_start(new_timer("makes.the.stack")));
	spread_out();
	timer = new_timer("timer");
	perfdata_stop(perfdata_start(timer));

	perfdata_source *source = attach("test");

	before_read = start_span;
	do {
		reads = 0;

		const perfdata_distribution *read =
			value_in(look_through(source), "timer").distribution;

		CHECK((read->oldest != PERFDATA_UNKNOWN) == (read->active > 0));
		perfdata_stop(span);
	} while (++start_at < reads);
	perfdata_detach(source);
}

RUN_SCENARIOS(SCENARIO(a_span_that_starts_during_a_read_has_an_age_if_it_is_active),
	      SCENARIO(a_series_is_whole_and_its_own_whenever_it_is_updated_or_replaced),
	      SCENARIO(a_busy_series_never_gets_the_buckets_of_the_next_in_its_slot),
	      SCENARIO(events_overwritten_during_a_read_are_left_out),
	      SCENARIO(the_first_event_of_a_series_made_during_a_read_is_kept),
	      SCENARIO(events_keep_their_order_from_one_read_to_the_next))
