/* guard.h - decides whether a request may be answered. */
#ifndef PERFD_HTTP_GUARD_H
#define PERFD_HTTP_GUARD_H

#include "perfd/http/exchange.h"

/* If not, the refusal is the exchange's answer. */
bool guard_admits(struct exchange *exchange);

#endif
