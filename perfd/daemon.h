/* daemon.h - perfd's main loop. */
#ifndef PERFD_DAEMON_H
#define PERFD_DAEMON_H

#include "perfd/config/config.h"

/* Runs under @config, which it takes, until SIGTERM or SIGINT; SIGHUP loads @source again.
 * Returns the exit status. */
int daemon_run(const struct config_source *source, struct config *config);

#endif
