// SPDX-License-Identifier: GPL-2.0
/* Laying a workload on the whole simulated machine. */
#include "family/table.h"
#include "sim/workload.h"

char *workload_apply(const char *path)
{
	char *problems = NULL;

	for_each_family(f) {
		char *problem __autofree = NULL;
		const struct pmu *pmu = pmu_preferred(f);

		if (pmu && pmu->simulated && f->set_rates)
			problem = f->set_rates(pmus(), pmu, path);
		if (problem)
			append(&problems, "; ", "%s cannot have a workload: %s", f->name, problem);
	}
	return problems;
}
