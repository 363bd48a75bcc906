// SPDX-License-Identifier: GPL-2.0
/* IMC's part of a profile. */
#include "lib/base/words.h"
#include "lib/pmu/imc.h"
#include "lib/profile/imc/imc.h"
#include "lib/profile/save.h"
#include "lib/system/simfs.h"

/* The simulator's limits */
#define CHIPS_MAX	64
#define TREE_MAX	(4 << 20)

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

char *chips_problem(const struct strings *ids, bool reshaped)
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

	for (size_t i = 0; i < words.count; i++)
		strings_addf(&ids, "%llu", word_number(path, words.item[i], 0, INT_MAX));
	list = strings_join(&ids, " ");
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
	if (part->make_catalog && !file_exists("%s", tree) && file_exists("%s", events))
		part_set(part, "dtb", part->make_catalog(events));
	else
		imc_use_tree(part, tree);
}

const struct profile_format imc_format = { &imc_family, tree_present, imc_capture, imc_read_profile };
