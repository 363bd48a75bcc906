// SPDX-License-Identifier: GPL-2.0
/* A profile, as a machine to play. */
#include "fwpmu-sim/machine.h"
#include "fwpmu-sim/pmu/list.h"
#include "lib/system/simfs.h"

void machine_load(struct profile *machine, const char *dir)
{
	for_each_family(f)
		profile_part(machine, f)->make_catalog = simulation_of(f)->make_catalog;
	profile_load(machine, dir);
}

void part_play(const struct part *part, const char *model)
{
	for (size_t i = 0; i < part->count; i++) {
		const struct setting *setting = &part->settings[i];
		struct strings lines __autostrings = {};

		if (setting->text)
			lines = strings_split(setting->data.data, "\n");
		else
			sim_write(model, setting->file, setting->data.data, setting->data.size);
		for (size_t n = 0; n < lines.count; n++)
			sim_printf(model, setting->file, "%s", lines.item[n]);
	}
}
