/* SPDX-License-Identifier: GPL-2.0 */
/* One PMU as sysfs shows it, whoever drives it. */
#ifndef SYSTEM_PMU_H
#define SYSTEM_PMU_H

#include "lib/base/file.h"
#include "lib/base/numbers.h"

struct family;

/* One PMU */
struct pmu {
	char *name;			/* as perf knows it */
	const char *base;		/* the end of @name, after any prefix */
	char *dir;			/* its directory in sysfs */
	u32 type;			/* for perf_event_open() */
	const struct family *family;	/* what it counts */
	bool ours;			/* fwpmu drives it, not the in-tree driver */
	bool simulated;			/* its numbers come from the simulator */
};

/* Fill in all but @family; @base is @name.  False if there is no such PMU. */
bool pmu_probe(struct pmu *pmu, const char *name);
/* In an array that ends with a NULL name */
const struct pmu *pmu_among(const struct pmu *list, const char *name);

/* The CPUs to open events on: the cpumask, or else all that are online. */
struct numbers pmu_cpus(const struct pmu *pmu);
/* The first of them */
int pmu_cpu(const struct pmu *pmu);

const char *pmu_driver(const struct pmu *pmu);
const char *pmu_source(const struct pmu *pmu);
struct strings pmu_events(const struct pmu *pmu);
/* A number in the PMU's fwpmu/ directory; 0 for an in-tree driver. */
u64 pmu_stat(const struct pmu *pmu, const char *name);
/* Older modules lack some. */
bool pmu_has_stat(const struct pmu *pmu, const char *name);
/* A line there, to free; NULL if it is empty or absent. */
char *pmu_stat_text(const struct pmu *pmu, const char *name);
/* Its last failure as a line to free, or NULL. */
char *pmu_last_error(const struct pmu *pmu);

#endif /* SYSTEM_PMU_H */
