/* deltas.c - deltas that last until a test's teardown. */
#include "tests/support/deltas.h"

static void release_delta(void *delta)
{
	perfdata_delta_release(delta);
}

perfdata_delta *own_delta(struct sandbox *box, perfdata_delta *delta)
{
	return sandbox_own(box, delta, release_delta);
}

perfdata_delta *delta_of(struct sandbox *box, const perfdata_snapshot *earlier,
			 const perfdata_snapshot *later)
{
	perfdata_delta *delta;

	assert_int_equal(perfdata_delta_new(earlier, later, &delta), 0);
	return own_delta(box, delta);
}

const perfdata_change *change_of(const perfdata_delta *delta, const char *name)
{
	const perfdata_snapshot *later = perfdata_delta_later(delta);
	size_t index = perfdata_snapshot_seek(later, name);

	assert_true(index < perfdata_snapshot_count(later));
	assert_string_equal(perfdata_snapshot_series(later, index)->name, name);
	return perfdata_delta_change(delta, index);
}
