/* text.h - writes a text so that a whole copy of it exists at every moment. */
#ifndef WRITER_TEXT_H
#define WRITER_TEXT_H

#include "libperfdata/format/layout.h"

/* Never waits for long: while another is writing, that one wins. Async-signal-safe. */
void text_write(struct series_record *series, uint64_t handle, const char *value);

#endif
