// SPDX-License-Identifier: GPL-2.0
/*
 * Plays skiboot: hangs a catalog into a machine's tree, and says there where
 * each chip's firmware memory (HOMER) is.  What a tree says already stands,
 * and so do its faults, which are for the driver to find.
 */
#include "boot.h"

#define HOMER_BASE	0x203ffd800000ULL
#define HOMER_SIZE	0x400000
#define HOMER_NODE	"ibm,homer-image"
#define GROUP_WORDS	(0x110 / 8)
/* Units share their lists of events, so a small tree can have millions. */
#define MAX_EVENTS	65536

static bool is_a(const struct sim_node *node, const char *compatible)
{
	const struct sim_prop *prop = sim_prop_find(node, "compatible");
	size_t at, size = strlen(compatible) + 1;

	for (at = 0; prop && at + size <= prop->len; at++)
		if (!memcmp((const char *)prop->value + at, compatible, size))
			return true;
	return false;
}

/* Leaves @value alone unless the property is one cell. */
static bool get_cell(const struct sim_node *node, const char *name, u32 *value)
{
	const struct sim_prop *prop = sim_prop_find(node, name);

	if (!prop || prop->len != 4)
		return false;
	*value = get_unaligned_be32(prop->value);
	return true;
}

static bool is_nest_unit(const struct sim_node *node)
{
	u32 type;

	return is_a(node, "ibm,imc-counters") && get_cell(node, "type", &type) && type == 0x10;
}

static struct sim_node *find_catalog(struct sim_tree *tree)
{
	struct sim_node *node = tree->root;

	if (is_a(node, "ibm,opal-in-memory-counters")) {
		node->name = "imc-counters";
		tree->root = sim_node_add(tree, NULL, "");
		if (tree->root)
			sim_node_adopt(tree->root, node);
		return node;
	}

	sim_for_each_child(node, tree->root)
		if (is_a(node, "ibm,opal-in-memory-counters"))
			break;
	return node;
}

static struct sim_node *find_reserved(struct sim_tree *tree)
{
	struct sim_node *node;

	sim_for_each_child(node, tree->root)
		if (!strcmp(node->name, "reserved-memory"))
			return node;
	return sim_node_add(tree, tree->root, "reserved-memory");
}

static bool fits_homer(u32 offset, u32 size)
{
	return size && !((offset | size) % 8) && (u64)offset + size <= HOMER_SIZE;
}

/* A chip has one window: that of the first sound unit, at its largest. */
static void plan_window(const struct sim_node *catalog, struct sim_imc_plan *plan)
{
	const struct sim_node *unit;
	u32 offset, size;

	sim_for_each_child(unit, catalog) {
		u32 control = 0x3fc00;

		get_cell(unit, "cb_offset", &control);
		if (!is_nest_unit(unit) || !get_cell(unit, "offset", &offset) ||
		    !get_cell(unit, "size", &size) || !fits_homer(offset, size) ||
		    control % 8 || (u64)control + SIM_IMC_CONTROL_BYTES > size)
			continue;

		if (!plan->has_control) {
			plan->has_control = true;
			plan->control = control;
			plan->offset = offset;
		}
		if (offset == plan->offset)
			plan->size = max(plan->size, size);
	}

	if (!plan->size && get_cell(catalog, "ima-nest-offset", &offset) &&
	    get_cell(catalog, "ima-nest-size", &size) && fits_homer(offset, size)) {
		plan->offset = offset;
		plan->size = size;
	}
}

static u64 first_reg(const struct sim_node *node)
{
	const struct sim_prop *reg = sim_prop_find(node, "reg");

	return reg && reg->len >= 4 ? get_unaligned_be32(reg->value) : 0;
}

/*
 * Counters are posted in groups, whose first and last words count the updates.
 * A few events of POWER9's catalog lie on such words, and stay counters.
 */
static void plan_update_counts(const struct sim_tree *tree, const struct sim_node *catalog,
			       struct sim_imc_plan *plan)
{
	const struct sim_node *unit, *group, *event;
	u32 phandle, left = MAX_EVENTS;
	u64 word;

	for (word = 0; word < SIM_IMC_MOVING_WORDS; word++)
		plan->update_counts[word] = (word + 1) % GROUP_WORDS < 2;

	sim_for_each_child(unit, catalog) {
		if (!is_nest_unit(unit) || !get_cell(unit, "events", &phandle))
			continue;
		group = tree->ops.by_phandle(&tree->ops, phandle);
		sim_for_each_child(event, group) {
			if (!left--)
				return;
			word = (first_reg(unit) + first_reg(event)) / 8;
			if (word < SIM_IMC_MOVING_WORDS)
				plan->update_counts[word] = false;
		}
	}
}

/* The first possible address that a chip is given stands. */
static void place_chip(struct sim_imc_plan *plan, u32 id, u64 homer)
{
	struct sim_imc_chips *chips = &plan->chips;
	unsigned int i = 0;

	while (i < chips->count && chips->ids[i] != id)
		i++;
	if (i == SIM_IMC_MAX_CHIPS || id > INT_MAX)
		return;
	if (i == chips->count)
		chips->ids[chips->count++] = id;
	if (!plan->homers[i] && homer % 8 == 0 && homer <= U64_MAX - HOMER_SIZE)
		plan->homers[i] = homer;
}

