/* csv_test.c - snapshots as CSV. */
#include "common/array.h"
#include "tests/support/snapshots.h"
#include "tests/support/support.h"
#include "tests/support/toolkit.h"
#include "toolkit/encode/csv.h"

#define AT(second) "2026-01-05T10:00:0" #second ".000Z,shop,,"

static void release_writer(void *writer)
{
	csv_writer_free(writer);
}

struct sheet {
	struct sandbox *box;
	struct csv_writer *writer;
	const perfdata_snapshot *last;
	const perfdata_series *newcomer;
};

static struct sheet open_sheet(struct sandbox *box, enum csv_layout layout,
			       const struct selection *selection)
{
	return (struct sheet){ .box = box,
			       .writer = sandbox_own(box, csv_writer_new(layout, selection),
						     release_writer) };
}

static const char *add_record(struct sheet *sheet, const perfdata_snapshot *snapshot)
{
	struct buffer *rows = new_buffer(sheet->box);

	sheet->newcomer = csv_add_snapshot(sheet->writer, rows,
					   observe(sheet->box, sheet->last, snapshot), NULL);
	sheet->last = snapshot;
	return buffer_string(rows);
}

static void the_long_layout_has_a_row_for_each_figure(void **state)
{
	struct sheet sheet = open_sheet(*state, CSV_LONG, NULL);

	assert_string_equal(add_record(&sheet, SNAPSHOT(*state, 1, A_COUNTER("c{a=1,b=2}", 5),
							A_GAUGE("g", -1))),
			    "time,region,instance,name,labels,field,value\n" AT(
				    1) "c,\"a=1,b=2\",value,5\n" AT(1) "g,,value,-1\n");

	const char *rows = add_record(
		&sheet, SNAPSHOT(*state, 3, A_COUNTER("c{a=1,b=2}", 8), A_TIMER("t", SAMPLES(20))));

	assert_contains(rows, AT(3) "c,\"a=1,b=2\",delta,3\n" AT(3) "c,\"a=1,b=2\",rate,1.5\n");
	assert_contains(rows, "t,,cpu,\n");
	assert_contains(rows, "t,,interval.p999,20\n");
	assert_lacks(rows, "time,");
}

static void the_wide_layout_keeps_its_columns_and_names_a_newcomer_once(void **state)
{
	struct sheet sheet = open_sheet(*state, CSV_WIDE, NULL);

	assert_string_equal(
		add_record(&sheet, SNAPSHOT(*state, 1, A_COUNTER("c", 5), A_GAUGE("g", 1))),
		"time,region,instance,state,c,c:delta,c:rate,g\n" AT(1) "live,5,,,1\n");
	assert_null(sheet.newcomer);
	assert_string_equal(
		add_record(&sheet, SNAPSHOT(*state, 2, A_GAUGE("a", 0), A_COUNTER("c", 7))),
		AT(2) "live,7,2,2,\n");
	assert_string_equal(sheet.newcomer->name, "a");
	assert_string_equal(
		add_record(&sheet, SNAPSHOT(*state, 3, A_GAUGE("a", 0), A_GAUGE("g", 4))),
		AT(3) "live,,,,4\n");
	assert_null(sheet.newcomer);
}

static void selectors_that_name_fields_choose_the_columns(void **state)
{
	struct selection *selection = selection_new();
	struct sheet sheet = open_sheet(*state, CSV_WIDE, selection);
	struct query_error error;

	assert_int_equal(selection_add(selection, "t:p75", &error), 0);
	assert_int_equal(selection_add(selection, "*:p75", &error), 0);
	assert_int_equal(selection_add(selection, "t:count", &error), 0);
	assert_string_equal(add_record(&sheet, SNAPSHOT(*state, 1, A_TIMER("t", SAMPLES(20)))),
			    "time,region,instance,state,t:p75,t:count\n" AT(1) "live,20,1\n");
	selection_free(selection);
}

static void an_ended_region_is_marked_in_both_layouts(void **state)
{
	struct sheet tall = open_sheet(*state, CSV_LONG, NULL);
	struct sheet wide = open_sheet(*state, CSV_WIDE, NULL);
	perfdata_region region = made_region;

	region.state = PERFDATA_DEAD;

	perfdata_snapshot *last = SNAPSHOT_OF(*state, &region, 1, A_GAUGE("g", 500));

	assert_contains(add_record(&tall, last), AT(1) "perfdata.region,,state,dead\n");
	assert_contains(add_record(&wide, last), AT(1) "dead,500\n");
}

static void text_stays_text(void **state)
{
	static const char *const cases[][2] = {
		{ "日本 語", "日本 語" },	{ "a,\"b\"\nc\\", "\"a,\"\"b\"\"\nc\\\"" },
		{ "\033[2J\r", "\\x1b[2J\\r" }, { "=1+1", "'=1+1" },
		{ " @SUM(A1)", "' @SUM(A1)" },	{ "-2,3", "\"'-2,3\"" },
		{ "a;=1", "\"a;=1\"" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_string_equal(WRITTEN(*state, csv_add_text, cases[i][0]), cases[i][1]);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		sandbox_test(the_long_layout_has_a_row_for_each_figure),
		sandbox_test(the_wide_layout_keeps_its_columns_and_names_a_newcomer_once),
		sandbox_test(selectors_that_name_fields_choose_the_columns),
		sandbox_test(an_ended_region_is_marked_in_both_layouts),
		sandbox_test(text_stays_text),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
