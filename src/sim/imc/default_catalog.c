// SPDX-License-Identifier: GPL-2.0
/*
 * The catalog of the default machine, flattened like any other so that it can
 * be read back.  The events that perf's POWER9 metrics use have their real
 * names and scales; the rest is made up.
 */
#include "boot.h"

enum group { MEMORY = 1, FABRIC, LINK, PCI, NR_GROUPS };

static const struct {
	enum group group;
	u32 offset;
	const char *name;
} events[] = {
	{ MEMORY, 0x08, "128B_RD_DISP_PORT01" },
	{ MEMORY, 0x10, "128B_WR_DISP_PORT01" },
	{ MEMORY, 0x28, "128B_RD_DISP_PORT23" },
	{ MEMORY, 0x30, "128B_WR_DISP_PORT23" },
	{ FABRIC, 0x00, "COMMANDS" },
	{ FABRIC, 0x08, "RETRIES" },
	{ FABRIC, SIM_IMC_CYCLES - 0x08, "CYC" },
	{ LINK,   0x00, "PACKETS_OUT" },
	{ LINK,   0x08, "PACKETS_IN" },
	{ PCI,    0x00, "DMA_READS" },
	{ PCI,    0x08, "DMA_WRITES" },
};

static const struct unit {
	const char *name;
	u32 base;
	enum group group;
	const char *prefix;
	const char *scale;
} units[] = {
	{ "mcs01",     0x0c8, MEMORY, "PM_MCS01_",  "256" },
	{ "mcs23",     0x048, MEMORY, "PM_MCS23_",  "256" },
	{ "powerbus0", 0x008, FABRIC, "PM_PB_",     "256" },
	{ "xlink0",    0x118, LINK,   "PM_XLINK0_", "4096" },
	{ "phb0",      0x228, PCI,    "PM_PHB0_",   "1" },
};

/* The header and the empty reserve map, then nodes, then property names. */
#define CELLS_AT	(sizeof(struct sim_fdt_header) + 16)
#define STRINGS_AT	(SIM_IMC_DEFAULT_ROOM / 2)

struct writer {
	u8 *blob;
	size_t cells;
	size_t strings;
};

static void put_bytes(struct writer *w, const void *bytes, size_t len)
{
	memcpy(w->blob + CELLS_AT + w->cells, bytes, len);
	w->cells += DIV_ROUND_UP(len, 4) * 4;
}

static void put_cell(struct writer *w, u32 value)
{
	__be32 cell = cpu_to_be32(value);

	put_bytes(w, &cell, sizeof(cell));
}

static void begin_node(struct writer *w, const char *name)
{
	put_cell(w, SIM_FDT_BEGIN_NODE);
	put_bytes(w, name, strlen(name) + 1);
}

static void begin_prop(struct writer *w, const char *name, size_t len)
{
	put_cell(w, SIM_FDT_PROP);
	put_cell(w, len);
	put_cell(w, w->strings);
	memcpy(w->blob + STRINGS_AT + w->strings, name, strlen(name));
	w->strings += strlen(name) + 1;
}

static void string_prop(struct writer *w, const char *name, const char *text)
{
	begin_prop(w, name, strlen(text) + 1);
	put_bytes(w, text, strlen(text) + 1);
}

static void cell_prop(struct writer *w, const char *name, u32 value)
{
	begin_prop(w, name, 4);
	put_cell(w, value);
}

static void begin_node_at(struct writer *w, const char *stem, u32 offset)
{
	char name[32];

	snprintf(name, sizeof(name), "%s@%x", stem, offset);
	begin_node(w, name);
	begin_prop(w, "reg", 8);
	put_cell(w, offset);
	put_cell(w, 8);
}

static void one_cell_each(struct writer *w)
{
	cell_prop(w, "#address-cells", 1);
	cell_prop(w, "#size-cells", 1);
}

static void put_group(struct writer *w, enum group group)
{
	char name[32];
	size_t i;

	snprintf(name, sizeof(name), "events-%d", group);
	begin_node(w, name);
	one_cell_each(w);
	cell_prop(w, "phandle", group);

	for (i = 0; i < ARRAY_SIZE(events); i++) {
		if (events[i].group != group)
			continue;
		begin_node_at(w, "event", events[i].offset);
		string_prop(w, "event-name", events[i].name);
		put_cell(w, SIM_FDT_END_NODE);
	}
	put_cell(w, SIM_FDT_END_NODE);
}

static void put_unit(struct writer *w, const struct unit *unit)
{
	begin_node_at(w, unit->name, unit->base);
	string_prop(w, "compatible", "ibm,imc-counters");
	string_prop(w, "events-prefix", unit->prefix);
	string_prop(w, "scale", unit->scale);
	cell_prop(w, "events", unit->group);
	cell_prop(w, "type", 0x10);
	cell_prop(w, "offset", 0x180000);
	cell_prop(w, "size", 0x40000);
	cell_prop(w, "cb_offset", 0x3fc00);
	put_cell(w, SIM_FDT_END_NODE);
}

size_t sim_imc_default_catalog(void *blob)
{
	struct writer w = { .blob = memset(blob, 0, SIM_IMC_DEFAULT_ROOM) };
	size_t i;

	begin_node(&w, "");
	string_prop(&w, "compatible", "ibm,opal-in-memory-counters");
	one_cell_each(&w);
	for (i = MEMORY; i < NR_GROUPS; i++)
		put_group(&w, i);
	for (i = 0; i < ARRAY_SIZE(units); i++)
		put_unit(&w, &units[i]);
	put_cell(&w, SIM_FDT_END_NODE);
	put_cell(&w, SIM_FDT_END);

	memmove(w.blob + CELLS_AT + w.cells, w.blob + STRINGS_AT, w.strings);
	*(struct sim_fdt_header *)blob = (struct sim_fdt_header) {
		.magic			= cpu_to_be32(SIM_FDT_MAGIC),
		.total_size		= cpu_to_be32(CELLS_AT + w.cells + w.strings),
		.struct_offset		= cpu_to_be32(CELLS_AT),
		.strings_offset		= cpu_to_be32(CELLS_AT + w.cells),
		.reserve_map_offset	= cpu_to_be32(sizeof(struct sim_fdt_header)),
		.version		= cpu_to_be32(SIM_FDT_VERSION),
		.oldest_version		= cpu_to_be32(SIM_FDT_VERSION - 1),
		.strings_size		= cpu_to_be32(w.strings),
		.struct_size		= cpu_to_be32(w.cells),
	};
	return CELLS_AT + w.cells + w.strings;
}
