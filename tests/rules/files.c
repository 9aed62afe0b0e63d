/* files.c - saved snapshots for the commands under test. */
#include "tests/rules/files.h"

#include "tests/support/saved.h"

#define SECONDS 20

void save_shop(struct sandbox *box)
{
	perfdata_snapshot *snapshots[SECONDS + 2] = { NULL };
	uint64_t calls[SECONDS];

	for (size_t i = 0; i < SECONDS; i++)
		calls[i] = i ? 10 : 30;
	for (uint64_t second = 0; second <= SECONDS; second++)
		snapshots[second] = SNAPSHOT(
			box, (double)second,
			A_COUNTER("orders{shelf=a|b}", 10 * second + (second >= 5 ? 100 : 0)),
			A_GAUGE("heap", (int64_t)second * 1024, .unit = PERFDATA_BYTES),
			A_TEXT("mode", "=\033[2J"),
			A_TIMER("handle", .samples = calls, .sample_count = second));
	save_json_lines(box, "shop.jsonl", snapshots);
	save_recording("shop.db", snapshots);
}
