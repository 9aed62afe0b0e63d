/* refresh.h - lets a request have the sampling thread bring the board up to date. */
#ifndef PERFD_COLLECT_REFRESH_H
#define PERFD_COLLECT_REFRESH_H

#include <stdint.h>

/* Returns a descriptor that is readable while requests wait, or -1. */
int refresh_open(void);
void refresh_close(void);

/* For a connection's thread. It gives up after a moment, so a busy perfd still answers. */
void refresh_await(void);

/* For the sampling thread: takes the requests so far, and later lets those go on. */
uint64_t refresh_take(void);
void refresh_grant(uint64_t taken);

#endif
