// SPDX-License-Identifier: GPL-2.0
/* The kinds of place that every PMU has. */
#include "lib/pmu/scope.h"

void spots_add(struct spots *spots, u64 number, int cpu, const char *id)
{
	struct spot *spot = push(spots->item, spots->count, (struct spot){ number, cpu });

	if (id)
		snprintf(spot->id, sizeof(spot->id), "%s", id);
	else
		snprintf(spot->id, sizeof(spot->id), "%u", (unsigned int)number);
}

void spots_of_cpus(struct spots *spots, const struct pmu *pmu,
		   u64 (*number_of)(const struct pmu *pmu, u64 cpu))
{
	struct numbers cpus __autonumbers = pmu_cpus(pmu);

	for (size_t i = 0; i < cpus.count; i++)
		spots_add(spots, number_of ? number_of(pmu, cpus.item[i]) : cpus.item[i],
			  cpus.item[i], NULL);
}

static void list_cpus(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_of_cpus(spots, pmu, NULL);
}

static void list_machine(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_add(spots, 0, pmu_cpu(pmu), "all");
}

const struct scope cpu_scope = {
	.name = "cpu", .list = list_cpus, .may_leave = true, .division = BY_PROCESSOR,
};

const struct scope *const cpu_scopes[] = { &cpu_scope, NULL };
const struct scope machine_scope = { .name = "machine", .list = list_machine };
const struct scope cgroup_scope = { .name = "cgroup", .like = &cpu_scope };
const struct scope thread_scope = { .name = "thread", .like = &cpu_scope, .idles = true };
