// SPDX-License-Identifier: GPL-2.0
// sources: src/imc/catalog.c src/sim/imc/tree.c src/sim/imc/boot.c src/sim/imc/default_catalog.c
// libs: -lfdt
/* The flattened tree reader, the simulator's boot step and the IMC catalog parser. */
#include <libfdt.h>

#include "../../src/imc/catalog.h"
#include "../../src/sim/imc/boot.h"
#include "mutator.h"

int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

#define PICK(array)	((array)[rand() % ARRAY_SIZE(array)])

static void check_text(const char *text)
{
	for (; text && *text; text++)
		assert(*text >= ' ' && *text <= '~');
}

static void check_report(struct imc_catalog *catalog, const char *message)
{
	check_text(message);
}

static void check_event(const struct imc_layout *layout, const struct imc_event_desc *event)
{
	u64 code = event->code;

	assert(fwpmu_name_ok(event->name, strlen(event->name)));
	assert(strlen(event->name) + strlen(".scale") <= FWPMU_NAME_MAX);
	assert(code % 8 == 0 && code + 8 <= layout->size);
	assert(code + 8 <= layout->control || code >= (u64)layout->control + IMC_CONTROL_SIZE);
	check_text(event->scale);
	check_text(event->unit);
}

static void check_unit(struct imc_catalog *catalog, const struct imc_unit_desc *unit)
{
	const struct imc_layout *layout = &unit->layout;
	struct imc_event_desc event = {};
	struct imc_chip_desc chip = {};
	unsigned int chips = 0, events = 0;

	assert(fwpmu_name_ok(unit->stem, strlen(unit->stem)));
	assert(unit->ima || (u64)layout->control + IMC_CONTROL_SIZE <= layout->size);

	for (; imc_next_chip(catalog, unit, &chip); chips++)
		assert(chip.id >= 0 && chip.address % 8 == 0 &&
		       chip.address + layout->size > chip.address);
	for (; imc_next_event(catalog, unit, &event); events++)
		check_event(layout, &event);
	assert(chips && events);
}

static void check_catalog(const struct sim_tree *tree)
{
	struct imc_catalog catalog = { .tree = &tree->ops, .report = check_report };
	struct imc_unit_desc unit = {};

	if (imc_catalog_open(&catalog))
		return;
	while (imc_next_unit(&catalog, &unit))
		check_unit(&catalog, &unit);
}

static void check_plan(const struct sim_imc_plan *plan)
{
	assert(plan->populated && plan->populated <= plan->chips.count);
	assert(plan->chips.count <= SIM_IMC_MAX_CHIPS);
	assert(!plan->has_control || (u64)plan->control + SIM_IMC_CONTROL_BYTES <= plan->size);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const struct sim_imc_chips any_chips;
	void *room = malloc(SIM_TREE_ROOM(size));
	struct sim_imc_plan plan;
	struct sim_tree tree;

	sim_tree_init(&tree, room, SIM_TREE_ROOM(size));
	if (!sim_tree_unflatten(&tree, data, size)) {
		check_catalog(&tree);
		if (!sim_imc_boot(&tree, &any_chips, &plan)) {
			check_plan(&plan);
			check_catalog(&tree);
		}
	}
	assert(!tree.full);
	free(room);
	return 0;
}

/*
 * Flipping bytes seldom changes the length of a property and leaves a valid
 * tree, so most mutations are edits through libfdt.  One that fails is harmless.
 */
static const char *const property_names[] = {
	"type", "size", "reg", "events", "events-prefix", "scale", "unit", "offset", "cb_offset",
	"base-addr", "chip-id", "event-name", "phandle", "ibm,chip-id", "ima-nest-offset",
	"ima-nest-size",
};

static const char *const compatibles[] = {
	"ibm,opal-in-memory-counters", "ibm,imc-counters", "ibm,ima-counters-chip",
	"ibm,ima-counters-core",
};

static const char *const node_names[] = { "reserved-memory", "ibm,homer-image@0", "a@8", "\n" };
static const u32 numbers[] = { 0, 1, 4, 8, 0x10, 0x3fc00, 0x40000, 0x400000, 0xfffffff8 };