static void learn_from_units(const struct sim_node *catalog, struct sim_imc_plan *plan)
{
	const struct sim_node *unit;
	size_t i;

	sim_for_each_child(unit, catalog) {
		const struct sim_prop *homers = sim_prop_find(unit, "base-addr");
		const struct sim_prop *ids = sim_prop_find(unit, "chip-id");

		if (!ids || !homers || homers->len != 2 * ids->len)
			continue;
		for (i = 0; i < ids->len / 4; i++)
			place_chip(plan, get_unaligned_be32((const u8 *)ids->value + 4 * i),
				   get_unaligned_be64((const u8 *)homers->value + 8 * i));
	}
}

/* Returns whether the tree has any such node. */
static bool learn_from_reserved(const struct sim_node *reserved, struct sim_imc_plan *plan)
{
	const struct sim_node *node;
	bool any = false;
	u32 id;

	sim_for_each_child(node, reserved) {
		const struct sim_prop *reg = sim_prop_find(node, "reg");

		if (strncmp(node->name, HOMER_NODE, strlen(HOMER_NODE)) ||
		    !sim_prop_find(node, "ibm,chip-id"))
			continue;
		any = true;
		if (reg && reg->len == 16 && get_cell(node, "ibm,chip-id", &id))
			place_chip(plan, id, get_unaligned_be64(reg->value));
	}
	return any;
}

static bool homer_is_taken(const struct sim_imc_plan *plan, u64 homer)
{
	unsigned int i;

	for (i = 0; i < plan->chips.count; i++)
		if (plan->homers[i] - homer + HOMER_SIZE - 1 < 2 * HOMER_SIZE - 1)
			return true;
	return false;
}

static void finish_chips(struct sim_imc_plan *plan)
{
	u64 homer = HOMER_BASE;
	unsigned int i;

	if (!plan->chips.count) {
		place_chip(plan, 0, 0);
		place_chip(plan, 8, 0);
	}
	if (!plan->populated)
		plan->populated = plan->chips.count;

	for (i = 0; i < plan->chips.count; i++) {
		if (plan->homers[i])
			continue;
		while (homer_is_taken(plan, homer))
			homer += HOMER_SIZE;
		plan->homers[i] = homer;
	}
}

static void tell_units(struct sim_tree *tree, struct sim_node *catalog,
		       const struct sim_imc_plan *plan)
{
	size_t i, count = plan->chips.count;
	__be64 *homers = sim_tree_alloc(tree, count * sizeof(*homers));
	__be32 *ids = sim_tree_alloc(tree, count * sizeof(*ids));
	struct sim_node *unit;

	if (!homers || !ids)
		return;

	for (i = 0; i < count; i++) {
		homers[i] = cpu_to_be64(plan->homers[i]);
		ids[i] = cpu_to_be32(plan->chips.ids[i]);
	}

	sim_for_each_child(unit, catalog) {
		if (!is_nest_unit(unit) || sim_prop_find(unit, "base-addr") ||
		    sim_prop_find(unit, "chip-id"))
			continue;
		sim_prop_add(tree, unit, "base-addr", homers, count * sizeof(*homers));
		sim_prop_add(tree, unit, "chip-id", ids, count * sizeof(*ids));
	}
}

static void reserve_homer(struct sim_tree *tree, struct sim_node *reserved, u32 id, u64 homer)
{
	struct {
		__be64 reg[2];
		__be32 id;
		char name[sizeof(HOMER_NODE "@") + 16];
	} *values = sim_tree_alloc(tree, sizeof(*values));
	struct sim_node *node;

	if (!values)
		return;

	values->reg[0] = cpu_to_be64(homer);
	values->reg[1] = cpu_to_be64(HOMER_SIZE);
	values->id = cpu_to_be32(id);
	snprintf(values->name, sizeof(values->name), HOMER_NODE "@%llx", homer);

	node = sim_node_add(tree, reserved, values->name);
	sim_prop_add(tree, node, "reg", values->reg, sizeof(values->reg));
	sim_prop_add(tree, node, "ibm,chip-id", &values->id, sizeof(values->id));
}

/**
 * sim_imc_boot() - complete a tree, and plan the machine that it describes
 * @tree: a catalog alone, or a machine's tree with one below its root
 * @wanted: the chips with CPUs; if none, those of the tree, or else 0 and 8
 * @plan: receives the plan
 *
 * Return: NULL, or what is wrong with the tree.
 */
const char *sim_imc_boot(struct sim_tree *tree, const struct sim_imc_chips *wanted,
			 struct sim_imc_plan *plan)
{
	struct sim_node *catalog = find_catalog(tree), *reserved;
	bool has_homers;
	unsigned int i;

	if (!catalog)
		return "it has no node compatible with ibm,opal-in-memory-counters";

	memset(plan, 0, sizeof(*plan));
	plan->chips = *wanted;
	plan->populated = wanted->count;
	plan_window(catalog, plan);
	if (plan->has_control)
		plan_update_counts(tree, catalog, plan);

	reserved = find_reserved(tree);
	learn_from_units(catalog, plan);
	has_homers = learn_from_reserved(reserved, plan);
	finish_chips(plan);

	tell_units(tree, catalog, plan);
	for (i = 0; !has_homers && i < plan->chips.count; i++)
		reserve_homer(tree, reserved, plan->chips.ids[i], plan->homers[i]);
	return tree->full ? "it is too large" : NULL;
}
