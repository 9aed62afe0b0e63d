/* toolkit.c - buffers and deltas that belong to the sandbox, for tests of the toolkit. */
#include "tests/support/toolkit.h"

#include "tests/support/deltas.h"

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

struct observation *observe(struct sandbox *box, const perfdata_snapshot *earlier,
			    const perfdata_snapshot *later)
{
	struct observation *observation = sandbox_allocate(box, sizeof(*observation));
	perfdata_delta *delta = earlier ? delta_of(box, earlier, later) : NULL;

	*observation = (struct observation){ .snapshot = later, .delta = delta };
	return observation;
}
