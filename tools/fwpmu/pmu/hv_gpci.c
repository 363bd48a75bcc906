// SPDX-License-Identifier: GPL-2.0
/* Why a machine has no hv_gpci, and how to test it. */
#include "fwpmu/pmu/server.h"
#include "lib/pmu/hv_gpci.h"
#include "lib/pmu/list.h"
#include "lib/system/group.h"
#include "lib/system/power.h"

/* Indexes of processors or chips that are tried for two that exist */
#define INDEXES_TRIED	64

static struct advice hv_gpci_lacks(void)
{
	if (!is_pseries())
		return no_facility("this machine is not a PowerVM partition", SIMULATE);
	if (is_qemu())
		return no_facility("QEMU and KVM keep no totals for partitions; only PowerVM does", SIMULATE);
	return (struct advice){};
}

static struct advice hv_gpci_limits(const struct pmu *pmu)
{
	u64 allowed;

	if (!file_number(&allowed, "%s/interface/collect_privileged", pmu->dir) || allowed)
		return (struct advice){};
	return advise("collection-off",
		      "performance information collection is switched off for this partition on the HMC, so it can list no partitions, and count at most itself",
		      ALLOW_COLLECTION);
}

static void hv_gpci_describe(const struct pmu *pmu, struct strings *lines)
{
	char *version __autofree = pmu ? file_line("%s/interface/version", pmu->dir) : NULL;

	if (pmu)
		strings_addf(lines, "GPCI:     version %s", version ?: "unknown");
}

static void hv_gpci_conclude(const struct pmu *pmu, struct strings *lines)
{
	struct spots roll = {};
	unsigned int vcpus = 0;
	int err = pmu->ours ? partitions_roll(pmu, true, &roll) : 0;

	for_each(spot, roll.item, roll.count)
		vcpus += spot->listed;
	if (err)
		strings_addf(lines, "list: %s", refusal_of(pmu, err) ?: strerror(-err));
	else if (pmu->ours)
		strings_addf(lines, "list: %zu partition%s, with %u virtual CPU%s", roll.count,
			     plural(roll.count), vcpus, plural(vcpus));
	free(roll.item);
}

/* Two that exist, so that a reply serves more than one; or the first, to show why none opens. */
static void add_existing(const struct pmu *pmu, const char *name, const char *term,
			 struct strings *places)
{
	size_t before = places->count;
	int err = 0;

	for (int i = 0; i < INDEXES_TRIED && places->count < before + 2 && err != -EPERM; i++) {
		char *terms __autofree = xasprintf("%s,%s=%d", name, term, i);
		char *problem __autofree = NULL;
		struct event event;

		problem = event_build(&event, pmu, terms);
		err = problem ? -EINVAL : event_try(&event, pmu_cpu(pmu));
		if (!err)
			strings_add(places, strchr(terms, ','));
	}
	if (places->count == before)
		strings_addf(places, ",%s=%d", term, gpci_is_partition_term(term));
}

/* Our own processor would be another from one read to the next. */
static void hv_gpci_test_places(const struct pmu *pmu, const char *name, struct strings *places)
{
	char *term __autofree = gpci_index_term(pmu, name);

	if (term)
		add_existing(pmu, name, term, places);
	else
		strings_add(places, "");
	if (gpci_is_partition_term(term))
		strings_addf(places, ",%s=0xffffffff", term);
}

const struct server hv_gpci_server = {
	.family = &hv_gpci_family,
	.advisor = { .initcalls = "hv_gpci_init", .lacks = hv_gpci_lacks, .limits = hv_gpci_limits },
	.tester = { hv_gpci_describe, hv_gpci_conclude, hv_gpci_test_places },
};
