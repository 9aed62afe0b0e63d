/* allocator.c - a page allocator with all four kinds of trace event.
 *
 * It writes none until asked:
 *
 *	PERFDATA_TRACE='page.*' PERFDATA_KEEP=1 allocator; perfstat trace -n allocator
 */
#include <perfdata.h>

#include <stdlib.h>
#include <string.h>

enum {
	HEAP_BYTES = 16 << 20,
	SMALL_PAGE = 64 << 10,
	LARGE_PAGE = 1 << 20,
	HELD_PAGES = 8,
	ALLOCATIONS = 40,

	FLAG_LARGE = 1,
	FLAG_FROM_CACHE = 2
};

PERFDATA_DEFINE(counter, cache_hits, "page.cache_hits", PERFDATA_EVENTS, "Pages used again");
PERFDATA_DEFINE(sampler, page_size, "page.size", PERFDATA_BYTES, "Size of a page");
PERFDATA_DEFINE(timer, clearing, "page.clear", 0, "Time filling a page with zeros");
PERFDATA_DEFINE(event, allocation, "page.allocation{size,used,free,cached,flags}",
		"A page was allocated");

struct page {
	struct page *next;
	size_t size;
};

static struct page *cache; /* small pages that were given back */
static size_t used;
static size_t cached;

static void clear(struct page *page, size_t size)
{
	PERFDATA_SCOPE(clearing);

	memset(page, 0, size);
	page->size = size;
}

static struct page *allocate_page(size_t size)
{
	unsigned flags = size == LARGE_PAGE ? FLAG_LARGE : 0;
	struct page *page = size == SMALL_PAGE ? cache : NULL;

	if (page) {
		cache = page->next;
		cached -= size;
		flags |= FLAG_FROM_CACHE;
		perfdata_inc(cache_hits);
	} else {
		page = malloc(size);
		if (!page)
			return NULL;
	}
	clear(page, size);
	used += size;
	perfdata_sample(page_size, size);
	/* The arguments are worked out only while the event is traced. */
	PERFDATA_EMIT(allocation, size, used, HEAP_BYTES - used - cached, cached, flags);
	return page;
}

static void free_page(struct page *page)
{
	if (!page)
		return;
	used -= page->size;
	if (page->size == LARGE_PAGE) {
		free(page);
		return;
	}
	page->next = cache;
	cache = page;
	cached += page->size;
}

int main(void)
{
	static struct page *held[HELD_PAGES];

	perfdata_open("allocator", NULL);
	for (int i = 0; i < ALLOCATIONS; i++) {
		free_page(held[i % HELD_PAGES]);
		held[i % HELD_PAGES] = allocate_page(i % 5 ? SMALL_PAGE : LARGE_PAGE);
	}
	printf("%d pages allocated, %zu KiB in use\n", ALLOCATIONS, used / 1024);
	return 0;
}
