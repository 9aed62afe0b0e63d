/* search.h - where saved views are kept. */
#ifndef PERFSTAT_VIEW_SEARCH_H
#define PERFSTAT_VIEW_SEARCH_H

#include "toolkit/text/buffer.h"

/* Leaves the file of the view called @name in @path. Returns a status. */
int view_search(const char *name, struct buffer *path);

#endif
