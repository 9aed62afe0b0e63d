/* toolkit.c - buffers and deltas that belong to the sandbox, for tests of the toolkit. */
#include "tests/support/toolkit.h"

static void release_buffer(void *buffer)
{
	buffer_release(buffer);
}

struct buffer *new_buffer(struct sandbox *box)
{
	struct buffer *buffer = sandbox_allocate(box, sizeof(*buffer));

	*buffer = (struct buffer){ 0 };
	return sandbox_own(box, buffer, release_buffer);
}

static void release_delta(void *delta)
{
	perfdata_delta_release(delta);
}

struct observation *observe(struct sandbox *box, const perfdata_snapshot *earlier,
			    const perfdata_snapshot *later)
{
	struct observation *observation = sandbox_allocate(box, sizeof(*observation));
	perfdata_delta *delta = NULL;

	if (earlier) {
		assert_int_equal(perfdata_delta_new(earlier, later, &delta), 0);
		sandbox_own(box, delta, release_delta);
	}
	*observation = (struct observation){ .snapshot = later, .delta = delta };
	return observation;
}
