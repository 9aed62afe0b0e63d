/* selector.c - fuzzes selectors. The quick search for matches must agree with the plain one. */
#include "toolkit/query/selector.h"
#include "tests/fuzz/query.h"

static void check_matches(const struct selector *selector, const perfdata_snapshot *snapshot)
{
	size_t next = perfdata_snapshot_count(snapshot);

	for (size_t i = next; i--;) {
		if (selector_matches(selector, perfdata_snapshot_series(snapshot, i)))
			next = i;
		if (selector_next(selector, snapshot, i) != next)
			abort();
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	struct selector *selector;
	struct query_error error;

	if (selector_parse(text, &selector, &error)) {
		check_error(&error, text);
	} else {
		check_matches(selector, fuzzed_observation()->snapshot);
		selector_read(selector, selector_field(selector), fuzzed_observation());
	}
	selector_free(selector);
	free(text);
	return 0;
}
