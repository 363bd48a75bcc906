// SPDX-License-Identifier: GPL-2.0
/* Why a machine has no cpum_cf, and what a bug report says of it. */
#include "fwpmu/pmu/cpum_cf/sets.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"

#define AUTHORIZE \
	"on the HMC, under Counter Facility Security Options on the Security page of the LPAR's image profile"

static struct advice cpum_cf_lacks(void)
{
	struct blob sysinfo __autoblob = {};

	if (facility_present())
		return (struct advice){};
	if (file_read(&sysinfo, "%s/sysinfo", procfs()))
		return no_facility("this machine is not an IBM Z", SIMULATE);
	if (strstr(sysinfo.data, "Control Program:"))
		return no_facility("guests of z/VM, KVM and QEMU have no counter facility",
				   "run Linux in an LPAR; or, " SIMULATE);
	return no_facility("this machine has no CPU-measurement counter facility", SIMULATE);
}

static struct advice cpum_cf_limits(const struct pmu *pmu)
{
	char *sets __autofree = NULL;
	struct facility facility;

	if (facility_find(pmu, &facility))
		sets = facility_unauthorized(&facility);
	if (!sets)
		return (struct advice){};
	return (struct advice){
		.cause = "not-authorized",
		.reason = xasprintf("these counter sets are not authorized: %s", sets),
		.next = xstrdup("authorize them " AUTHORIZE),
	};
}

static void cpum_cf_describe(const struct pmu *pmu, struct strings *lines)
{
	struct facility facility;
	unsigned int type;

	if (machine_type_find(NULL, &type))
		strings_addf(lines, "Machine:  type %04x", type);
	if (facility_find(pmu, &facility))
		strings_addf(lines, "CPU-MF:   version %u.%u, authorization %04x", facility.cfvn,
			     facility.csvn, facility.authorization);
}

const struct server cpum_cf_server = {
	.family = &cpum_cf_family,
	.advisor = {
		.initcalls	= "cpum_cf_init,cpumf_pmu_init",
		.lacks		= cpum_cf_lacks,
		.limits		= cpum_cf_limits,
	},
	.tester = { .describe = cpum_cf_describe, .witnesses = cpum_cf_witnesses },
};
