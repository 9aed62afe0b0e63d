/* loader.c - total and self time in a loader that calls itself.
 *
 * Linking a module loads those that it imports, so `load` and `link` run within themselves. Their
 * totals count each moment once, and the four self times add up to the total of `load`.
 */
#include <perfdata.h>

#include <stdlib.h>

enum {
	MODULES = 500,
	IMPORTS = 3,
	SYMBOLS = 256
};

PERFDATA_DEFINE(timer, loading, "loader.load", 0, "Loading a module, with all that it needs");
PERFDATA_DEFINE(timer, parsing, "loader.parse", 0, "Reading a module's symbols");
PERFDATA_DEFINE(timer, linking, "loader.link", 0, "Loading and binding a module's imports");
PERFDATA_DEFINE(timer, initialising, "loader.initialise", 0, "Running a module's initialiser");

static struct module {
	unsigned long symbols[SYMBOLS];
	unsigned long checksum;
} modules[MODULES];

static void load(size_t number);

static void parse(struct module *module)
{
	PERFDATA_SCOPE(parsing);
	char line[32];

	for (int i = 0; i < SYMBOLS; i++) {
		snprintf(line, sizeof(line), "%lx", random());
		module->symbols[i] = strtoul(line, NULL, 16);
	}
}

static void link_imports(size_t number)
{
	PERFDATA_SCOPE(linking);
	size_t first = number * IMPORTS + 1;

	for (size_t import = first; import < first + IMPORTS && import < MODULES; import++) {
		load(import);
		modules[number].checksum ^= modules[import].checksum;
	}
}

static void initialise(struct module *module)
{
	PERFDATA_SCOPE(initialising);

	for (int i = 0; i < SYMBOLS; i++)
		module->checksum = module->checksum * 31 + module->symbols[i];
}

static void load(size_t number)
{
	PERFDATA_SCOPE(loading);

	parse(&modules[number]);
	link_imports(number);
	initialise(&modules[number]);
}

int main(void)
{
	perfdata_open("loader", NULL);
	load(0);
	printf("%d modules, checksum %lx\n", MODULES, modules[0].checksum);
	perfdata_report(stdout, "loader.*");
	return 0;
}
