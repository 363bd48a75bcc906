/* SPDX-License-Identifier: GPL-2.0 */
/* What hv_24x7 and hv_gpci have in common: the machine and its partitions. */
#ifndef PMU_POWERVM_H
#define PMU_POWERVM_H

#include "lib/pmu/scope.h"

#define HV_24X7_MODEL	"hv_24x7"
#define HV_GPCI_MODEL	"hv_gpci"

#define COLLECTION_OFF	"collection is switched off on the HMC"
#define ALLOW_COLLECTION \
	"on the HMC, run: chsyscfg -r lpar -m SYSTEM -i name=PARTITION,allow_perf_collection=1"

/* The members of struct scope and struct family of these names */
void powervm_list(const struct pmu *pmu, const struct numbers *named, const struct spot *own,
		  struct spots *spots);
char *powervm_identify(const struct pmu *pmu, u64 *number);
char *powervm_host(const struct pmu *pmu);

#endif /* PMU_POWERVM_H */
