/* SPDX-License-Identifier: GPL-2.0 */
/* hv_gpci: PowerVM's totals for partitions and processors, and its list of partitions. */
#ifndef PMU_HV_GPCI_H
#define PMU_HV_GPCI_H

#include "lib/pmu/family.h"
#include "lib/pmu/powervm.h"

extern const struct family hv_gpci_family;

/* The term that a named event takes its place from, to free; NULL if it has none. */
char *gpci_index_term(const struct pmu *pmu, const char *event);
bool gpci_is_partition_term(const char *term);

#endif /* PMU_HV_GPCI_H */
