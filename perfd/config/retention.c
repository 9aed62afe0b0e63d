/* retention.c - reads how long history is kept. */
#include "common/clock.h"
#include "perfd/config/readers.h"
#include "toolkit/text/quantity.h"

#define SMALLEST_HISTORY (UINT64_C(1) << 20)

const struct retention default_retention = {
	.tiers = { { 0, NS_PER_HOUR },
		   { NS_PER_MINUTE, 48 * NS_PER_HOUR },
		   { NS_PER_HOUR, 30 * NS_PER_DAY } },
	.tier_count = 3,
	.max_bytes = UINT64_C(1) << 30,
};

static int read_age(const struct yaml_value *value, void *member, perfdata_problem *problem)
{
	int error = read_duration(value, member, problem);

	if (!error && *(uint64_t *)member == 0)
		return yaml_fail(value, problem,
				 "%s must be above 0; 'history: false' turns history off",
				 yaml_name_of(value));
	return error;
}

static int read_max_size(const struct yaml_value *value, void *member, perfdata_problem *problem)
{
	if (!value->text || size_parse(value->text, member) != 0)
		return yaml_fail(value, problem, "max_size is not a size; " SIZE_ADVICE);
	if (*(uint64_t *)member < SMALLEST_HISTORY)
		return yaml_fail(value, problem, "max_size must be at least 1MiB");
	return 0;
}

static int read_tiers(const struct yaml_value *value, void *member, perfdata_problem *problem)
{
	static const struct yaml_key keys[] = {
		{ "every", read_duration, offsetof(struct retention_tier, step_ns), YAML_OPTIONAL },
		{ "keep", read_age, offsetof(struct retention_tier, keep_ns), YAML_REQUIRED },
		{ 0 },
	};
	struct retention *retention = member;
	struct yaml_list list;
	int error = yaml_read_list(value, &list, problem);

	if (error)
		return error;
	if (list.count == 0 || list.count > RETENTION_MAX_TIERS)
		return yaml_fail(value, problem, "give from 1 to %d tiers", RETENTION_MAX_TIERS);
	retention->tier_count = list.count;
	for (size_t i = 0; !error && i < list.count; i++) {
		struct retention_tier *tier = &retention->tiers[i];

		*tier = (struct retention_tier){ 0 };
		error = yaml_read_map(&list.items[i], keys, tier, problem);
		if (!error && i > 0 &&
		    (tier->step_ns <= tier[-1].step_ns || tier->keep_ns <= tier[-1].keep_ns))
			error = yaml_fail(
				&list.items[i], problem,
				"'every' and 'keep' must both be longer than in the tier before");
	}
	return error;
}

/* `retention: 7d` is the default tiers, cut or stretched to that age. */
static int read_total_age(const struct yaml_value *value, struct retention *retention,
			  perfdata_problem *problem)
{
	uint64_t age_ns = 0;
	int error = read_age(value, &age_ns, problem);
	size_t last = 0;

	while (last + 1 < retention->tier_count && retention->tiers[last].keep_ns < age_ns)
		last++;
	retention->tiers[last].keep_ns = age_ns;
	retention->tier_count = last + 1;
	return error;
}

int read_retention(const struct yaml_value *value, void *member, perfdata_problem *problem)
{
	static const struct yaml_key keys[] = {
		{ "max_size", read_max_size, offsetof(struct retention, max_bytes), YAML_OPTIONAL },
		{ "tiers", read_tiers, 0, YAML_OPTIONAL },
		{ 0 },
	};

	if (value->shape == YAML_TEXT)
		return read_total_age(value, member, problem);
	return yaml_read_map(value, keys, member, problem);
}
