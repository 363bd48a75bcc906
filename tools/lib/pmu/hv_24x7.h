/* SPDX-License-Identifier: GPL-2.0 */
/* hv_24x7: PowerVM's counters of chips, cores and virtual CPUs. */
#ifndef PMU_HV_24X7_H
#define PMU_HV_24X7_H

#include "lib/pmu/family.h"
#include "lib/pmu/powervm.h"

extern const struct family hv_24x7_family;

/* In the whole machine */
u64 pmu_24x7_chips(const struct pmu *pmu);
u64 pmu_24x7_cores(const struct pmu *pmu);

#endif /* PMU_HV_24X7_H */
