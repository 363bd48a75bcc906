/* SPDX-License-Identifier: GPL-2.0 */
/* The firmware PMUs that sysfs shows, whoever drives them. */
#ifndef PMU_H
#define PMU_H

#include "file.h"
#include "numbers.h"

enum family {
	KVM_HV,
	HV_24X7,
	IMC,
	CPUM_CF,
	FAMILIES
};

#define for_each_family(f) for (enum family f = 0; f < FAMILIES; f++)

/**
 * struct family_info - the PMUs of one driver
 * @name: of the simulator's model, and in profiles and JSON
 * @module: our driver
 * @shares: it takes prefix=, to run beside the in-tree driver
 */
struct family_info {
	const char *name;
	const char *module;
	bool shares;
};

extern const struct family_info families[FAMILIES];

/* By the name of the family or of one of its PMUs; FAMILIES for any other. */
enum family family_find(const char *name);

/**
 * struct pmu - one PMU
 * @name: as perf knows it
 * @base: the end of @name, after any prefix
 * @dir: its directory in sysfs
 * @type: for perf_event_open()
 * @family: what it counts
 * @ours: fwpmu drives it, not the in-tree driver
 * @simulated: its numbers come from the simulator
 */
struct pmu {
	char *name;
	const char *base;
	char *dir;
	u32 type;
	enum family family;
	bool ours;
	bool simulated;
};

/* sysfs is scanned at the first call.  The array ends with a NULL name. */
const struct pmu *pmus(void);

#define for_each_pmu(pmu) for (const struct pmu *pmu = pmus(); pmu->name; pmu++)

const struct pmu *pmu_find(const char *name);
/* A PMU of this family, ours if there is a choice; or NULL. */
const struct pmu *pmu_preferred(enum family family);
/* The in-tree driver's PMU for the cores of a PowerNV machine, or NULL. */
const struct pmu *pmu_core_imc(void);

/* The CPUs to open events on: the cpumask, or else all that are online. */
struct numbers pmu_cpus(const struct pmu *pmu);
/* The first of them */
int pmu_cpu(const struct pmu *pmu);
u64 pmu_nest_chip(const struct pmu *pmu, u64 cpu);
/* In the whole machine */
u64 pmu_24x7_chips(const struct pmu *pmu);
u64 pmu_24x7_cores(const struct pmu *pmu);

const char *pmu_driver(const struct pmu *pmu);
const char *pmu_source(const struct pmu *pmu);
struct strings pmu_events(const struct pmu *pmu);
/* A number in the PMU's fwpmu/ directory; 0 for an in-tree driver. */
u64 pmu_stat(const struct pmu *pmu, const char *name);
/* Its last failure as a line to free, or NULL. */
char *pmu_last_error(const struct pmu *pmu);

bool module_loaded(const char *module);
/* Why the module's last load failed, or NULL. */
char *module_load_error(const char *module);

#endif /* PMU_H */
