/* SPDX-License-Identifier: GPL-2.0 */
/* One line on a terminal that says how long work is getting on. */
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include "lib/base/memory.h"

/* Seconds on a clock that never jumps */
double monotonic_seconds(void);
void sleep_until(double seconds);

/*
 * Rewrite the line on standard error, if that is a terminal.  Cheap enough for a
 * loop: it shows nothing at first, and then changes a few times a second.
 */
__printf(1, 2) void progress(const char *fmt, ...);
/* Wipe the line.  Call it before anything else is printed. */
void progress_end(void);

#endif /* BASE_PROGRESS_H */
