/* SPDX-License-Identifier: GPL-2.0 */
/* A simulated Z machine: its workload, its controls, and how tools come to know it. */
#ifndef FAMILY_CPUM_CF_SIMULATED_H
#define FAMILY_CPUM_CF_SIMULATED_H

#include "family/control.h"
#include "system/pmu.h"

extern const struct control cpum_cf_controls[];

unsigned int machine_type_simulated(void);
char *cpum_cf_set_rates(const struct pmu *all, const struct pmu *pmu, const char *workload);
void cpum_cf_disguise(const struct pmu *pmu);

#endif /* FAMILY_CPUM_CF_SIMULATED_H */
