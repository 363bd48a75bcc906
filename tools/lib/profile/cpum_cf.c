// SPDX-License-Identifier: GPL-2.0
/* cpum_cf's part of a profile. */
#include "lib/base/words.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"
#include "lib/profile/part.h"
#include "lib/profile/save.h"

static void cpum_cf_capture(const char *dir, const struct pmu *pmu)
{
	struct facility facility;

	if (!pmu || !pmu->simulated) {
		save_copy(dir, procfs(), "service_levels");
		save_copy(dir, procfs(), "sysinfo");
		return;
	}

	facility = facility_simulated();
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
	struct facility facility;
	unsigned int type;

	check_line(facility_parse(read_lines(levels_path), &facility), levels_path,
		   "CPU-MF: Counter facility: version=3.6 authorization=002f");
	check_line(machine_type_parse(read_lines(sysinfo_path), &type), sysinfo_path, "Type: 8561");
	part_printf(part, "version", "%u.%u", facility.cfvn, facility.csvn);
	part_printf(part, "authorization", "0x%x", facility.authorization);
	part_printf(part, "machine", "0x%x", type);
}

const struct profile_format cpum_cf_format = {
	&cpum_cf_family, facility_present, cpum_cf_capture, cpum_cf_read_profile
};
