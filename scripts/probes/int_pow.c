// SPDX-License-Identifier: GPL-2.0
/* int_pow() exists (5.2). */
#include <linux/kernel.h>
#include <linux/math64.h>

void *probe = int_pow;
