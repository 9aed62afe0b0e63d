/* instruments.c - the metrics that perfd publishes about itself. */
#include "perfd/base/instruments.h"

#define AS_DEFINITION(...) PERFDATA_DEFINE(__VA_ARGS__);
INSTRUMENTS(AS_DEFINITION)
