// SPDX-License-Identifier: GPL-2.0
/* What hv_24x7 and hv_gpci have in common: the machine and its partitions. */
#include <sim/hv_24x7/powervm.h>

#include "lib/pmu/powervm.h"
#include "lib/system/simfs.h"

/* PowerVM runs at most 1,000 partitions, and numbers them from 1. */
#define LAST_PARTITION	1024

void powervm_list(const struct pmu *pmu, const struct numbers *named, const struct spot *own,
		  struct spots *spots)
{
	int cpu = pmu_cpu(pmu);

	for (u64 number = 1; !named->count && number <= LAST_PARTITION; number++)
		spots_add(spots, number, cpu, NULL);
	for_each(number, named->item, named->count) {
		if (*number == OWN_PLACE)
			spots_add(spots, own->number, cpu, own->id);
		else
			spots_add(spots, *number, cpu, NULL);
	}
}

/* Only lparcfg follows a rename, but it is root's, and takes several calls of firmware. */
static char *real_name(void)
{
	struct strings lines __autostrings = file_lines("%s/powerpc/lparcfg", procfs());
	struct blob name __autoblob = {};
	const char *key = "partition_name=";

	for_each(line, lines.item, lines.count)
		if (starts_with(*line, key))
			return cleaned(xstrdup(*line + strlen(key)));
	file_read(&name, "%s/device-tree/ibm,partition-name", procfs());
	return cleaned(xstrdup(name.data ?: ""));
}

char *powervm_identify(const struct pmu *pmu, u64 *number)
{
	char *simulated __autofree = sim_path(HV_GPCI_MODEL, "name");
	struct blob cell __autoblob = {};
	u64 before = *number;

	if (pmu->simulated) {
		*number = PVM_OWN_LPAR;
		return *number == before ? NULL : file_line("%s", simulated);
	}
	if (file_read(&cell, "%s/device-tree/ibm,partition-no", procfs()) || cell.size != sizeof(u32))
		return NULL;
	*number = get_unaligned_be32(cell.data);
	return *number == before ? NULL : real_name();
}

char *powervm_host(const struct pmu *pmu)
{
	char *simulated __autofree = sim_path(HV_24X7_MODEL, "migrations");

	return pmu->simulated ? file_line("%s", simulated) :
				file_line("%s/device-tree/system-id", procfs());
}
