/* trace_test.c - trace events, from the switch to the reader. */
#include "tests/writer/look.h"

#include <inttypes.h>

PERFDATA_DEFINE(counter, counter, "heap.counter", PERFDATA_EVENTS, NULL);
PERFDATA_DEFINE(sampler, sampler, "heap.sampler", PERFDATA_BYTES, NULL);
PERFDATA_DEFINE(timer, timer, "heap.timer", 0, NULL);
PERFDATA_DEFINE(event, page, "heap.page{size,user}", NULL);
PERFDATA_DEFINE(counter, other, "other{key}", PERFDATA_EVENTS, NULL);

static perfdata_source *source;
static uint64_t overwritten;

static int print_event(const perfdata_trace_event *event, void *out)
{
	fprintf(out, "%s%s", event->series->name,
		event->duration_ns == PERFDATA_UNKNOWN ? "" : " span");
	for (uint32_t field = 0; field < event->field_count; field++)
		fprintf(out, " %s=%" PRId64, event->fields[field].name,
			(int64_t)event->fields[field].value);
	fputc('\n', out);
	return 0;
}

/* A line for each event since the last call. */
static const char *events(void)
{
	static char *text;
	size_t size;

	free(text);

	FILE *out = open_memstream(&text, &size);

	if (!source)
		source = attach("test");
	CHECK_EQUAL(perfdata_source_trace(source, print_event, out, &overwritten, NULL), 0);
	fclose(out);
	return text;
}

static void use_everything(void)
{
	perfdata_add(counter, 5);
	perfdata_sample(sampler, 9);
	perfdata_stop(perfdata_start(timer));
	perfdata_phase_start(timer);
	perfdata_phase_end(timer);
	PERFDATA_EMIT(page, 4096, -1);
	perfdata_inc(PERFDATA_WITH(other, "a"));
}

static void nothing_is_written_or_reserved_until_trace_is_on(void)
{
	int evaluated = 0;

	open_test();
	use_everything();
	PERFDATA_EMIT(page, evaluated++, 0);
	CHECK(!*events() && !evaluated);
	CHECK(region_bytes("test") <= 64 << 10);
	CHECK_EQUAL(perfdata_trace("heap.*", true), 0);
	use_everything();
	CHECK(strcmp(events(), "heap.counter increment=5 value=10\n"
			       "heap.sampler value=9\n"
			       "heap.timer span\n"
			       "heap.timer span ordinal=2\n"
			       "heap.page size=4096 user=-1\n") == 0);
	CHECK_EQUAL(perfdata_trace("*", false), 0);
	use_everything();
	CHECK(!*events());
	CHECK_EQUAL(seen("heap.counter").counter, 15);
	CHECK(!is_seen("heap.page"));
}

static void the_environment_traces_series_that_are_made_later(void)
{
	open_test();
	use_everything();
	CHECK(strcmp(events(), "heap.sampler value=9\nother increment=1 value=1\n") == 0);
}

static void a_removed_or_misused_event_is_not_written(void)
{
	open_test();
	perfdata_trace("heap.*", true);
	use_everything();
	events();
	PERFDATA_EMIT(page, 1);
	CHECK_CONTAINS(last_error(), "one value for each field");
	perfdata_event_remove(page);
	perfdata_counter_remove(counter);
	CHECK(!perfdata_event_enabled(page) && !perfdata_event_enabled((perfdata_event){ 0 }));
	perfdata_event_emit(page, 2, (int64_t[]){ 1, 2 });
	perfdata_inc(counter);
	CHECK(!*events() && !overwritten);
}

static void a_counters_events_include_what_its_outgrown_cells_hold(void)
{
	open_test();
	perfdata_add(counter, 10);
	for (size_t other_counter = 0; other_counter < 200; other_counter++)
		perfdata_inc(new_counter(numbered("c", other_counter)));
	perfdata_trace("heap.counter", true);
	perfdata_inc(counter);
	perfdata_inc(counter);
	CHECK(strcmp(events(), "heap.counter increment=1 value=11\n"
			       "heap.counter increment=1 value=12\n") == 0);
}

static pthread_barrier_t turn;

static void add_in_turns(size_t number)
{
	(void)number;
	for (int round = 0; round < 3; round++) {
		perfdata_add(counter, 100);
		pthread_barrier_wait(&turn);
		pthread_barrier_wait(&turn);
	}
}

static void trace_reaches_running_threads_and_lanes_merge_in_order(void)
{
	open_test();
	pthread_barrier_init(&turn, NULL, 2);
	start_threads(1, add_in_turns);
	for (int round = 0; round < 3; round++) {
		pthread_barrier_wait(&turn);
		perfdata_trace("heap.counter", true);
		perfdata_inc(counter);
		pthread_barrier_wait(&turn);
	}
	stop_threads();
	CHECK(strcmp(events(), "heap.counter increment=1 value=101\n"
			       "heap.counter increment=100 value=201\n"
			       "heap.counter increment=1 value=202\n"
			       "heap.counter increment=100 value=302\n"
			       "heap.counter increment=1 value=303\n") == 0);
}

static uint64_t visited;
static uint64_t latest;

static int check_event(const perfdata_trace_event *event, void *context)
{
	(void)context;
	CHECK(event->fields[0].value > latest);
	CHECK_EQUAL(event->fields[1].value, ~event->fields[0].value);
	latest = event->fields[0].value;
	visited++;
	return 0;
}

static void emit_many(size_t number)
{
	(void)number;
	for (int64_t count = 1; count <= 300000; count++)
		PERFDATA_EMIT(page, count, ~count);
}

static void every_event_is_read_whole_or_counted_as_overwritten(void)
{
	uint64_t lost = 0;

	open_test();
	perfdata_trace("*", true);
	source = attach("test");
	start_threads(1, emit_many);
	while (latest < 300000) {
		CHECK_EQUAL(perfdata_source_trace(source, check_event, NULL, &overwritten, NULL),
			    0);
		lost += overwritten;
	}
	stop_threads();
	CHECK_EQUAL(visited + lost, 300000);
}

static void trace_and_linger(void)
{
	open_test();
	perfdata_trace("heap.counter", true);
	for (int event = 0; event < 5000; event++)
		perfdata_inc(counter);
}

static void the_last_events_of_a_killed_process_remain(void)
{
	kill_and_reap(fork_to_linger(trace_and_linger));
	CHECK_CONTAINS(events(), "value=4999\nheap.counter increment=1 value=5000\n");
	CHECK_EQUAL(overwritten, 5000 - 4095);
}

RUN_SCENARIOS(SCENARIO(nothing_is_written_or_reserved_until_trace_is_on),
	      SCENARIO_WITH(the_environment_traces_series_that_are_made_later,
			    "PERFDATA_TRACE=other,*.sampler"),
	      SCENARIO(a_removed_or_misused_event_is_not_written),
	      SCENARIO(a_counters_events_include_what_its_outgrown_cells_hold),
	      SCENARIO(trace_reaches_running_threads_and_lanes_merge_in_order),
	      SCENARIO(every_event_is_read_whole_or_counted_as_overwritten),
	      SCENARIO(the_last_events_of_a_killed_process_remain))
