/* operations.c - a timer for each operation of a small store, from one list.
 *
 * It prints its own report. Try it with PERFDATA_TIMING=off too.
 */
#include <perfdata.h>

#include <stdlib.h>
#include <unistd.h>

#define OPERATIONS(X) \
	X(INSERT, "insert") \
	X(SORT, "sort") \
	X(LOOK_UP, "look_up") \
	X(FLUSH, "flush") \
	X(CLEAR, "clear")

/* Gives `enum operation`, operation_count, operation_names[] and operation_timers[]. */
PERFDATA_TIMERS(operation, OPERATIONS, "store.operation{name}", PERFDATA_CPU, "Store operations");

enum {
	BATCHES = 10,
	BATCH_SIZE = 10000,
	KEY_RANGE = 1000000
};

static long keys[BATCHES * BATCH_SIZE];
static size_t key_count;
static size_t hits;

static int compare_keys(const void *left, const void *right)
{
	return (int)(*(const long *)left - *(const long *)right);
}

static void insert_keys(void)
{
	for (int i = 0; i < BATCH_SIZE; i++)
		keys[key_count++] = random() % KEY_RANGE;
}

static void look_up_keys(void)
{
	for (long key = 0; key < BATCH_SIZE; key++)
		hits += bsearch(&key, keys, key_count, sizeof(key), compare_keys) != NULL;
}

static void execute(enum operation operation)
{
	PERFDATA_SCOPE(operation_timers[operation]);

	if (operation == INSERT)
		insert_keys();
	else if (operation == SORT)
		qsort(keys, key_count, sizeof(*keys), compare_keys);
	else if (operation == LOOK_UP)
		look_up_keys();
	else if (operation == FLUSH)
		usleep(2000); /* waiting, as for a disk, takes time but no CPU time */
	else
		key_count = 0;
}

static void run_batch(void)
{
	execute(INSERT);
	execute(SORT);
	execute(LOOK_UP);
	execute(FLUSH);
}

int main(void)
{
	perfdata_open("operations", NULL);

	/* The warm-up is not timed, so `clear` has no line in the report. */
	perfdata_thread_timing(false);
	run_batch();
	execute(CLEAR);
	perfdata_thread_timing(true);

	for (int batch = 0; batch < BATCHES; batch++)
		run_batch();
	printf("%zu keys, %zu hits\n", key_count, hits);
	perfdata_report(stdout, "store.*");
	return 0;
}
