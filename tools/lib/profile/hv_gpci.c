// SPDX-License-Identifier: GPL-2.0
/* hv_gpci's part of a profile. */
#include "lib/base/script.h"
#include "lib/base/words.h"
#include "lib/profile/hv_24x7/hv_24x7.h"
#include "lib/profile/hv_gpci.h"
#include "lib/profile/save.h"
#include "lib/system/simfs.h"

#define UNITS_MAX	(PVM_MAX_VCPUS * INFO_UNITS)

static const char *const mode_names[] = INFO_MODE_NAMES;

char *entitlements_parse(struct entitlements *set, const struct strings *words)
{
	struct strings modes = { (char **)mode_names, ARRAY_SIZE(mode_names) };
	struct numbers lpars __autonumbers = {};
	int mode = words->count == 2 || words->count == 3 ?
		   strings_find(&modes, words->item[1], strcasecmp) : -1;
	u64 units = 0;
	char *problem;

	if (mode < 0)
		return xstrdup("a list of partitions comes first, then uncapped, capped or dedicated, then any entitlement");
	if (words->count == 3 && (!parse_u64(words->item[2], &units) || units > UNITS_MAX))
		return xasprintf("'%.40s' is not an entitlement in hundredths of a core, such as 150, up to %d",
				 words->item[2], UNITS_MAX);
	if (units && mode == INFO_DEDICATED)
		return xstrdup("a dedicated partition has a core for each virtual CPU, and takes no entitlement");

	problem = lpars_parse(&lpars, words->item[0], PVM_MAX_LPARS);
	for_each(lpar, lpars.item, problem ? 0 : lpars.count)
		set->of[*lpar] = (struct info_entitlement){ mode, units };
	return problem;
}

static void entitlements_read(struct entitlements *set, const char *path)
{
	struct script script;
	char *line;

	*set = (struct entitlements){};
	if (!file_exists("%s", path))
		return;
	script_open(&script, path);
	while ((line = script_next(&script))) {
		struct strings words __autostrings = script_words(line);

		script_check(&script, entitlements_parse(set, &words));
	}
	fclose(script.file);
}

void entitlements_simulated(struct entitlements *set)
{
	char *path __autofree = sim_path(HV_GPCI_MODEL, "entitlement");

	entitlements_read(set, path);
}

/* No call tells the mode of a real partition. */
static void hv_gpci_capture(const char *dir, const struct pmu *pmu)
{
	char *interface __autofree = xasprintf("%s/interface", pmu->dir);

	save_copy(dir, interface, "version");
	if (pmu->simulated)
		save_blob(dir, "entitlement", sim_read(HV_GPCI_MODEL, "entitlement"));
}

static void hv_gpci_read_profile(struct part *part, const char *dir)
{
	char *path __autofree = xasprintf("%s/entitlement", dir);
	char *lines __autofree = NULL;
	struct entitlements set;

	if (file_exists("%s/version", dir))
		part_printf(part, "version", "%llu", read_number(dir, "version", 3, U8_MAX));
	entitlements_read(&set, path);
	for (unsigned int lpar = 1, first = 1; lpar <= PVM_MAX_LPARS; lpar++) {
		const struct info_entitlement *one = &set.of[lpar];

		if (lpar < PVM_MAX_LPARS && !memcmp(one, one + 1, sizeof(*one)))
			continue;
		if (one->mode || one->units)
			append(&lines, "\n", "%u-%u %s %u", first, lpar, mode_names[one->mode], one->units);
		first = lpar + 1;
	}
	if (lines)
		part_printf(part, "entitlement", "%s", lines);
}

const struct profile_format hv_gpci_format = {
	&hv_gpci_family, .capture = hv_gpci_capture, .read = hv_gpci_read_profile
};
