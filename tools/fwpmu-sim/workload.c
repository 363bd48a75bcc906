// SPDX-License-Identifier: GPL-2.0
/* Laying a workload on the whole simulated machine. */
#include "fwpmu-sim/pmu/simulation.h"
#include "fwpmu-sim/workload.h"
#include "lib/pmu/list.h"

char *workload_apply(const char *path)
{
	char *problems = NULL;

	for_each_family(f) {
		char *problem __autofree = NULL;
		const struct pmu *pmu = pmu_preferred(f);

		if (pmu && pmu->simulated && simulation_of(f)->set_rates)
			problem = simulation_of(f)->set_rates(pmu, path);
		if (problem)
			append(&problems, "; ", "%s cannot have a workload: %s", f->name, problem);
	}
	return problems;
}
