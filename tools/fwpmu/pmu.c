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

static bool pmu_probe(struct pmu *pmu, const char *name)
{
	char *dir __autofree = xasprintf("%s/bus/event_source/devices/%s", sysfs(), name);
	char *backend __autofree = file_line("%s/fwpmu/backend", dir);
	enum family family = family_find(name);
	u64 type;

	if (family == FAMILIES || !base_name(family, name) || !file_number(&type, "%s/type", dir))
		return false;

	pmu->name = xstrdup(name);
	pmu->base = base_name(family, pmu->name);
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
				count += pmu_probe(&all[count], names.item[i]);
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

bool module_loaded(const char *module)
{
	return file_exists("%s/module/%s", sysfs(), module);
}

char *module_load_error(const char *module)
{
	char *line __autofree = file_line("%s/kernel/fwpmu/%s", sysfs(), module);

	return line && *line ? xstrdup(line) : NULL;
}
