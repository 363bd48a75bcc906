/* SPDX-License-Identifier: GPL-2.0 */
/* What this program needs to know of a PMU, beyond its family. */
#ifndef SIM_PMU_SIMULATION_H
#define SIM_PMU_SIMULATION_H

#include "fwpmu-sim/model/control.h"
#include "lib/profile/part.h"

/**
 * struct simulation - a PMU's part of this program.  Every member is optional.
 * @family: whose
 * @catalog_option: of "sim start", which names a file for @use_catalog
 * @use_catalog: play the catalog in this file
 * @make_catalog: from a profile's list of events.  Dies with the cause if that is wrong
 * @in_tree_needs: what the lab has to be told, beside --in-tree, to have Linux's own driver
 * @fit_built_in: that driver is built in.  Make the part what it booted with, or die
 * @controls: what a scenario can do to its model
 * @set_rates: give the simulated @pmu the rates of the @workload at that path.
 *	NULL, or why not as a string to free
 * @disguise: make this process's children take the simulated @pmu's machine for theirs
 */
struct simulation {
	const struct family *family;
	const char *catalog_option;
	void (*use_catalog)(struct part *part, const char *path);
	struct blob (*make_catalog)(const char *path);
	const char *in_tree_needs;
	void (*fit_built_in)(struct part *part);
	const struct control *controls;
	char *(*set_rates)(const struct pmu *pmu, const char *workload);
	void (*disguise)(const struct pmu *pmu);
};

/* A family without one gets one that is empty. */
const struct simulation *simulation_of(const struct family *family);

#endif /* SIM_PMU_SIMULATION_H */
