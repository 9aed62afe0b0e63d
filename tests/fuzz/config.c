/* config.c - fuzzes perfd's configuration, from YAML text to settings. */
#include "perfd/config/config.h"

#include <stdlib.h>

/* An input must not choose a file to be opened, however it spells the key. */
static bool names_a_token_file(const struct yaml_value *root)
{
	for (const struct yaml_value *part = root->items; part < root->items + root->count; part++)
		for (size_t i = 0; i < part->count; i++)
			if (part->items[i].key &&
			    strcmp(part->items[i].key->text, "token_file") == 0)
				return true;
	return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct config_source source = { .data = "data" };
	perfdata_problem problem = { "" };
	struct config *config = NULL;
	struct yaml_value *root = NULL;
	int error = yaml_load_text("input", (const char *)data, size, &root, &problem);

	if (!error && root->count && names_a_token_file(root))
		yaml_release(root);
	else if (!error)
		error = config_from_tree(root, &source, &config, &problem);
	if (error && strncmp(problem.text, "input:", strlen("input:")) != 0)
		abort(); /* every refusal has a position */
	config_release(config);
	return 0;
}
