// SPDX-License-Identifier: GPL-2.0
/* hv_24x7: PowerVM's counters of chips, cores and virtual CPUs. */
#include "family/hv_24x7/controls.h"
#include "family/hv_24x7/hv_24x7.h"
#include "family/hv_24x7/places.h"
#include "family/hv_24x7/profile.h"
#include "family/hv_24x7/rates.h"
#include "family/power.h"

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
		      "on the HMC, run: chsyscfg -r lpar -m SYSTEM -i name=PARTITION,allow_perf_collection=1");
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

static bool hv_24x7_is_refusal(int err)
{
	return err == -EACCES;
}

const struct family hv_24x7_family = {
	.name		= HV_24X7_MODEL,
	.module		= "fwpmu_hv_24x7",
	.shares		= true,
	.initcalls	= "hv_24x7_init",
	.any_cpu	= true,
	.scopes		= hv_24x7_scopes,
	.answers	= hv_24x7_answers,
	.refusal	= "collection is switched off on the HMC",
	.locate		= hv_24x7_locate,
	.columns	= hv_24x7_columns,
	.lacks		= hv_24x7_lacks,
	.limits		= hv_24x7_limits,
	.capture	= hv_24x7_capture,
	.read_profile	= hv_24x7_read_profile,
	.controls	= hv_24x7_controls,
	.set_rates	= hv_24x7_set_rates,
	.disguise	= hv_24x7_disguise,
	.describe	= hv_24x7_describe,
	.conclude	= hv_24x7_conclude,
	.test_places	= hv_24x7_test_places,
	.is_refusal	= hv_24x7_is_refusal,
};
