// SPDX-License-Identifier: GPL-2.0
/* s390's TOD clock at boot is a union, not bytes (5.12). */
#include <linux/timex.h>

/* A bit-field has neither an address nor a size. */
int probe = sizeof(!tod_clock_base.tod);
