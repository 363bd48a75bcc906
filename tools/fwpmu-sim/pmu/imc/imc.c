// SPDX-License-Identifier: GPL-2.0
/* The simulated nest units. */
#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/pmu/imc/tree_text.h"
#include "fwpmu-sim/pmu/simulation.h"
#include "lib/pmu/imc.h"
#include "lib/pmu/list.h"
#include "lib/profile/imc/imc.h"
#include "lib/profile/processor.h"
#include "lib/system/simfs.h"

static char *check_engine(const struct strings *args, bool reshaped)
{
	struct blob text __autoblob = sim_read(imc_family.name, "chips");
	struct strings chips __autostrings = strings_split(text.data, "\n ");
	const char *word = args->item[1];

	if (!reshaped && !strings_has(&chips, args->item[0]))
		return xasprintf("there is no chip %s; the chips are %s", args->item[0],
				 trim(text.data));
	if (!strcmp(word, "restart") != (args->count == 2))
		return xasprintf("%s takes %s", word, args->count == 2 ? "a value" : "no value");
	if (!strcmp(word, "stalled") && strtoull(args->item[2], NULL, 10) > 1)
		return xstrdup("stalled takes 0 or 1");
	return NULL;
}

static const struct control imc_controls[] = {
	{ "engine", "control", "N restart|stalled|status|command|speed|mode [N]", check_engine },
	{ "chips", "chips", "N [N]...", chips_problem, RELOADS },
	{ "chipless", "chipless", "0..1", NULL, RELOADS },
	{}
};

/* A chip's counters are reached through the CPU that reads them. */
static char *imc_set_rates(const struct pmu *pmu, const char *workload)
{
	struct rules *rules = rules_new(imc_family.name, workload);
	struct numbers cpus __autonumbers = pmu_cpus(pmu);
	bool power10 = false;

	for_each_pmu(unit) {
		if (unit->family != &imc_family || !unit->simulated || unit->ours != pmu->ours)
			continue;
		rules_add_pmu(rules, unit);
		power10 |= file_exists("%s/events/PM_PAU_CYC", unit->dir);
	}
	rules_begin(rules);
	rules_send_by_cpu(rules, power10 ? "chip power10" : "chip", &cpus);
	rules_end(rules);
	return NULL;
}

static void imc_fit_built_in(struct part *part)
{
	char *chips __autofree = NULL;
	const struct setting *wanted = part_find(part, "dtb");
	struct blob booted = tree_capture();
	const char *unit = wanted ? tree_unit_missing(&wanted->data, &booted) : NULL;

	if (unit)
		die("the built-in nest driver keeps the catalog that it booted with, which has no %s; give the lab this machine with --imc-dtb",
		    unit);
	chips = tree_chips(&booted);
	part_set(part, "dtb", booted);
	part_printf(part, "chips", "%s", chips ?: "");
}

static void imc_disguise(const struct pmu *pmu)
{
	processor_disguise(POWER9);
}

const struct simulation imc_simulation = {
	.family		= &imc_family,
	.catalog_option	= "imc-dtb",
	.use_catalog	= imc_use_tree,
	.make_catalog	= tree_from_text,
	.in_tree_needs	= "--machine powernv",
	.fit_built_in	= imc_fit_built_in,
	.controls	= imc_controls,
	.set_rates	= imc_set_rates,
	.disguise	= imc_disguise,
};
