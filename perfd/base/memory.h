/* memory.h - allocations for perfd's own bookkeeping, which it cannot run without.
 *
 * What another program can make large, such as a snapshot or a page, fails softly instead. */
#ifndef PERFD_BASE_MEMORY_H
#define PERFD_BASE_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* Ends perfd if @memory is NULL. */
__attribute__((returns_nonnull)) void *needed(void *memory);

/* Zeroed. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *format_text(const char *format, ...);

/* Whether that was the last reference. The ordering pairs with the same call in other threads:
 * whoever frees the object has seen every use of it. */
static inline bool drop_reference(atomic_size_t *references)
{
	return atomic_fetch_sub_explicit(references, 1, memory_order_acq_rel) == 1;
}

#endif
