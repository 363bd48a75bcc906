// SPDX-License-Identifier: GPL-2.0
/* sysfs_emit() and sysfs_emit_at() exist (5.10). */
#include <linux/sysfs.h>

void *probe = sysfs_emit_at;
