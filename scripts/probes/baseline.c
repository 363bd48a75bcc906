// SPDX-License-Identifier: GPL-2.0
/* Compiles against every kernel that fwpmu can run on. */
#include <linux/kconfig.h>
#include <linux/build_bug.h>

static_assert(IS_ENABLED(CONFIG_PERF_EVENTS));
