/* snapshot_test.c - catalogs, builders and the snapshots that they make. */
#include "common/array.h"
#include "tests/support/snapshots.h"
#include "tests/support/support.h"

#include <errno.h>
#include <string.h>

static void release_catalog(void *catalog)
{
	perfdata_catalog_release(catalog);
}

static perfdata_catalog *catalog_of_one(struct sandbox *box, perfdata_kind kind)
{
	perfdata_catalog *catalog = sandbox_own(box, perfdata_catalog_new(), release_catalog);
	perfdata_series series = { .size = sizeof(series), .name = "only", .kind = kind };

	perfdata_catalog_add(catalog, &series);
	assert_int_equal(perfdata_catalog_seal(catalog), 0);
	return catalog;
}

static void series_are_ordered_by_name_and_then_by_labels(void **state)
{
	perfdata_snapshot *snapshot = SNAPSHOT(
		*state, 1, A_COUNTER("b{k=2}", 4), A_COUNTER("b{k=10,l=x}", 3), A_COUNTER("c", 5),
		A_COUNTER("b{k=10}", 2), A_COUNTER("a.z", 1), A_COUNTER("B", 0));

	assert_int_equal(perfdata_snapshot_count(snapshot), 6);
	for (size_t i = 0; i < 6; i++)
		assert_int_equal(perfdata_snapshot_value(snapshot, i).counter, i);
	assert_null(perfdata_snapshot_series(snapshot, 6));
	assert_int_equal(perfdata_snapshot_seek(snapshot, "b"), 2);
	assert_int_equal(perfdata_snapshot_seek(snapshot, "bb"), 5);
	assert_int_equal(perfdata_snapshot_seek(snapshot, "d"), 6);
}

static void of_equal_series_in_any_order_the_last_added_stays(void **state)
{
	enum {
		ADDED = 3000,
		NAMES = 1100
	};
	struct sandbox *box = *state;
	struct random dice = { 1 };
	struct made_series *made = sandbox_allocate(box, ADDED * sizeof(*made));
	size_t name_at[ADDED];
	size_t last_of[NAMES];
	size_t stayed = 0;

	for (size_t i = 0; i < ADDED; i++) {
		name_at[i] = random_below(&dice, NAMES);
		last_of[name_at[i]] = i;
		made[i] = A_COUNTER(sandbox_format(box, "m{n=%zu}", name_at[i]), i);
	}

	perfdata_snapshot *snapshot = make_snapshot(box, &made_region, 1, made, ADDED);

	for (size_t i = 0; i < ADDED; i++) {
		size_t index = perfdata_catalog_index(perfdata_snapshot_catalog(snapshot), i);

		assert_int_equal(index != SIZE_MAX, last_of[name_at[i]] == i);
		if (index != SIZE_MAX)
			assert_int_equal(perfdata_snapshot_value(snapshot, index).counter, i);
		stayed += index != SIZE_MAX;
	}
	assert_int_equal(perfdata_snapshot_count(snapshot), stayed);
	for (size_t i = 1; i < stayed; i++)
		assert_true(perfdata_series_compare(perfdata_snapshot_series(snapshot, i - 1),
						    perfdata_snapshot_series(snapshot, i)) < 0);
}

static void stray_bytes_are_spelled_out_in_labels_and_replaced_elsewhere(void **state)
{
	perfdata_region region = made_region;

	region.instance = "i\xC3";

	perfdata_snapshot *snapshot =
		SNAPSHOT_OF(*state, &region, 1, A_COUNTER("a{k=\xFE}", 1, .help = "h\xED\xA0\x80"),
			    A_COUNTER("a{k=日本\xFF}", 2), A_TEXT("t", "é\xFF!"));

	assert_string_equal(perfdata_snapshot_series(snapshot, 0)->labels[0].value, "\\xFE");
	assert_string_equal(perfdata_snapshot_series(snapshot, 1)->labels[0].value, "日本\\xFF");
	assert_string_equal(perfdata_snapshot_series(snapshot, 0)->help, "h\uFFFD\uFFFD\uFFFD");
	assert_string_equal(perfdata_snapshot_value(snapshot, 2).text, "é\uFFFD!");
	assert_string_equal(perfdata_snapshot_region(snapshot)->instance, "i\uFFFD");
	assert_null(perfdata_snapshot_region(snapshot)->path);
}

static perfdata_value value_never_set(struct sandbox *box, perfdata_kind kind)
{
	perfdata_builder *builder =
		perfdata_builder_new(catalog_of_one(box, kind), &made_region, 0, 0);
	perfdata_snapshot *snapshot;

	perfdata_builder_set(builder, 1, (perfdata_value){ .counter = 7 });
	assert_int_equal(perfdata_builder_finish(builder, &snapshot), 0);
	return perfdata_snapshot_value(own_snapshot(box, snapshot), 0);
}

