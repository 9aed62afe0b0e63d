/* span.c - scoped spans, on a stack that readers can see.
 *
 * A span's token is its lane's offset and its frame's mark, and its place is its depth. When the
 * stack can grow no further, a span carries its timer and its start itself.
 */
#include "libperfdata/writer/clock.h"
#include "libperfdata/writer/gate.h"
#include "libperfdata/writer/lane.h"
#include "libperfdata/writer/ring.h"
#include "libperfdata/writer/target.h"
#include "libperfdata/writer/timing.h"

#define FIRST_STACK_SIZE 1024U
#define LARGEST_STACK_SIZE (4U << 20)
#define PLACE_UNFRAMED (UINT64_C(1) << 63)

ALWAYS_INLINE uint64_t token_for(const struct stack_record *stack, uint32_t mark)
{
	return (uint64_t)stack->part.lane << 32 | mark;
}

ALWAYS_INLINE perfdata_span push(struct stack_record *stack, struct tally_record *tally,
				 uint64_t handle, uint64_t now)
{
	uint32_t depth = stack->depth + 1;
	uint32_t mark = stack->marks + 1;
	struct frame *frame = &stack->frames[depth];

	stack->marks = mark;
	STORE(tally->open, tally->open + 1);
	STORE(frame->started, now);
	STORE(frame->handle, handle);
	STORE(frame->nested_ns, 0);
	STORE(frame->mark, mark);
	STORE(frame->parent_mark, frame[-1].mark);
	RELEASE(stack->depth, depth);
	return (perfdata_span){ token_for(stack, mark), depth };
}

static void replace_stack(size_t size)
{
	const struct stack_record *old = thread.stack;
	struct stack_record *new = lane_allocate(size);

	if (!new)
		return;
	new->capacity = (uint32_t)((size - sizeof(*new)) / sizeof(struct frame)) - 1;
	new->depth = old->depth;
	new->marks = old->marks;
	shared_copy(new->frames + 1, old->frames + 1, old->depth * sizeof(struct frame));
	space_publish(&new->part.head, RECORD_STACK);
	RELEASE(thread.lane->stack, offset_of(new));
	thread.stack = new;
}

static bool make_room(void)
{
	uint32_t size = thread.stack->part.head.size;

	if (thread.stack->depth < thread.stack->capacity)
		return true;
	if (size < LARGEST_STACK_SIZE && !thread.stack->unframed && gate_enter()) {
		replace_stack(size ? 4 * (size_t)size : FIRST_STACK_SIZE);
		gate_leave();
	}
	return thread.stack->depth < thread.stack->capacity;
}

static perfdata_span start_unframed(uint64_t handle)
{
	if (!thread.stack->capacity) {
		tally_report_no_space();
		return (perfdata_span){ 0 };
	}
	thread.stack->unframed++;
	return (perfdata_span){ handle, clock_ticks() | PLACE_UNFRAMED };
}

NEVER_INLINE perfdata_span start_slowly(uint64_t handle)
{
	const struct series_record *series = target_series(handle);
	struct tally_record *tally = series ? target_tally(series, handle) : NULL;

	if (!tally)
		return (perfdata_span){ 0 };
	if (!make_room())
		return start_unframed(handle);
	if (LOAD(series->flags) & SERIES_CPU && !tally->open)
		STORE(tally->cpu_started, nanoseconds_on(CLOCK_THREAD_CPUTIME_ID));
	return push(thread.stack, tally, handle, clock_ticks());
}

perfdata_span perfdata_start(perfdata_timer timer)
{
	if (unlikely(timing_is_off()))
		return (perfdata_span){ 0 };

	const struct cell *cell = thread_cell(timer.id);
	struct stack_record *stack = thread.stack;

	if (unlikely(LOAD(cell->tag) != timer.id || stack->depth >= stack->capacity ||
		     LOAD(tick_clock.method) != CLOCK_PLAIN))
		return start_slowly(timer.id);
	return push(stack, tally_of(cell), timer.id, processor_ticks());
}

/* Takes the top frame off, and returns its duration. */
ALWAYS_INLINE uint64_t pop(struct stack_record *stack, struct frame *frame, uint64_t now)
{
	uint64_t duration = clock_nanoseconds(ticks_between(frame->started, now));

	STORE(frame[-1].nested_ns, frame[-1].nested_ns + duration);
	STORE(stack->depth, stack->depth - 1);
	return duration;
}

ALWAYS_INLINE void account(struct tally_record *tally, const struct frame *frame, uint64_t duration)
{
	uint32_t open = tally->open - 1;
	uint64_t self = duration > frame->nested_ns ? duration - frame->nested_ns : 0;

	STORE(tally->open, open);
	tally_add(tally, duration, open ? 0 : duration, self);
}

static void end_top_span(uint64_t now)
{
	struct stack_record *stack = thread.stack;
	struct frame *frame = &stack->frames[stack->depth];
	uint64_t duration = pop(stack, frame, now);
	const struct series_record *series = index_by_handle(frame->handle);
	struct tally_record *tally = series ? target_tally(series, frame->handle) : NULL;

	/* None is open if its start was lost in a race with perfdata_open(). */
	if (!tally || !tally->open)
		return;
	if (LOAD(series->flags) & SERIES_CPU && tally->open == 1) {
		uint64_t cpu = ticks_between(tally->cpu_started, nanoseconds_on(CLOCK_THREAD_CPUTIME_ID));

		/* Anything beyond the span's length is the cost of asking. */
		STORE(tally->cpu, tally->cpu + (cpu < duration ? cpu : duration));
	}
	account(tally, frame, duration);
	if (series_is_traced(series))
		ring_write(frame->handle, now, SPAN_VALUES,
			   (uint64_t[]){ frame->started, duration });
}

/* Its time stays in the self time of the deepest span that has a frame. */
static void stop_unframed(perfdata_span span)
{
	uint64_t started = span.place & ~PLACE_UNFRAMED;
	const struct series_record *series = index_by_handle(span.token);

	if (!thread.stack->unframed)
		return;
	thread.stack->unframed--;

	struct tally_record *tally = series ? target_tally(series, span.token) : NULL;

	if (tally)
		tally_add(tally, clock_nanoseconds(ticks_between(started, clock_ticks())), 0, 0);
}

NEVER_INLINE void stop_slowly(perfdata_span span)
{
	struct stack_record *stack = thread.stack;

	if (span.place & PLACE_UNFRAMED) {
		stop_unframed(span);
		return;
	}
	if (!span.place || span.place > stack->depth ||
	    span.token != token_for(stack, stack->frames[span.place].mark))
		return;

	uint64_t now = clock_ticks();

	stack->unframed = 0;
	while (stack->depth >= span.place)
		end_top_span(now);
}

void perfdata_stop_span_(perfdata_span span)
{
	struct stack_record *stack = thread.stack;

	if (likely(span.place == stack->depth && span.place &&
		   LOAD(tick_clock.method) == CLOCK_PLAIN)) {
		struct frame *frame = &stack->frames[span.place];
		const struct cell *cell = thread_cell(frame->handle);

		if (likely(span.token == token_for(stack, frame->mark) &&
			   LOAD(cell->tag) == frame->handle && !stack->unframed)) {
			account(tally_of(cell), frame, pop(stack, frame, processor_ticks()));
			return;
		}
	}
	stop_slowly(span);
}
