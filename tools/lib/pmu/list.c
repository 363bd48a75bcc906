// SPDX-License-Identifier: GPL-2.0
/* The table of families, and the PMUs that this machine has of them. */
#include "lib/command/command.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"
#include "lib/pmu/hv_24x7.h"
#include "lib/pmu/hv_gpci.h"
#include "lib/pmu/imc.h"
#include "lib/pmu/kvm_hv.h"
#include "lib/pmu/list.h"
#include "lib/system/module.h"
#include "lib/system/power.h"

const struct family *const families[FAMILIES_MAX] = {
	&kvm_hv_family,
	&hv_24x7_family,
	&hv_gpci_family,
	&imc_family,
	&cpum_cf_family,
	NULL
};

char *family_names(const char *last)
{
	char *names = NULL;

	for (size_t i = 0; families[i]; i++)
		append(&names, families[i + 1] ? ", " : last, "%s", families[i]->name);
	return names;
}

/* Where the family's own name begins in a PMU's name, or NULL */
static const char *base_name(const struct family *family, const char *name)
{
	return strstr(name, family->unit_prefix ?: family->name);
}

static const struct family *listed_family(const char *name)
{
	for_each_family(f)
		if (!strcmp(name, f->name) || base_name(f, name))
			return f;
	return NULL;
}

const struct family *family_in_name(const char *name)
{
	for_each_family(f)
		if (strcasestr(name, f->name) || (f->unit_prefix && strcasestr(name, f->unit_prefix)))
			return f;
	return NULL;
}

const char *pmu_kind(const char *name)
{
	const struct family *family = family_in_name(name);

	if (!family)
		return name;
	return family->companion && strcasestr(name, family->companion) ? family->companion :
									  family->name;
}

const struct scope *family_scope(const struct family *family, const char *name)
{
	for (const struct scope *const *scope = family->scopes; *scope; scope++)
		if (!strcasecmp((*scope)->name, name))
			return *scope;
	return strcasecmp(name, machine_scope.name) ? NULL : &machine_scope;
}

const struct scope *scope_named(const char *name)
{
	for_each_family(f)
		if (family_scope(f, name))
			return family_scope(f, name);
	return NULL;
}

const char *model_named(const char *name, const struct family **family)
{
	for_each_family(f) {
		*family = f;
		if (f->models && f->models->named(name))
			return f->models->named(name);
	}
	*family = NULL;
	return NULL;
}

const struct family *family_find(const char *name)
{
	const struct pmu *pmu = pmu_find(name);

	return pmu ? pmu->family : listed_family(name);
}

static bool probe_listed(struct pmu *pmu, const char *name, const struct family *family)
{
	if (!pmu_probe(pmu, name))
		return false;
	pmu->family = family;
	pmu->base = base_name(family, pmu->name) ?: pmu->name;
	if (!pmu->ours && family->in_tree && base_name(family, name))
		pmu->simulated = module_loaded(family->in_tree);
	return true;
}

static bool probe_unlisted(struct pmu *pmu, const char *name)
{
	struct family *family;

	if (!file_exists("%s/bus/event_source/devices/%s/fwpmu", sysfs(), name) ||
	    !pmu_probe(pmu, name))
		return false;
	family = xcalloc(1, sizeof(*family));
	family->name = pmu->name;
	family->scopes = cpu_scopes;
	family->module = file_line("%s/fwpmu/driver", pmu->dir) ?: pmu->name;
	pmu->family = family;
	return true;
}

/* Every scan so far; there is one fewer than @wanted while the last is out of date. */
static struct pmu **scans;
static size_t scan_count, wanted = 1;

void pmus_rescan(void)
{
	wanted = scan_count + 1;
}

const struct pmu *pmus(void)
{
	struct strings names __autostrings = {};
	struct pmu *all;
	size_t count = 0;

	if (scan_count == wanted)
		return scans[scan_count - 1];

	names = file_list("%s/bus/event_source/devices", sysfs());
	all = xcalloc(names.count + 1, sizeof(*all));
	push(scans, scan_count, all);
	for_each_family(f)
		for (size_t i = 0; i < names.count; i++)
			if (listed_family(names.item[i]) == f)
				count += probe_listed(&all[count], names.item[i], f);
	for (size_t i = 0; i < names.count; i++)
		if (!listed_family(names.item[i]))
			count += probe_unlisted(&all[count], names.item[i]);
	return all;
}

const struct pmu *pmu_find(const char *name)
{
	return pmu_among(pmus(), name);
}

const struct pmu *pmu_preferred(const struct family *family)
{
	const struct pmu *best = NULL;

	for_each_pmu(pmu)
		if (pmu->family == family && (!best || pmu->ours > best->ours))
			best = pmu;
	return best;
}

int partitions_roll(const struct pmu *pmu, bool members, struct spots *spots)
{
	for_each_pmu(lister)
		if (lister->ours && lister->family->roll && lister->simulated == pmu->simulated)
			return lister->family->roll(lister, members, spots);
	return -ENOENT;
}

const struct pmu *pmu_companions(void)
{
	static struct pmu all[ARRAY_SIZE(families)];
	size_t count = 0;

	if (!all->name)
		for_each_family(f)
			count += f->companion && probe_listed(&all[count], f->companion, f);
	return all;
}

const char *machine_argument(const char *text, const struct family **family)
{
	const char *model = model_named(text, family);
	char *choices = NULL;

	if (model || is_power_name(text))
		return model;
	for_each_family(f)
		if (f->models)
			append(&choices, "", "%s, ", f->models->choices);
	usage_error("--machine takes %sor " POWER_CHOICES ", not '%s'", choices, text);
}
