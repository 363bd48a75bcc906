// SPDX-License-Identifier: GPL-2.0
/* The models of IBM Z that there are metrics for, and their counters' names. */
#include <ctype.h>
#include <cpum_cf/extended_names.h>
#include <cpum_cf/generic_names.h>

#include "lib/pmu/cpum_cf/cpum_cf.h"

const char *const z_models[] = { "z13", "z14", "z15", "z16", "z17", NULL };
static const u16 first_types[] = { 0x2964, 0x3906, 0x8561, 0x3931, 0x9175 };

const char *z_model(const char *name)
{
	u64 type = 0;

	parse_hex(name, &type);
	for (size_t i = 0; z_models[i]; i++)
		if (!strcasecmp(name, z_models[i]) || type - first_types[i] < 2)
			return z_models[i];
	return NULL;
}

/* The extended counter that has this @name or else this @number, or NULL */
static const struct cf_name *extended_on(size_t model, const char *name, unsigned int number)
{
	const struct cf_model_names *table = cf_extended_names;

	while (table->types[0] != first_types[model])
		table++;
	for_each(counter, table->names, table->count)
		if (name ? !strcasecmp(counter->name, name) : counter->number == number)
			return counter;
	return NULL;
}

/* With no @model, all must agree. */
static const struct cf_name *extended(const char *model, const char *name, unsigned int number)
{
	const struct cf_name *found = NULL, *next;

	for (size_t i = 0; z_models[i]; i++) {
		if (model && strcmp(z_models[i], model))
			continue;
		next = extended_on(i, name, number);
		if (!next || (found && (next->number != found->number || strcmp(next->name, found->name))))
			return NULL;
		found = next;
	}
	return found;
}

const char *z_counter_name(const char *model, unsigned int number)
{
	const struct cf_name *counter = extended(model, NULL, number);

	return counter ? counter->name : cf_generic_name(number);
}

/* What lshwc -s puts before a counter's number */
static char set_letter(unsigned int number)
{
	return number < 32 ? 'B' : number < 64 ? 'P' : number < 128 ? 'C' : number < 448 ? 'E' : 'M';
}

int z_counter_number(const char *model, const char *name)
{
	const struct cf_name *counter = extended(model, name, 0);
	u64 number;

	if (counter)
		return counter->number;
	for (number = 0; number < Z_COUNTERS; number++)
		if (cf_generic_name(number) && !strcasecmp(cf_generic_name(number), name))
			return number;
	return *name && parse_u64(name + 1, &number) && number < Z_COUNTERS &&
	       toupper((unsigned char)*name) == set_letter(number) ? (int)number : -1;
}
