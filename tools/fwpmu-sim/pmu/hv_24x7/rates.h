/* SPDX-License-Identifier: GPL-2.0 */
/* A workload on a simulated PowerVM machine. */
#ifndef SIM_PMU_HV_24X7_RATES_H
#define SIM_PMU_HV_24X7_RATES_H

#include "lib/system/pmu.h"

char *hv_24x7_set_rates(const struct pmu *pmu, const char *workload);

#endif /* SIM_PMU_HV_24X7_RATES_H */
