/* region_json.c - a region as perfd's JSON shows it. */
#include "perfd/base/region_json.h"

void json_open_labelled_region(struct buffer *json, const perfdata_region *region,
			       const char *label)
{
	json_add_region(json, region);
	if (!json->error)
		json->length--; /* the closing brace */
	json_add_key(json, "jvm");
	buffer_add_string(json, region->flags & PERFDATA_REGION_JVM ? "true" : "false");
	json_add_key(json, "region_instance");
	json_add_string(json, label);
}
