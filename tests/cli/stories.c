/* stories.c - the same made-up history in each kind of file that perfstat replays. */
#include "tests/cli/stories.h"

#include "common/clock.h"
#include "tests/support/saved.h"
#include "toolkit/text/terminal.h"

const char *const story_files[] = { "story.jsonl", "story.db", NULL };

void write_story(struct sandbox *box, perfdata_snapshot *const *snapshots)
{
	save_json_lines(box, story_files[0], snapshots);
	save_recording(story_files[1], snapshots);
}

perfdata_region *run_in_state(struct sandbox *box, const perfdata_region *region,
			      perfdata_state state)
{
	perfdata_region *copy = sandbox_allocate(box, sizeof(*copy));

	*copy = *region;
	copy->state = state;
	return copy;
}

perfdata_region *another_run(struct sandbox *box, int number, const char *instance, int seconds)
{
	perfdata_region *region = run_in_state(box, &made_region, PERFDATA_LIVE);

	region->uuid = sandbox_format(box, "%d0000000-0000-4000-8000-000000000000", number);
	region->instance = instance;
	region->pid += number;
	region->started_ns += seconds * (int64_t)NS_PER_SECOND;
	return region;
}

struct child *start_shop(struct sandbox *box, const char *option, const char *const *lines)
{
	return child_ask_each(child_start(box, "tests/publisher", "shop", option, NULL), lines);
}

json_object *listed_regions(struct sandbox *box, struct result result)
{
	json_object *regions = parse_json_lines(box, assert_succeeds(result));

	for (size_t i = json_object_array_length(regions); i-- > 0;)
		if (strcmp(member_text(json_object_array_get_idx(regions, i), "source"),
			   "perfdata") != 0)
			json_object_array_del_idx(regions, i, 1);
	return regions;
}

void assert_fits_80_columns(struct sandbox *box, const char *text)
{
	for (char **line = split_lines(box, text, NULL); *line; line++)
		if (terminal_width(*line) > 80)
			fail_because("this line is too wide:\n%s", *line);
}
