// SPDX-License-Identifier: GPL-2.0
/* The files that change how the simulated PowerVM answers for its totals. */
#include <linux/bitmap.h>
#include <linux/string.h>

#include "totals.h"
#include "../sim.h"

#define NAME_MAX_LEN	47

struct info_firmware info_firmware;

static DEFINE_MUTEX(name_lock);		/* guards own_name */
static char own_name[NAME_MAX_LEN + 1] = "sim-lpar";

static const char *const mode_names[] = INFO_MODE_NAMES;

static const char *const quirk_names[INFO_QUIRKS] = {
	[INFO_END_PARAMETER]		= "end-parameter",
	[INFO_END_NOT_AVAILABLE]		= "end-not-available",
	[INFO_UNKNOWN_PARAMETER]		= "unknown-parameter",
	[INFO_WITHDRAWN_ANSWER]		= "withdrawn-answer",
	[INFO_HIGH_VERSION_REFUSED]	= "high-version-refused",
	[INFO_NEW_REQUEST]		= "new-request",
	[INFO_LAB]			= "lab",
	[INFO_STOPPED_LISTED]		= "stopped-listed",
	[INFO_RESTART_CLEARS]		= "restart-clears",
	[INFO_SERVICE_PARTITIONS]	= "service-partitions",
	[INFO_CUT_ELEMENT]		= "cut-element",
	[INFO_CUT_COUNTED]		= "cut-counted",
	[INFO_SMALL_SUCCEEDS]		= "small-succeeds",
	[INFO_LONGER_ELEMENTS]		= "longer-elements",
	[INFO_ELEMENTS_REVERSED]		= "elements-reversed",
	[INFO_NO_SNAPSHOT]		= "no-snapshot",
	[INFO_DEDICATED_UNENTITLED]	= "dedicated-unentitled",
	[INFO_UNITS_THOUSANDTHS]		= "units-thousandths",
	[INFO_DISPATCHES_NESTED]		= "dispatches-nested",
	[INFO_TLBIE_LATER]		= "tlbie-later",
	[INFO_WANDERING]			= "wandering",
	[INFO_OWN_REFUSED]		= "own-refused",
	[INFO_OWN_ID_REFUSED]		= "own-id-refused",
	[INFO_SYSTEM_REFUSED]		= "system-refused",
	[INFO_BAD_COUNT]			= "bad-count",
	[INFO_BAD_SIZE]			= "bad-size",
	[INFO_BAD_LABEL]			= "bad-label",
};

static const struct pvm_knob knobs[] = {
	{ "version",	&info_firmware.version,	3,  U8_MAX,	8 },
	{ "room",	&info_firmware.room,	32, PVM_PAGE,	PVM_PAGE },
};

static int set_quirks(char *line)
{
	return pvm_set_quirks(line, quirk_names, INFO_QUIRKS, &info_firmware.quirks);
}

static int show_quirks(struct seq_file *file)
{
	return pvm_show_quirks(file, quirk_names, INFO_QUIRKS, READ_ONCE(info_firmware.quirks));
}

/* "LIST MODE [UNITS]" */
static int set_entitlement(char *line)
{
	DECLARE_BITMAP(lpars, PVM_MAX_LPARS + 1);
	const struct pvm_machine *machine;
	unsigned long flags;
	unsigned int lpar;
	u64 units = 0;
	int mode;

	if (pvm_parse_lpars(sim_next_word(&line), lpars))
		return -EINVAL;
	mode = match_string(mode_names, ARRAY_SIZE(mode_names), sim_next_word(&line) ?: "");
	if (mode < 0 || sim_next_u64(&line, &units) == -EINVAL || sim_next_word(&line) ||
	    units > (mode == INFO_DEDICATED ? 0 : PVM_MAX_VCPUS * INFO_UNITS))
		return -EINVAL;

	machine = pvm_lock(&flags);
	for_each_set_bit(lpar, lpars, PVM_MAX_LPARS + 1) {
		info_firmware.lpars[lpar] = (struct info_entitlement) { mode, units };
		if (units || mode == INFO_DEDICATED)
			info_entitle(machine, lpar, units ?: pvm_indexes(machine, 3, lpar) * INFO_UNITS);
	}
	pvm_unlock(flags);
	return 0;
}

/* "FIRST-LAST MODE UNITS" for each run of partitions that are alike */
static int show_entitlement(struct seq_file *file)
{
	const struct info_entitlement *all = info_firmware.lpars;
	unsigned int first = 1, lpar;

	for (lpar = 1; lpar <= PVM_MAX_LPARS; lpar++) {
		if (lpar < PVM_MAX_LPARS && !memcmp(&all[lpar], &all[lpar + 1], sizeof(*all)))
			continue;
		seq_printf(file, "%u-%u %s %u\n", first, lpar, mode_names[READ_ONCE(all[lpar].mode)],
			   READ_ONCE(all[lpar].units));
		first = lpar + 1;
	}
	return 0;
}

static int set_name(char *line)
{
	if (!*line || strlen(line) > NAME_MAX_LEN)
		return -EINVAL;
	strscpy(own_name, line, sizeof(own_name));
	return 0;
}

static int show_name(struct seq_file *file)
{
	seq_printf(file, "%s\n", own_name);
	return 0;
}

static const struct sim_control controls[] = {
	{ "quirks",	 show_quirks,		set_quirks },
	{ "entitlement", show_entitlement,	set_entitlement },
	{ "name",	 show_name,		set_name,	&name_lock },
};

void info_controls_init(struct dentry *dir)
{
	pvm_create_knobs(dir, knobs, ARRAY_SIZE(knobs));
	sim_create_controls(dir, controls, ARRAY_SIZE(controls));
	debugfs_create_u32("writes", 0400, dir, &info_firmware.writes);
}
