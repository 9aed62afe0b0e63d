/* installed.h - the product as a user has it: installed, and found through pkg-config. */
#ifndef TESTS_ADOPTION_INSTALLED_H
#define TESTS_ADOPTION_INSTALLED_H

#include "tests/support/support.h"

/* Runs a target of the Makefile on the build under test. */
struct result run_make(struct sandbox *box, const char *arguments);

/* Installs into the sandbox, and points pkg-config and the loader there. Returns the prefix. */
char *install_product(struct sandbox *box);

#endif
