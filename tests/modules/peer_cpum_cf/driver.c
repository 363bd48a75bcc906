// SPDX-License-Identifier: GPL-2.0
#include "glue.h"

/* The lab's initcall_blacklist= would stop a module's function of this name too. */
#define cpumf_pmu_init	peer_cpum_cf_init

#define perf_pmu_register	peer_pmu_register
#define misc_register		peer_misc_register

#include "perf_cpum_cf.c"
