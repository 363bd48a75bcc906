/* SPDX-License-Identifier: GPL-2.0 */
/* The two interfaces that give whole counter sets. */
#ifndef FWPMU_PMU_CPUM_CF_SETS_H
#define FWPMU_PMU_CPUM_CF_SETS_H

#include "fwpmu/pmu/server.h"

/* cpum_cf_diag and /dev/hwctr, then a NULL name */
extern const struct witness cpum_cf_witnesses[];

#endif /* FWPMU_PMU_CPUM_CF_SETS_H */
