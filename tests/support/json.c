/* json.c - looking into the JSON that a program printed. */
#include "tests/support/json.h"

#include "tests/support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void release_json(void *object)
{
	json_object_put(object);
}

json_object *parse_json(struct sandbox *box, const char *text)
{
	json_tokener *tokener = json_tokener_new();

	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
	json_object *value = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
	enum json_tokener_error error = json_tokener_get_error(tokener);

	json_tokener_free(tokener);
	if (!value)
		fail_because("not JSON (%s):\n%s", json_tokener_error_desc(error), text);
	return sandbox_own(box, value, release_json);
}

json_object *parse_json_lines(struct sandbox *box, const char *text)
{
	json_object *values = sandbox_own(box, json_object_new_array(), release_json);

	for (char **line = split_lines(box, text, NULL); *line; line++)
		json_object_array_add(values, json_object_get(parse_json(box, *line)));
	return values;
}

static bool look_up(json_object *object, const char *path, json_object **member)
{
	char pointer[256];

	snprintf(pointer, sizeof(pointer), "%s%s", *path ? "/" : "", path);
	for (char *dot = strchr(pointer, '.'); dot; dot = strchr(dot, '.'))
		*dot = '/';
	return json_pointer_get(object, pointer, member) == 0;
}

bool has_member(json_object *object, const char *path)
{
	json_object *member;

	return look_up(object, path, &member);
}

json_object *member_at(json_object *object, const char *path)
{
	json_object *member;

	if (!look_up(object, path, &member))
		fail_because("there is no '%s' in %s", path, json_object_to_json_string(object));
	return member;
}

static json_object *typed_member(json_object *object, const char *path, json_type type)
{
	json_object *member = member_at(object, path);
	bool whole_real = type == json_type_double && json_object_is_type(member, json_type_int);

	if (!whole_real && !json_object_is_type(member, type))
		fail_because("'%s' is no %s in %s", path, json_type_to_name(type),
			     json_object_to_json_string(object));
	return member;
}

const char *member_text(json_object *object, const char *path)
{
	return json_object_get_string(typed_member(object, path, json_type_string));
}

uint64_t member_unsigned(json_object *object, const char *path)
{
	return json_object_get_uint64(typed_member(object, path, json_type_int));
}

int64_t member_signed(json_object *object, const char *path)
{
	return json_object_get_int64(typed_member(object, path, json_type_int));
}

double member_real(json_object *object, const char *path)
{
	return json_object_get_double(typed_member(object, path, json_type_double));
}

size_t member_length(json_object *object, const char *path)
{
	return json_object_array_length(typed_member(object, path, json_type_array));
}

static bool is_series(json_object *metric, const char *series)
{
	char copy[2048];
	char *rest = copy;

	snprintf(copy, sizeof(copy), "%s", series);
	if (strcmp(member_text(metric, "name"), strsep(&rest, "{")) != 0)
		return false;
	while (rest && *rest) {
		json_object *value =
			json_object_object_get(member_at(metric, "labels"), strsep(&rest, "="));

		if (!value || !rest ||
		    strcmp(json_object_get_string(value), strsep(&rest, ",}")) != 0)
			return false;
	}
	return true;
}

static json_object *search_metric(json_object *snapshot, const char *series)
{
	json_object *metrics = typed_member(snapshot, "metrics", json_type_array);

	for (size_t i = 0; i < json_object_array_length(metrics); i++)
		if (is_series(json_object_array_get_idx(metrics, i), series))
			return json_object_array_get_idx(metrics, i);
	return NULL;
}

bool has_metric(json_object *snapshot, const char *series)
{
	return search_metric(snapshot, series) != NULL;
}

json_object *find_metric(json_object *snapshot, const char *series)
{
	json_object *metric = search_metric(snapshot, series);

	if (!metric)
		fail_because("there is no %s in %s", series, json_object_to_json_string(snapshot));
	return metric;
}