static void a_value_that_is_never_set_is_zero_or_empty(void **state)
{
	const perfdata_distribution *timer = value_never_set(*state, PERFDATA_TIMER).distribution;

	assert_int_equal(value_never_set(*state, PERFDATA_COUNTER).counter, 0);
	assert_string_equal(value_never_set(*state, PERFDATA_TEXT).text, "");
	assert_int_equal(timer->count, 0);
	assert_int_equal(timer->oldest, PERFDATA_UNKNOWN);
}

static void buckets_that_are_out_of_order_or_miscounted_fail_the_finish(void **state)
{
	static const struct {
		perfdata_bucket buckets[2];
		int result;
	} cases[] = {
		{ { { 1, 5 }, { 2, 6 } }, 0 },
		{ { { 1, 6 }, { 2, 5 } }, -EINVAL },
		{ { { 1, 5 }, { 2, 5 } }, -EINVAL },
		{ { { 1, 5 }, { 1, 6 } }, -EINVAL },
		{ { { 4, 5 }, { UINT64_MAX, 6 } }, -EINVAL },
		{ { { 1, 5 }, { 2, PERFDATA_BUCKETS } }, -EINVAL },
	};
	perfdata_catalog *catalog = catalog_of_one(*state, PERFDATA_SAMPLER);

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		perfdata_distribution given = { .count = 3,
						.buckets = cases[i].buckets,
						.bucket_count = 2 };
		perfdata_builder *builder = perfdata_builder_new(catalog, &made_region, 0, 0);

		perfdata_builder_set(builder, 0, (perfdata_value){ .distribution = &given });
		assert_int_equal(perfdata_builder_finish(builder, NULL), cases[i].result);
	}
}

static void a_failure_is_kept_for_the_seal_and_the_finish(void **state)
{
	perfdata_catalog *catalog = sandbox_own(*state, perfdata_catalog_new(), release_catalog);
	perfdata_series nameless = { .size = sizeof(nameless) };
	perfdata_snapshot *snapshot;

	assert_int_equal(
		perfdata_builder_finish(perfdata_builder_new(catalog, &made_region, 0, 0), NULL),
		-EINVAL);
	perfdata_catalog_add(catalog, &nameless);
	assert_int_equal(perfdata_catalog_seal(catalog), -EINVAL);
	perfdata_catalog_add(NULL, &nameless);
	assert_int_equal(perfdata_catalog_seal(NULL), -ENOMEM);
	perfdata_builder_set(NULL, 0, (perfdata_value){ 0 });
	assert_int_equal(perfdata_builder_finish(NULL, &snapshot), -ENOMEM);
	assert_null(snapshot);
}

static void phases_come_after_the_threads_spans(void **state)
{
	perfdata_builder *builder =
		perfdata_builder_new(catalog_of_one(*state, PERFDATA_TIMER), &made_region, 0, 0);
	perfdata_snapshot *snapshot;

	perfdata_builder_add_span(builder, &(perfdata_open_span){ .is_phase = 1 });
	perfdata_builder_add_span(builder, &(perfdata_open_span){ .tid = 7, .thread_name = "io" });
	perfdata_builder_add_span(builder, &(perfdata_open_span){ .tid = 8, .series = SIZE_MAX });
	assert_int_equal(perfdata_builder_finish(builder, &snapshot), 0);
	own_snapshot(*state, snapshot);

	assert_int_equal(perfdata_snapshot_span_count(snapshot), 2);
	assert_string_equal(perfdata_snapshot_span(snapshot, 0)->thread_name, "io");
	assert_true(perfdata_snapshot_span(snapshot, 1)->is_phase);
}

static void names_end_with_null(void **state)
{
	(void)state;
	assert_string_equal(perfdata_state_name(PERFDATA_EXITED), "exited");
	assert_string_equal(perfdata_kind_name(PERFDATA_SAMPLER), "sampler");
	assert_string_equal(perfdata_unit_name(PERFDATA_NANOSECONDS), "nanoseconds");
	assert_null(perfdata_state_name(PERFDATA_DEAD + 1));
	assert_null(perfdata_kind_name(PERFDATA_EVENT + 1));
	assert_null(perfdata_unit_name(PERFDATA_RATIO + 1));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(series_are_ordered_by_name_and_then_by_labels),
		sandbox_test(of_equal_series_in_any_order_the_last_added_stays),
		sandbox_test(stray_bytes_are_spelled_out_in_labels_and_replaced_elsewhere),
		sandbox_test(a_value_that_is_never_set_is_zero_or_empty),
		sandbox_test(buckets_that_are_out_of_order_or_miscounted_fail_the_finish),
		sandbox_test(a_failure_is_kept_for_the_seal_and_the_finish),
		sandbox_test(phases_come_after_the_threads_spans),
		cmocka_unit_test(names_end_with_null),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
