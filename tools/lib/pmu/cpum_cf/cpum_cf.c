// SPDX-License-Identifier: GPL-2.0
/* cpum_cf: IBM Z's CPU-measurement counter facility. */
#include "lib/pmu/cpum_cf/cpum_cf.h"

/* Not lshwc's short names: in a log of perf, "p1" is one that somebody made up. */
static bool z_owns(const char *name)
{
	for (size_t i = 0; z_models[i]; i++) {
		int number = z_counter_number(z_models[i], name);

		if (number >= 0 && !strcasecmp(name, z_counter_name(z_models[i], number) ?: ""))
			return true;
	}
	return false;
}

static char *z_alias(const char *model, const char *column)
{
	u64 number;

	if (!strncasecmp(column, "event=", 6) && parse_u64(column + 6, &number) && number < Z_COUNTERS)
		return xstrdup(z_counter_name(model, number) ?: column);
	return xasprintf("event=%d", z_counter_number(model, column));
}

static const char *z_behind(const struct pmu *pmu)
{
	unsigned int type;

	char *name __autofree = machine_type_find(pmu, &type) ? xasprintf("%04x", type) : NULL;

	return name ? z_model(name) : NULL;
}

static bool z_has(const char *model, const char *event)
{
	return starts_with(event, "event=") || z_counter_number(model, event) >= 0;
}

static const char *cpum_cf_refusal(int err)
{
	if (err != -ENOENT && err != -EOPNOTSUPP)
		return NULL;
	return "a counter set is not authorized for this LPAR, or not installed";
}

/* Reading its cycles or instructions takes some of both. */
static bool cpum_cf_restless(const struct event *event)
{
	return event->config[0] <= 1;
}

const struct family cpum_cf_family = {
	.name		= CPUM_CF_MODEL,
	.module		= "fwpmu_cpum_cf",
	.scopes		= cpu_scopes,
	.in_tree	= "in_tree_cpum_cf",
	.device		= "/dev/hwctr",
	.restless	= cpum_cf_restless,
	.refusal	= cpum_cf_refusal,
	.naming		= { .owns = z_owns, .alias = z_alias },
	.models		= &(const struct models){
		"z13 to z17, a Z machine type such as 3931", z_model, z_behind, z_has
	},
};
