/* SPDX-License-Identifier: GPL-2.0 */
/* How this distribution changes the kernel's arguments. */
#ifndef SYSTEM_BOOT_H
#define SYSTEM_BOOT_H

#include "lib/base/list.h"

/* The words of ID and ID_LIKE in os-release(5) */
struct strings distribution_names(void);
/* The steps that keep these initcalls from running, as a string to free */
char *boot_without(const char *initcalls);

#endif /* SYSTEM_BOOT_H */
