// SPDX-License-Identifier: GPL-2.0
/* Why a machine has no hv_24x7, how to test it, and its catalog's formulas. */
#include "fwpmu/pmu/hv_24x7/catalog.h"
#include "fwpmu/pmu/server.h"
#include "lib/model/hv_24x7.h"
#include "lib/profile/hv_24x7/hv_24x7.h"
#include "lib/system/power.h"

static struct advice hv_24x7_lacks(void)
{
	if (!is_pseries())
		return no_facility("this machine is not a PowerVM partition", SIMULATE);
	if (is_qemu())
		return no_facility("QEMU and KVM have no 24x7 counters; only PowerVM has", SIMULATE);
	return (struct advice){};
}

/* The in-tree hv_24x7 does not tell, but hv_gpci beside it asks firmware the same. */
static bool collection_off(const struct pmu *pmu)
{
	u64 allowed;

	if (pmu->ours)
		return file_number(&allowed, "%s/firmware/collect_privileged", pmu->dir) && !allowed;
	return file_number(&allowed, "%s/devices/hv_gpci/interface/collect_privileged", sysfs()) &&
	       !allowed;
}

static struct advice hv_24x7_limits(const struct pmu *pmu)
{
	if (!collection_off(pmu))
		return (struct advice){};
	return advise("collection-off",
		      "performance information collection is switched off for this partition on the HMC, so it can count only its own virtual CPUs (domains 3 to 6 with lpar=0xffff)",
		      ALLOW_COLLECTION);
}

static void hv_24x7_describe(const struct pmu *pmu, struct strings *lines)
{
	char *version __autofree = NULL;

	if (!pmu)
		return;
	version = file_line("%s/interface/catalog_version", pmu->dir);
	strings_addf(lines, "24x7:     catalog version %s, %llu chips, %llu cores",
		     version ?: "unknown", pmu_24x7_chips(pmu), pmu_24x7_cores(pmu));
}

static void hv_24x7_conclude(const struct pmu *pmu, struct strings *lines)
{
	char *shapes __autofree = file_line("%s/firmware/rectangles", pmu->dir);
	char *odd __autofree = file_line("%s/firmware/odd_fields", pmu->dir);

	if (shapes && !strcmp(shapes, "untried"))
		strings_add(lines, "rectangles: not settled; the check needs counters that move");
	else if (shapes && !strcmp(shapes, "off"))
		strings_add(lines, "rectangles: not answered, or switched off by rectangles=N");
	else if (shapes)
		strings_addf(lines, "rectangles: answered over %s", shapes);

	if (odd && *odd)
		strings_addf(lines, "result fields: these did not hold what we expect: %s", odd);
	else if (odd)
		strings_add(lines, "result fields: all held what we expect");
}

/* Two neighbouring indexes, so that batches hold requests for more than one. */
static void hv_24x7_test_places(const struct pmu *pmu, const char *name, struct strings *places)
{
	char *terms __autofree = file_line("%s/events/%s", pmu->dir, name);

	if (terms && strstr(terms, "chip=?")) {
		strings_add(places, ",chip=0");
		if (pmu_24x7_chips(pmu) > 1)
			strings_add(places, ",chip=1");
	} else if (terms && strstr(terms, "core=?")) {
		strings_add(places, ",domain=2,core=0");
		if (pmu_24x7_cores(pmu) > 1)
			strings_add(places, ",domain=2,core=1");
		strings_add(places, ",domain=3,core=0,lpar=0xffff");
	} else {
		strings_add(places, ",domain=3,vcpu=0,lpar=0xffff");
	}
}

/* All of them, since they may use each other */
static void hv_24x7_add_formulas(const struct pmu *pmu, struct library *library, const char *wanted)
{
	char *path __autofree = xasprintf("%s/interface/catalog", pmu->dir);
	struct blob blob __autoblob = catalog_load(path);
	json_auto_t *catalog = catalog_decode(&blob, pmu->name);
	json_t *formula;
	size_t i;

	json_array_foreach(json_object_get(catalog, "formulas"), i, formula) {
		const char *name = json_text(formula, "name");
		const struct metric *known = library_metric(library, name);
		char *fault;

		/* Firmware's names never replace ours or the user's. */
		if (known && !strcmp(known->name, name))
			continue;
		fault = library_add_catalog_formula(library, name, json_text(formula, "expression"),
						    json_text(formula, "unit"),
						    json_text(formula, "description"));
		if (fault && !strcasecmp(name, wanted))
			die("the catalog's formula %s is faulty: %s", name, fault);
		free(fault);
	}
}

const struct server hv_24x7_server = {
	.family = &hv_24x7_family,
	.advisor = { .initcalls = "hv_24x7_init", .lacks = hv_24x7_lacks, .limits = hv_24x7_limits },
	.tester = { hv_24x7_describe, hv_24x7_conclude, hv_24x7_test_places },
	.add_formulas = hv_24x7_add_formulas,
};
