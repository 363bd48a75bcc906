// SPDX-License-Identifier: GPL-2.0
/* The firmware PMUs that sysfs shows, whoever drives them. */
#include <fwpmu/text.h>

#include "pmu.h"

const struct family_info families[FAMILIES] = {
	[KVM_HV]	= { "kvm-hv",	"fwpmu_kvm_hv",		true },
	[HV_24X7]	= { "hv_24x7",	"fwpmu_hv_24x7",	true },
	[IMC]		= { "imc",	"fwpmu_imc",		true },
	[CPUM_CF]	= { "cpum_cf",	"fwpmu_cpum_cf",	false },
};

/* Where the family's own name begins in a PMU's name, or NULL */
static const char *base_name(enum family family, const char *name)
{
	return strstr(name, family == IMC ? "nest_" : families[family].name);
}

enum family family_find(const char *name)
{
	for_each_family(f)
		if (!strcmp(name, families[f].name) || base_name(f, name))
			return f;
	return FAMILIES;
}

static bool pmu_probe(struct pmu *pmu, const char *name, enum family family)
{
	char *dir __autofree = xasprintf("%s/bus/event_source/devices/%s", sysfs(), name);
	char *backend __autofree = file_line("%s/fwpmu/backend", dir);
	u64 type;

	if (!file_number(&type, "%s/type", dir))
		return false;

	pmu->name = xstrdup(name);
	pmu->base = base_name(family, pmu->name) ?: pmu->name;
	pmu->dir = xstrdup(dir);
	pmu->type = type;
	pmu->family = family;
	pmu->ours = backend;
	pmu->simulated = backend && !strcmp(backend, "simulator");
	return true;
}

const struct pmu *pmus(void)
{
	struct strings names __autostrings = {};
	static struct pmu *all;
	size_t count = 0;

	if (all)
		return all;

	names = file_list("%s/bus/event_source/devices", sysfs());
	all = xcalloc(names.count + 1, sizeof(*all));
	for_each_family(f)
		for (size_t i = 0; i < names.count; i++)
			if (family_find(names.item[i]) == f)
				count += pmu_probe(&all[count], names.item[i], f);
	return all;
}

const struct pmu *pmu_find(const char *name)
{
	for_each_pmu(pmu)
		if (!strcmp(pmu->name, name))
			return pmu;
	return NULL;
}

const struct pmu *pmu_preferred(enum family family)
{
	const struct pmu *best = NULL;

	for_each_pmu(pmu)
		if (pmu->family == family && (!best || pmu->ours > best->ours))
			best = pmu;
	return best;
}

const struct pmu *pmu_core_imc(void)
{
	static struct pmu pmu;

	return pmu.name || pmu_probe(&pmu, "core_imc", IMC) ? &pmu : NULL;
}

struct numbers pmu_cpus(const struct pmu *pmu)
{
	char *list __autofree = file_line("%s/cpumask", pmu->dir) ?:
				file_line("%s/devices/system/cpu/online", sysfs());
	struct numbers cpus = {};

	numbers_parse(&cpus, list ?: "");
	return cpus;
}

int pmu_cpu(const struct pmu *pmu)
{
	struct numbers cpus __autonumbers = pmu_cpus(pmu);

	return cpus.count ? cpus.item[0] : 0;
}

u64 pmu_nest_chip(const struct pmu *pmu, u64 cpu)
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

static u64 times_topology(u64 count, const struct pmu *pmu, const char *file)
{
	u64 factor;

	if (!file_number(&factor, "%s/interface/%s", pmu->dir, file) || !factor)
		return count;
	/* An index has 16 bits. */
	return min_t(u64, count * min_t(u64, factor, U16_MAX), U16_MAX);
}

u64 pmu_24x7_chips(const struct pmu *pmu)
{
	return times_topology(times_topology(1, pmu, "sockets"), pmu, "chipspersocket");
}

u64 pmu_24x7_cores(const struct pmu *pmu)
{
	return times_topology(pmu_24x7_chips(pmu), pmu, "coresperchip");
}

const char *pmu_driver(const struct pmu *pmu)
{
	return pmu->ours ? "fwpmu" : "in-tree";
}

const char *pmu_source(const struct pmu *pmu)
{
	return pmu->simulated ? "simulator" : "hardware";
}

static bool is_event(const char *name)
{
	return fwpmu_name_ok(name, strlen(name)) &&
	       !ends_with(name, ".scale") && !ends_with(name, ".unit") &&
	       !ends_with(name, ".snapshot") && !ends_with(name, ".per-pkg");
}

struct strings pmu_events(const struct pmu *pmu)
{
	struct strings files __autostrings = file_list("%s/events", pmu->dir);
	struct strings events = {};

	for (size_t i = 0; i < files.count; i++)
		if (is_event(files.item[i]))
			strings_add(&events, files.item[i]);
	return events;
}

u64 pmu_stat(const struct pmu *pmu, const char *name)
{
	u64 value;

	return pmu->ours && file_number(&value, "%s/fwpmu/%s", pmu->dir, name) ? value : 0;
}

char *pmu_last_error(const struct pmu *pmu)
{
	char *line __autofree = file_line("%s/fwpmu/last_error", pmu->dir);

	return line && *line ? xstrdup(line) : NULL;
}

bool module_loaded(const char *module)
{
	return file_exists("%s/module/%s", sysfs(), module);
}

char *module_load_error(const char *module)
{
	char *line __autofree = file_line("%s/kernel/fwpmu/%s", sysfs(), module);

	return line && *line ? xstrdup(line) : NULL;
}
