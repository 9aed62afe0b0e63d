/* tally.c - one lane's share of a sampler or timer. */
#include "libperfdata/writer/tally.h"

#include "libperfdata/writer/errors.h"
#include "libperfdata/writer/gate.h"
#include "libperfdata/writer/lane.h"
#include "libperfdata/writer/space.h"

void tally_clear(struct tally_record *tally, void *base)
{
	shared_clear(tally->sums, sizeof(tally->sums));
	STORE(tally->min, UINT64_MAX);
	STORE(tally->max, 0);
	STORE(tally->cpu, 0);
	STORE(tally->begun, 0);
	for (unsigned group = 0; group < GROUP_COUNT; group++) {
		struct buckets_record *buckets = (void *)((char *)base + tally->groups[group]);

		if (tally->groups[group])
			shared_clear(buckets->counts, sizeof(buckets->counts));
	}
}

bool tally_attach(struct cell *cell, uint64_t handle)
{
	struct tally_record *tally = cell->value ? tally_of(cell) : lane_allocate(sizeof(*tally));

	if (!tally)
		return false;
	RELEASE(tally->handle, 0);
	tally_clear(tally, process.header);
	STORE(tally->open, 0);
	/* Pairs with the acquires in shared_copy(): nothing of an earlier series is left. */
	RELEASE(tally->handle, handle);
	space_publish(&tally->part.head, RECORD_TALLY);
	RELEASE(cell->value, offset_of(tally));
	return true;
}

void tally_adopt(struct tally_record *tally)
{
	uint64_t count = 0;

	for (unsigned group = 0; group < GROUP_COUNT; group++) {
		const struct buckets_record *buckets = at(tally->groups[group]);

		for (unsigned bucket = 0; tally->groups[group] && bucket < GROUP_BUCKETS; bucket++)
			count += buckets->counts[bucket];
	}
	/* Killed after the bucket was counted, but before the new sums became current. */
	if (tally->sums[tally->current].count + 1 == count)
		STORE(tally->current, tally->current ^ 1);
	STORE(tally->open, 0);
	STORE(tally->begun, 0);
}

void tally_report_no_space(void)
{
	error_note("a sample was lost: the region has no room for it");
}

static bool add_group(struct tally_record *tally, unsigned group)
{
	if (!gate_enter())
		return false;

	struct buckets_record *buckets = lane_allocate(sizeof(*buckets));

	if (buckets) {
		buckets->part.detail = offset_of(tally);
		buckets->group = group;
		space_publish(&buckets->part.head, RECORD_BUCKETS);
		RELEASE(tally->groups[group], offset_of(buckets));
	}
	gate_leave();
	return buckets;
}

void tally_add_slowly(struct tally_record *tally, uint64_t value, uint64_t total, uint64_t self)
{
	unsigned index = bucket_index(value);

	if (add_group(tally, index / GROUP_BUCKETS))
		tally_commit(tally, index, value, total, self);
	else
		tally_report_no_space();
}
