// SPDX-License-Identifier: GPL-2.0
/* The files format/event and events/NAME of cpum_cf. */
#include "cpum_cf.h"

/* The problem-state set repeats the basic one, with a prefix. */
static const char *const cf_basic_names[] = {
	"CPU_CYCLES", "INSTRUCTIONS",
	"L1I_DIR_WRITES", "L1I_PENALTY_CYCLES",
	"L1D_DIR_WRITES", "L1D_PENALTY_CYCLES",
};

static const char *const cf_crypto_names[] = {
	"PRNG_FUNCTIONS", "PRNG_CYCLES", "PRNG_BLOCKED_FUNCTIONS", "PRNG_BLOCKED_CYCLES",
	"SHA_FUNCTIONS", "SHA_CYCLES", "SHA_BLOCKED_FUNCTIONS", "SHA_BLOCKED_CYCLES",
	"DEA_FUNCTIONS", "DEA_CYCLES", "DEA_BLOCKED_FUNCTIONS", "DEA_BLOCKED_CYCLES",
	"AES_FUNCTIONS", "AES_CYCLES", "AES_BLOCKED_FUNCTIONS", "AES_BLOCKED_CYCLES",
	"ECC_FUNCTION_COUNT", "ECC_CYCLES_COUNT",
	"ECC_BLOCKED_FUNCTION_COUNT", "ECC_BLOCKED_CYCLES_COUNT",
};

static int cf_name_add(struct fwpmu_pmu *pmu, const char *name, unsigned int number)
{
	return fwpmu_pmu_add_file(pmu, "events", name, "event=0x%04x", number);
}

static int cf_names_add_set(struct fwpmu_pmu *pmu, enum cf_set set, const char *prefix,
			    const char *const *names, unsigned int count)
{
	char name[48];
	unsigned int i;
	int err = 0;

	for (i = 0; !err && i < count && i < cf_facility.machine.size[set]; i++) {
		snprintf(name, sizeof(name), "%s%s", prefix, names[i]);
		err = cf_name_add(pmu, name, cf_sets[set].first + i);
	}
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
		  cf_names_add_set(pmu, CF_BASIC, "", cf_basic_names,
				   ARRAY_SIZE(cf_basic_names)) ?:
		  cf_names_add_set(pmu, CF_PROBLEM_STATE, "PROBLEM_STATE_", cf_basic_names,
				   ARRAY_SIZE(cf_basic_names)) ?:
		  cf_names_add_set(pmu, CF_CRYPTO, "", cf_crypto_names,
				   ARRAY_SIZE(cf_crypto_names)) ?:
		  cf_names_add_extended(pmu, cf_facility.machine.type);

	return fwpmu_pmu_files_error(pmu, err);
}
