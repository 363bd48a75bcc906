// SPDX-License-Identifier: GPL-2.0
/* The models of IBM Z that there are metrics for, and their counters' names. */
#include <cpum_cf/extended_names.h>

#include "lib/pmu/cpum_cf/cpum_cf.h"

const char *const z_models[] = { "z13", "z14", "z15", "z16", "z17", NULL };
static const u16 first_types[] = { 0x2964, 0x3906, 0x8561, 0x3931, 0x9175 };

static const char *const common_names[] = {
	"CPU_CYCLES", "INSTRUCTIONS", "L1I_DIR_WRITES", "L1I_PENALTY_CYCLES",
	"L1D_DIR_WRITES", "L1D_PENALTY_CYCLES",
	[32] = "PROBLEM_STATE_CPU_CYCLES", "PROBLEM_STATE_INSTRUCTIONS",
};

const char *z_model(const char *name)
{
	u64 type = 0;

	parse_hex(name, &type);
	for (size_t i = 0; z_models[i]; i++)
		if (!strcasecmp(name, z_models[i]) || type - first_types[i] < 2)
			return z_models[i];
	return NULL;
}

const char *z_counter_name(const char *model, unsigned int number)
{
	const struct cf_model_names *table = cf_extended_names;
	size_t index = 0;

	if (number < ARRAY_SIZE(common_names))
		return common_names[number];
	if (!model)
		return NULL;

	while (strcmp(z_models[index], model))
		index++;
	while (table->types[0] != first_types[index])
		table++;
	for (unsigned int i = 0; i < table->count; i++)
		if (table->names[i].number == number)
			return table->names[i].name;
	return NULL;
}

int z_counter_number(const char *model, const char *name)
{
	for (int number = 0; number < Z_COUNTERS; number++) {
		const char *known = z_counter_name(model, number);

		if (known && !strcasecmp(known, name))
			return number;
	}
	return -1;
}
