/* server.h - answers HTTP from the posted board, with a thread for each connection. */
#ifndef PERFD_HTTP_SERVER_H
#define PERFD_HTTP_SERVER_H

#include "perfd/http/listener.h"

struct MHD_Daemon;

/* @listener stays the caller's, to close after the stop. NULL if it cannot be started. */
struct MHD_Daemon *server_start(const struct listener *listener);

/* Takes NULL. */
void server_stop(struct MHD_Daemon *server);

#endif
