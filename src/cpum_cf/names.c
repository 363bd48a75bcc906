// SPDX-License-Identifier: GPL-2.0
/* The files format/event and events/NAME of cpum_cf. */
#include "cpum_cf.h"
#include "generic_names.h"

static int cf_name_add(struct fwpmu_pmu *pmu, const char *name, unsigned int number)
{
	return fwpmu_pmu_add_file(pmu, "events", name, "event=0x%04x", number);
}

static int cf_names_add_set(struct fwpmu_pmu *pmu, enum cf_set set)
{
	unsigned int number = cf_sets[set].first, end = number + cf_facility.machine.size[set];
	int err = 0;

	for (; !err && number < end && cf_generic_name(number); number++)
		err = cf_name_add(pmu, cf_generic_name(number), number);
	return err;
}

/* What an extended counter counts depends on the model, not on the version. */
static int cf_names_add_extended(struct fwpmu_pmu *pmu, u16 type)
{
	const struct cf_model_names *model = cf_extended_names;
	unsigned int i;
	int err = 0;

	while (model->count && model->types[0] != type && model->types[1] != type)
		model++;
	for (i = 0; !err && i < model->count; i++)
		err = cf_name_add(pmu, model->names[i].name, model->names[i].number);
	return err;
}

int cf_names_add(struct fwpmu_pmu *pmu)
{
	int err = fwpmu_pmu_add_file(pmu, "format", "event", "config:0-63") ?:
		  cf_names_add_set(pmu, CF_BASIC) ?:
		  cf_names_add_set(pmu, CF_PROBLEM_STATE) ?:
		  cf_names_add_set(pmu, CF_CRYPTO) ?:
		  cf_names_add_extended(pmu, cf_facility.machine.type);

	return fwpmu_pmu_files_error(pmu, err);
}
