/* SPDX-License-Identifier: GPL-2.0 */
/* What differs between distributions: the kernel's arguments, and which modules may load. */
#ifndef SYSTEM_DISTRIBUTION_H
#define SYSTEM_DISTRIBUTION_H

#include "lib/base/list.h"

/* The steps that keep these initcalls from running, as a string to free */
char *boot_without(const char *initcalls);

/* If unsupported modules are refused, the way to allow them, to free; else NULL. */
char *suse_way_to_allow(void);

#endif /* SYSTEM_DISTRIBUTION_H */
