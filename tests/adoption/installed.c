/* installed.c - the product as a user has it: installed, and found through pkg-config. */
#include "tests/adoption/installed.h"

#include <stdlib.h>

struct result run_make(struct sandbox *box, const char *arguments)
{
	return run_shell(box, "make -s -C '%s' BUILD='%s' LDCONFIG=true %s", SOURCE_DIRECTORY,
			 BUILD_DIRECTORY, arguments);
}

char *install_product(struct sandbox *box)
{
	char *prefix = sandbox_path(box, "prefix");

	if (BUILD_SANITIZED)
		skip_because("a user's program does not link with a sanitizer build");
	assert_succeeds(run_make(box, sandbox_format(box, "install PREFIX=%s", prefix)));
	setenv("PKG_CONFIG_PATH", sandbox_format(box, "%s/lib/pkgconfig", prefix), 1);
	setenv("LD_LIBRARY_PATH", sandbox_format(box, "%s/lib", prefix), 1);
	return prefix;
}
