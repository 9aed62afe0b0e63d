/* perfstat.c - running perfstat and looking into its records. */
#include "tests/support/perfstat.h"

char *column_of(struct sandbox *box, json_object *records, const char *series, const char *member)
{
	char *column = sandbox_format(box, "%s", "");

	for (size_t i = 0; i < json_object_array_length(records); i++) {
		json_object *metric = find_metric(json_object_array_get_idx(records, i), series);
		const char *cell = has_member(metric, member)
					   ? json_object_to_json_string(member_at(metric, member))
					   : "-";

		column = sandbox_format(box, "%s%s%s", column, i ? " " : "", cell);
	}
	return column;
}
