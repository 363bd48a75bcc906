/* SPDX-License-Identifier: GPL-2.0 */
/* A workload on a simulated PowerVM machine. */
#ifndef FAMILY_HV_24X7_RATES_H
#define FAMILY_HV_24X7_RATES_H

#include "system/pmu.h"

char *hv_24x7_set_rates(const struct pmu *all, const struct pmu *pmu, const char *workload);

#endif /* FAMILY_HV_24X7_RATES_H */
