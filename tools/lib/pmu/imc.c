// SPDX-License-Identifier: GPL-2.0
/* imc: the counters that a PowerNV chip's nest units post to memory. */
#include "lib/pmu/imc.h"

static u64 chip_of(const struct pmu *pmu, u64 cpu)
{
	struct strings chips __autostrings = file_list("%s/chips", pmu->dir);
	u64 chip = cpu;

	for (size_t i = 0; i < chips.count; i++) {
		char *list __autofree = file_line("%s/chips/%s", pmu->dir, chips.item[i]);
		struct numbers cpus __autonumbers = {};

		if (list && numbers_parse(&cpus, list) && numbers_has(&cpus, cpu) &&
		    parse_u64(chips.item[i], &chip))
			return chip;
	}

	/* Only our driver lists chips.  On PowerNV, a package is a chip. */
	file_number(&chip, "%s/devices/system/cpu/cpu%llu/topology/physical_package_id",
		    sysfs(), cpu);
	return chip;
}

static u64 core_of(const struct pmu *pmu, u64 cpu)
{
	file_number(&cpu, "%s/devices/system/cpu/cpu%llu/topology/core_id", sysfs(), cpu);
	return cpu;
}

static void list_chips(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_of_cpus(spots, pmu, chip_of);
}

static void list_cores(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_of_cpus(spots, pmu, core_of);
}

static const struct scope chip_scope = { .name = "chip", .list = list_chips, .never_quiet = true };
static const struct scope core_scope = { .name = "core", .list = list_cores, .division = BY_PROCESSOR };

static bool imc_owns(const char *name)
{
	return !strncasecmp(name, "PM_MCS", 6);
}

static const struct scope *imc_locate(struct event_text *event, char **id, char **member)
{
	return strcasestr(event->pmu, imc_family.companion) ? &core_scope : &chip_scope;
}

const struct family imc_family = {
	.name		= "imc",
	.module		= "fwpmu_imc",
	.scopes		= (const struct scope *const []){ &chip_scope, NULL },
	.in_tree	= "in_tree_imc",
	.shares		= true,
	.unit_prefix	= "nest_",
	.companion	= "core_imc",
	.companion_scopes = (const struct scope *const []){ &core_scope, NULL },
	.posted		= true,
	.naming		= { .owns = imc_owns, .locate = imc_locate },
};
