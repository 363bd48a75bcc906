/* SPDX-License-Identifier: GPL-2.0 */
/* TAP output for test programs, on the host and in guests. */
#ifndef TAP_H
#define TAP_H

#include <stdbool.h>

#define TAP_PRINTF(n) __attribute__((__format__(printf, n, n + 1)))

TAP_PRINTF(2) bool ok(bool passed, const char *name, ...);
TAP_PRINTF(3) bool is(long long got, long long want, const char *name, ...);
TAP_PRINTF(3) bool at_most(long long got, long long limit, const char *name, ...);
TAP_PRINTF(3) bool is_str(const char *got, const char *want, const char *name, ...);
TAP_PRINTF(2) void skip(const char *why, const char *name, ...);
TAP_PRINTF(1) void diag(const char *fmt, ...);

/* End the program as failed: the test could not be set up. */
TAP_PRINTF(1) _Noreturn void bail(const char *fmt, ...);

/* Print the plan.  Returns the program's exit status. */
int done_testing(void);

#endif /* TAP_H */
