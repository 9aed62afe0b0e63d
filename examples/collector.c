/* collector.c - the phases of a mark-and-sweep collector, which overlap and change thread.
 *
 * It prints a summary of them. For a line for each finished phase:
 *
 *	PERFDATA_TRACE='gc.phase' PERFDATA_KEEP=1 collector; perfstat trace -n collector
 */
#include <perfdata.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

#define PHASES(X) X(CYCLE, "cycle") X(MARK, "mark") X(SWEEP, "sweep")

PERFDATA_TIMERS(phase, PHASES, "gc.phase{name}", 0, "Phases of a collection");
PERFDATA_DEFINE(sampler, allocated, "gc.allocated", PERFDATA_BYTES, "Allocated between cycles");
PERFDATA_DEFINE(sampler, reclaimed, "gc.reclaimed", PERFDATA_BYTES, "Reclaimed by a cycle");

enum {
	CYCLES = 20,
	HEAP_OBJECTS = 100000,
	ROOTS = 1000
};

static struct object {
	struct object *next; /* what it refers to, or the next that is free */
	bool used;
	bool marked;
} heap[HEAP_OBJECTS];
static struct object *roots[ROOTS];
static struct object *free_objects;

/* The program: it lengthens chains and drops them, until the heap is full. */
static void mutate(void)
{
	uint64_t bytes = 0;

	for (; free_objects; bytes += sizeof(struct object)) {
		struct object **root = &roots[random() % ROOTS];
		struct object *object = free_objects;

		free_objects = object->next;
		*object = (struct object){ .next = random() % 20 ? *root : NULL, .used = true };
		*root = object;
	}
	perfdata_sample(allocated, bytes);
}

static void mark(void)
{
	perfdata_phase_start(phase_timers[MARK]);
	for (int i = 0; i < ROOTS; i++)
		for (struct object *object = roots[i]; object; object = object->next)
			object->marked = true;
	perfdata_phase_end(phase_timers[MARK]);
}

static void release(struct object *object)
{
	*object = (struct object){ .next = free_objects };
	free_objects = object;
}

/* On a thread of its own, which ends two phases that the main thread started. */
static void *sweep(void *nothing)
{
	uint64_t bytes = 0;

	for (struct object *object = heap; object < heap + HEAP_OBJECTS; object++) {
		if (object->used && !object->marked) {
			release(object);
			bytes += sizeof(*object);
		}
		object->marked = false;
	}
	perfdata_sample(reclaimed, bytes);
	perfdata_phase_end(phase_timers[SWEEP]);
	perfdata_phase_end(phase_timers[CYCLE]);
	return nothing;
}

static void collect(void)
{
	pthread_t sweeper;

	perfdata_phase_start(phase_timers[CYCLE]);
	mark();
	perfdata_phase_start(phase_timers[SWEEP]);
	if (pthread_create(&sweeper, NULL, sweep, NULL) == 0)
		pthread_join(sweeper, NULL);
	else
		sweep(NULL);
}

static void print_row(const char *name, const perfdata_summary *summary, double scale,
		      const char *unit)
{
	printf("%-10s %5" PRIu64 " %10.0f %10.1f %10.1f %10.0f %s\n", name, summary->count,
	       (double)summary->sum / scale, summary->mean / scale, summary->stddev / scale,
	       (double)summary->max / scale, unit);
}

static void print_summary(void)
{
	perfdata_summary summary;

	printf("%-10s %5s %10s %10s %10s %10s\n", "", "count", "sum", "mean", "deviation", "max");
	for (int phase = 0; phase < phase_count; phase++) {
		perfdata_timer_get(phase_timers[phase], &summary);
		print_row(phase_names[phase], &summary, 1000, "us");
	}
	perfdata_sampler_get(allocated, &summary);
	print_row("allocated", &summary, 1024, "KiB");
	perfdata_sampler_get(reclaimed, &summary);
	print_row("reclaimed", &summary, 1024, "KiB");
}

int main(void)
{
	perfdata_open("collector", NULL);
	for (int i = 0; i < HEAP_OBJECTS; i++)
		release(&heap[i]);
	for (int cycle = 0; cycle < CYCLES; cycle++) {
		mutate();
		collect();
	}
	print_summary();
	return 0;
}
