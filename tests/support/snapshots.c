/* snapshots.c - making a snapshot through the public builder. */
#include "tests/support/snapshots.h"

#include <string.h>

enum {
	MOST_LABELS = 16
};

const perfdata_region made_region = {
	.size = sizeof(perfdata_region),
	.name = "shop",
	.uuid = "11111111-2222-4333-8444-555555555555",
	.user = "alice",
	.started_ns = 1767607200000000000,
	.tick_hz = 1000000000,
	.pid = 4242,
	.uid = 1000,
	.state = PERFDATA_LIVE,
};

static void describe(struct sandbox *box, perfdata_catalog *catalog, const struct made_series *made)
{
	perfdata_label labels[MOST_LABELS];
	char *rest = sandbox_format(box, "%s", made->name);
	perfdata_series series = {
		.size = sizeof(series),
		.name = strsep(&rest, "{"),
		.help = made->help ? made->help : "",
		.labels = labels,
		.kind = made->kind,
		.unit = made->kind == PERFDATA_TIMER ? PERFDATA_NANOSECONDS : made->unit,
		.flags = made->flags,
		.serial = made->serial,
	};

	for (; rest && *rest && series.label_count < MOST_LABELS; series.label_count++) {
		labels[series.label_count].key = strsep(&rest, "=");
		labels[series.label_count].value = strsep(&rest, ",}");
	}
	perfdata_catalog_add(catalog, &series);
}

static void add_wide(uint64_t *words, size_t count, unsigned __int128 amount)
{
	for (size_t i = 0; i < count; i++) {
		bool carry = __builtin_add_overflow(words[i], (uint64_t)amount, &words[i]);

		amount = (amount >> 64) + carry;
	}
}

static perfdata_distribution distribute(const struct made_series *made, perfdata_bucket *buckets)
{
	uint64_t counts[PERFDATA_BUCKETS] = { 0 };
	perfdata_distribution result = {
		.size = sizeof(result),
		.count = made->sample_count,
		.cpu = made->cpu,
		.active = made->active,
		.oldest = made->oldest ? made->oldest : PERFDATA_UNKNOWN,
		.buckets = buckets,
	};

	for (size_t i = 0; i < made->sample_count; i++) {
		uint64_t sample = made->samples[i];

		add_wide(result.sum, 2, sample);
		add_wide(result.squares, 3, (unsigned __int128)sample * sample);
		result.min = i == 0 || sample < result.min ? sample : result.min;
		result.max = sample > result.max ? sample : result.max;
		counts[perfdata_bucket_index(sample)]++;
	}
	for (unsigned index = 0; index < PERFDATA_BUCKETS; index++)
		if (counts[index])
			buckets[result.bucket_count++] = (perfdata_bucket){ counts[index], index };
	if (made->kind == PERFDATA_TIMER) {
		result.total = made->total ? made->total : result.sum[0];
		result.self = made->self ? made->self : result.sum[0];
	}
	return result;
}

static void fill(perfdata_builder *builder, size_t index, const struct made_series *made)
{
	perfdata_bucket buckets[PERFDATA_BUCKETS];
	perfdata_distribution distribution;
	perfdata_value value = made->value;

	if (made->kind == PERFDATA_SAMPLER || made->kind == PERFDATA_TIMER) {
		distribution = distribute(made, buckets);
		value.distribution = &distribution;
	}
	perfdata_builder_set(builder, index, value);
}

static void detach(void *source)
{
	perfdata_detach(source);
}

perfdata_source *own_source(struct sandbox *box, perfdata_source *source)
{
	return sandbox_own(box, source, detach);
}

static void release_snapshot(void *snapshot)
{
	perfdata_snapshot_release(snapshot);
}

perfdata_snapshot *own_snapshot(struct sandbox *box, perfdata_snapshot *snapshot)
{
	return sandbox_own(box, snapshot, release_snapshot);
}

perfdata_snapshot *make_snapshot(struct sandbox *box, const perfdata_region *region, double seconds,
				 const struct made_series *series, size_t count)
{
	int64_t uptime_ns = __builtin_llround(seconds * 1e9);
	perfdata_catalog *catalog = perfdata_catalog_new();
	perfdata_snapshot *snapshot;

	for (size_t i = 0; i < count; i++)
		describe(box, catalog, &series[i]);
	assert_int_equal(perfdata_catalog_seal(catalog), 0);

	perfdata_builder *builder = perfdata_builder_new(
		catalog, region, region->started_ns + uptime_ns, (uint64_t)uptime_ns);

	for (size_t i = 0; i < count; i++)
		fill(builder, perfdata_catalog_index(catalog, i), &series[i]);
	perfdata_catalog_release(catalog);
	assert_int_equal(perfdata_builder_finish(builder, &snapshot), 0);
	return own_snapshot(box, snapshot);
}
