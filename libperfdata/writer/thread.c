/* thread.c - what a thread knows about its lane. */
#include "libperfdata/writer/thread.h"

#include "libperfdata/writer/space.h"

/* What a thread without a lane looks at. Only its first page is ever written, so it takes next to
 * no memory. */
static _Alignas(16) uint64_t empty_cells[CELL_WINDOW / sizeof(uint64_t) + 2];

/* With no room, it sends every span to the slow path. */
static struct stack_record empty_stack;

__attribute__((tls_model("initial-exec"))) __thread uint64_t *perfdata_thread_cells_ = empty_cells;
__attribute__((tls_model("initial-exec"))) __thread struct thread thread = { .stack =
										     &empty_stack };

void thread_prepare_empty_cells(void)
{
	STORE(empty_cells[0], TAG_NOTHING);
}

void thread_use_cells(struct cells_record *table)
{
	/* In this order a signal handler never has a capacity that is too large for its cells. */
	STORE(thread.capacity, 0);
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	STORE(perfdata_thread_cells_, table ? &table->cells[0].tag : empty_cells);
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	STORE(thread.capacity, table ? cells_capacity(table) : 0);
}

void thread_forget_lane(void)
{
	thread_use_cells(NULL);
	thread.lane = NULL;
	thread.stack = &empty_stack;
	thread.ring = NULL;
}
