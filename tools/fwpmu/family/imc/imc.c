// SPDX-License-Identifier: GPL-2.0
/* imc: the counters that a PowerNV chip's nest units post to memory. */
#include <limits.h>

#include "family/control.h"
#include "family/imc/imc.h"
#include "family/imc/tree.h"
#include "family/imc/tree_text.h"
#include "family/part.h"
#include "family/power.h"
#include "family/processor.h"
#include "family/rules.h"
#include "system/save.h"
#include "system/simfs.h"
#include "system/words.h"

/* The simulator's limits */
#define CHIPS_MAX	64
#define TREE_MAX	(4 << 20)

static struct advice imc_lacks(void)
{
	if (tree_present())
		return (struct advice){};
	if (file_exists("%s/device-tree/ibm,opal", procfs()))
		return no_facility("firmware put no IMC catalog in the device tree",
				   "run 'grep IMC /sys/firmware/opal/msglog' to see why; IMC needs POWER9 or later");
	if (is_pseries() && !is_qemu())
		return no_facility("only bare-metal (PowerNV) machines have IMC",
				   "use the chip events of hv_24x7, which 'fwpmu catalog' lists");
	return no_facility("this is not a bare-metal Power (PowerNV) machine", SIMULATE);
}

static u64 chip_of(const struct pmu *pmu, u64 cpu)
{
	struct strings chips __autostrings = file_list("%s/chips", pmu->dir);
	u64 chip = cpu;

	for (size_t i = 0; i < chips.count; i++) {
		char *list __autofree = file_line("%s/chips/%s", pmu->dir, chips.item[i]);
		struct numbers cpus __autonumbers = {};

		if (list && numbers_parse(&cpus, list) && numbers_has(&cpus, cpu) &&
		    parse_u64(chips.item[i], &chip))
			return chip;
	}

	/* Only our driver lists chips.  On PowerNV, a package is a chip. */
	file_number(&chip, "%s/devices/system/cpu/cpu%llu/topology/physical_package_id",
		    sysfs(), cpu);
	return chip;
}

static u64 core_of(const struct pmu *pmu, u64 cpu)
{
	file_number(&cpu, "%s/devices/system/cpu/cpu%llu/topology/core_id", sysfs(), cpu);
	return cpu;
}

static void list_chips(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_of_cpus(spots, pmu, chip_of);
}

static void list_cores(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	spots_of_cpus(spots, pmu, core_of);
}

static const struct scope chip_scope = { .name = "chip", .list = list_chips, .never_quiet = true };
static const struct scope core_scope = { .name = "core", .list = list_cores };

static void imc_capture(const char *dir, const struct pmu *pmu)
{
	char *chips __autofree = NULL;
	struct blob tree;

	if (pmu && pmu->simulated) {
		save_blob(dir, "fdt", sim_read(imc_family.name, "dtb"));
		save_blob(dir, "chips", sim_read(imc_family.name, "chips"));
		return;
	}

	tree = tree_capture();
	chips = tree_chips(&tree);
	save_blob(dir, "fdt", tree);
	if (chips)
		save_text(dir, "chips", "%s\n", chips);
}

static char *chips_problem(const struct strings *ids, bool reshaped)
{
	u64 id[CHIPS_MAX];

	if (ids->count > CHIPS_MAX)
		return xasprintf("the number of chips must be from 1 to %d, not %zu", CHIPS_MAX,
				 ids->count);
	for (size_t i = 0; i < ids->count; i++) {
		if (!parse_u64(ids->item[i], &id[i]) || id[i] > INT_MAX)
			return xasprintf("'%s' is not a whole number from 0 to %d", ids->item[i], INT_MAX);
		for (size_t earlier = 0; earlier < i; earlier++)
			if (id[earlier] == id[i])
				return xasprintf("chip %llu is there twice", id[i]);
	}
	return NULL;
}

static void use_chips(struct part *part, const char *path, struct strings words)
{
	struct strings ids __autostrings = {};
	char *problem __autofree = NULL;
	char *list __autofree = NULL;

	for (size_t i = 0; i < words.count; i++) {
		strings_addf(&ids, "%llu", word_number(path, words.item[i], 0, INT_MAX));
		append(&list, " ", "%s", ids.item[i]);
	}
	strings_free(&words);
	problem = chips_problem(&ids, false);
	if (problem)
		die("%s: %s", path, problem);
	part_printf(part, "chips", "%s", list);
}

void imc_use_tree(struct part *part, const char *path)
{
	char *chips __autofree = NULL;
	struct blob tree = tree_load(path);

	chips = tree_chips(&tree);
	if (tree.size > TREE_MAX)
		die("%s has %zu bytes, and the simulator takes up to %d", path, tree.size, TREE_MAX);
	part_set(part, "dtb", tree);
	if (chips && !part_find(part, "chips"))
		use_chips(part, path, strings_split(chips, " "));
}

static void imc_read_profile(struct part *part, const char *dir)
{
	char *tree __autofree = xasprintf("%s/fdt", dir);
	char *events __autofree = xasprintf("%s/events", dir);
	char *chips __autofree = xasprintf("%s/chips", dir);

	if (file_exists("%s", chips))
		use_chips(part, chips, read_words(chips));
	if (!file_exists("%s", tree) && file_exists("%s", events))
		part_set(part, "dtb", tree_from_text(events));
	else
		imc_use_tree(part, tree);
}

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
static char *imc_set_rates(const struct pmu *all, const struct pmu *pmu, const char *workload)
{
	struct rules *rules = rules_new(imc_family.name, workload);
	struct numbers cpus __autonumbers = pmu_cpus(pmu);

	for (; all->name; all++)
		if (all->family == &imc_family && all->simulated)
			rules_add_pmu(rules, all);
	rules_begin(rules);
	rules_send_by_cpu(rules, "chip", &cpus);
	rules_end(rules);
	return NULL;
}

static void imc_disguise(const struct pmu *pmu)
{
	processor_disguise(POWER9);
}

static bool imc_owns(char **name)
{
	return !strncasecmp(*name, "PM_MCS", 6);
}

static const char *imc_locate(struct event_text *event, char **id)
{
	return strcasestr(event->pmu, imc_family.companion) ? core_scope.name : chip_scope.name;
}

const struct family imc_family = {
	.name		= "imc",
	.module		= "fwpmu_imc",
	.unit_prefix	= "nest_",
	.companion	= "core_imc",
	.shares		= true,
	.initcalls	= "opal_imc_driver_init",
	.posted		= true,
	.scopes		= (const struct scope *const []){ &chip_scope, NULL },
	.companion_scopes = (const struct scope *const []){ &core_scope, NULL },
	.owns		= imc_owns,
	.locate		= imc_locate,
	.lacks		= imc_lacks,
	.detect		= tree_present,
	.capture	= imc_capture,
	.read_profile	= imc_read_profile,
	.controls	= imc_controls,
	.set_rates	= imc_set_rates,
	.disguise	= imc_disguise,
};
