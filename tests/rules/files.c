/* files.c - saved snapshots for the commands under test. */
#include "tests/rules/files.h"

#include "tests/support/toolkit.h"
#include "toolkit/encode/json.h"
#include "toolkit/store/writer.h"

#define SECONDS 20

void save_shop(struct sandbox *box)
{
	struct buffer *lines = new_buffer(box);
	struct recorder *recorder;
	uint64_t calls[SECONDS];

	for (size_t i = 0; i < SECONDS; i++)
		calls[i] = i ? 10 : 30;
	assert_int_equal(recorder_open("shop.db", RECORDER_SESSION, &recorder, NULL), 0);
	for (uint64_t second = 0; second <= SECONDS; second++) {
		perfdata_snapshot *snapshot = SNAPSHOT(
			box, (double)second,
			A_COUNTER("orders{shelf=a|b}", 10 * second + (second >= 5 ? 100 : 0)),
			A_GAUGE("heap", (int64_t)second * 1024, .unit = PERFDATA_BYTES),
			A_TEXT("mode", "=\033[2J"),
			A_TIMER("handle", .samples = calls, .sample_count = second));

		json_add_snapshot(lines, observe(box, NULL, snapshot), NULL);
		assert_int_equal(recorder_add(recorder, snapshot, NULL), 0);
	}
	assert_int_equal(recorder_close(recorder, NULL), 0);
	write_file(box, "shop.jsonl", buffer_string(lines));
}
