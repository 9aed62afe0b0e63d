/* promise.h - keeps space in hand, so that updates need no system call. */
#ifndef WRITER_PROMISE_H
#define WRITER_PROMISE_H

/* If lanes were asked for at open, reserves all that they could come to need. Call it after
 * anything that adds to that need. */
void promise_keep(void);

#endif
