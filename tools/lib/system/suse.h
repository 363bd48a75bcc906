/* SPDX-License-Identifier: GPL-2.0 */
/* SLES's modprobe refuses the modules that SUSE does not support. */
#ifndef SYSTEM_SUSE_H
#define SYSTEM_SUSE_H

#include "lib/base/text.h"

/* If unsupported modules are refused, the way to allow them, to free; else NULL. */
char *suse_way_to_allow(void);

#endif /* SYSTEM_SUSE_H */