static int pick_node(const void *fdt)
{
	int node, pick = 0, count = 0;

	for (node = 0; node >= 0; node = fdt_next_node(fdt, node, NULL))
		if (rand() % ++count == 0)
			pick = node;
	return pick;
}

static void mutate_property(void *fdt, int node, const char *name)
{
	u8 value[300] = {};
	int len;
	const void *old = fdt_getprop(fdt, node, name, &len);

	len = old ? min(len, (int)sizeof(value) - 1) : 0;
	if (old)
		memcpy(value, old, len);
	len = LLVMFuzzerMutate(value, len, sizeof(value) - 1);
	value[len] = '\0';
	fdt_setprop(fdt, node, name, value, len + rand() % 2);
}

static void edit(void *fdt)
{
	const char *name = PICK(property_names);
	int node = pick_node(fdt);

	switch (rand() % 8) {
	case 0:
		fdt_delprop(fdt, node, name);
		break;
	case 1:
		fdt_setprop_u32(fdt, node, name, PICK(numbers));
		break;
	case 2:
		fdt_appendprop_u64(fdt, node, name, PICK(numbers));
		break;
	case 3:
		name = PICK(compatibles);
		fdt_setprop_string(fdt, node, "compatible", name);
		break;
	case 4:
		fdt_add_subnode(fdt, node, PICK(node_names));
		break;
	case 5:
		if (node)
			fdt_del_node(fdt, node);
		break;
	default:
		mutate_property(fdt, node, name);
	}
}

/* Turn a catalog into one that can hold 2016 units, with a chip for them. */
static void add_2016(void *fdt)
{
	int node;

	fdt_setprop_u32(fdt, 0, "ima-nest-offset", 0x320000);
	fdt_setprop_u32(fdt, 0, "ima-nest-size", 0x30000);
	fdt_setprop_string(fdt, fdt_path_offset(fdt, "/events-3"), "compatible", compatibles[2]);
	if (rand() % 2)
		return;

	fdt_create_empty_tree(fdt, fdt_totalsize(fdt));
	node = fdt_add_subnode(fdt, fdt_add_subnode(fdt, 0, node_names[0]), node_names[1]);
	fdt_setprop_u32(fdt, node, "ibm,chip-id", 8);
	fdt_setprop_u64(fdt, node, "reg", 0x10000000);
	fdt_appendprop_u64(fdt, node, "reg", 0x400000);

	node = fdt_add_subnode(fdt, 0, "ima-counters");
	fdt_setprop_string(fdt, node, "compatible", compatibles[0]);
	fdt_setprop_u32(fdt, node, "ima-nest-offset", 0x320000);
	fdt_setprop_u32(fdt, node, "ima-nest-size", 0x30000);
	node = fdt_add_subnode(fdt, node, "unit");
	fdt_setprop_string(fdt, node, "compatible", compatibles[2]);
	node = fdt_add_subnode(fdt, node, "event");
	fdt_setprop_string(fdt, node, "event-name", "A");
	fdt_setprop_u32(fdt, node, "reg", 8);
}

/* libfdt is not the subject here, so it is given only what our reader accepts. */
static bool open_for_edit(const u8 *data, size_t size, void *fdt, size_t fdt_size)
{
	void *room = malloc(SIM_TREE_ROOM(size));
	struct sim_tree tree;
	bool sound;

	sim_tree_init(&tree, room, SIM_TREE_ROOM(size));
	sound = !sim_tree_unflatten(&tree, data, size);
	free(room);
	return sound && !fdt_check_full(data, size) && !fdt_open_into(data, fdt, fdt_size);
}

size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t max_size, unsigned int seed)
{
	static u64 fdt[2 * SIM_IMC_DEFAULT_ROOM / sizeof(u64)];

	srand(seed);
	if (rand() % 3 == 0)
		return LLVMFuzzerMutate(data, size, max_size);

	if (!open_for_edit(data, size, fdt, sizeof(fdt))) {
		sim_imc_default_catalog(fdt);
		fdt_open_into(fdt, fdt, sizeof(fdt));
		if (rand() % 2)
			add_2016(fdt);
	}
	edit(fdt);
	fdt_pack(fdt);

	size = min_t(size_t, fdt_totalsize(fdt), max_size);
	memcpy(data, fdt, size);
	return size;
}
