/* SPDX-License-Identifier: GPL-2.0 */
/* Messages on standard error. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include <fwpmu/pure.h>

/* One line on standard error.  die() then exits with 1. */
__printf(1, 2) void note(const char *fmt, ...);
__printf(1, 2) _Noreturn void die(const char *fmt, ...);

#endif /* BASE_MESSAGE_H */
