// SPDX-License-Identifier: GPL-2.0
/* cpum_cf: IBM Z's CPU-measurement counter facility. */
#include "family/cpum_cf/cpum_cf.h"
#include "family/cpum_cf/facility.h"
#include "family/cpum_cf/model.h"
#include "family/cpum_cf/sets.h"
#include "family/cpum_cf/simulated.h"
#include "family/part.h"
#include "system/save.h"
#include "system/simfs.h"
#include "system/words.h"

#define AUTHORIZE \
	"on the HMC, under Counter Facility Security Options on the Security page of the LPAR's image profile"

static bool cpum_cf_detect(void)
{
	struct facility facility;

	return facility_find(NULL, &facility);
}

static struct advice cpum_cf_lacks(void)
{
	struct blob sysinfo __autoblob = {};

	if (cpum_cf_detect())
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

static void cpum_cf_capture(const char *dir, const struct pmu *pmu)
{
	struct facility facility;

	if (!pmu || !pmu->simulated) {
		save_copy(dir, procfs(), "service_levels");
		save_copy(dir, procfs(), "sysinfo");
		return;
	}

	if (!facility_find(pmu, &facility))
		die("cannot make sense of the simulator's cpum_cf files");
	save_text(dir, "service_levels", FACILITY_LINE, facility.cfvn, facility.csvn,
		  facility.authorization);
	save_text(dir, "sysinfo", "Manufacturer:         IBM\nType:                 %04x\n",
		  machine_type_simulated());
}

static void check_line(int err, const char *path, const char *example)
{
	if (err == -ENOENT)
		die("%s has no line like '%s'", path, example);
	if (err)
		die("%s has a damaged line; it should be like '%s', with numbers from 0 to 0xffff",
		    path, example);
}

static void cpum_cf_read_profile(struct part *part, const char *dir)
{
	char *levels_path __autofree = xasprintf("%s/service_levels", dir);
	char *sysinfo_path __autofree = xasprintf("%s/sysinfo", dir);
	char *levels __autofree = read_text(levels_path);
	char *sysinfo __autofree = read_text(sysinfo_path);
	struct facility facility;
	unsigned int type;

	check_line(facility_parse(levels, &facility), levels_path,
		   "CPU-MF: Counter facility: version=3.6 authorization=002f");
	check_line(machine_type_parse(sysinfo, &type), sysinfo_path, "Type: 8561");
	part_printf(part, "version", "%u.%u", facility.cfvn, facility.csvn);
	part_printf(part, "authorization", "0x%x", facility.authorization);
	part_printf(part, "machine", "0x%x", type);
}

static void cpum_cf_describe(const struct pmu *pmu, struct strings *lines)
{
	struct blob sysinfo __autoblob = {};
	struct facility facility;
	unsigned int type;

	if (!file_read(&sysinfo, "%s/sysinfo", procfs()) && !machine_type_parse(sysinfo.data, &type))
		strings_addf(lines, "Machine:  type %04x", type);
	if (facility_find(pmu, &facility))
		strings_addf(lines, "CPU-MF:   version %u.%u, authorization %04x", facility.cfvn,
			     facility.csvn, facility.authorization);
}

static const char *cpum_cf_model(const struct pmu *pmu)
{
	char *path __autofree = sim_path(CPUM_CF_MODEL, "machine");
	char *line __autofree = pmu->simulated ? file_line("%s", path) : NULL;
	char *name __autofree = NULL;
	struct blob sysinfo __autoblob = {};
	unsigned int type;

	if (line)
		type = strtoul(line, NULL, 16);
	else if (file_read(&sysinfo, "%s/sysinfo", procfs()) || machine_type_parse(sysinfo.data, &type))
		return NULL;
	name = xasprintf("%04x", type);
	return z_model(name);
}

static bool cpum_cf_is_refusal(int err)
{
	return err == -ENOENT || err == -EOPNOTSUPP;
}

const struct family cpum_cf_family = {
	.name		= CPUM_CF_MODEL,
	.module		= "fwpmu_cpum_cf",
	.initcalls	= "cpum_cf_init,cpumf_pmu_init",
	.refusal	= "a counter set is not authorized for this LPAR, or not installed",
	.model		= cpum_cf_model,
	.pauses		= true,
	.owns		= z_owns,
	.alias		= z_alias,
	.lacks		= cpum_cf_lacks,
	.limits		= cpum_cf_limits,
	.detect		= cpum_cf_detect,
	.capture	= cpum_cf_capture,
	.read_profile	= cpum_cf_read_profile,
	.controls	= cpum_cf_controls,
	.set_rates	= cpum_cf_set_rates,
	.disguise	= cpum_cf_disguise,
	.describe	= cpum_cf_describe,
	.witnesses	= cpum_cf_witnesses,
	.is_refusal	= cpum_cf_is_refusal,
};
