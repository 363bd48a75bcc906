// SPDX-License-Identifier: GPL-2.0
// sources: src/imc/catalog.c src/sim/imc/tree.c src/sim/imc/boot.c src/sim/imc/default_catalog.c
// libs: -lfdt
/* The IMC catalog parser, on trees that libfdt edits and the simulator boots. */
#include <libfdt.h>

#include "../../src/imc/catalog.h"
#include "../../src/sim/imc/boot.h"
#include "tap.h"

#define BLOB_SIZE	(1 << 20)
#define UNIT		"/mcs01@c8"
#define EVENT		"/events-2/event@0"
#define UNITS		5
#define EVENTS		15

static u64 blob[BLOB_SIZE / sizeof(u64)];

static struct {
	int err;
	unsigned int units, chips, events, not_nest, reports;
	struct imc_chip_desc last_chip;
	char last_event[FWPMU_NAME_MAX + 32];
	char report[256];
} seen;

static void note_report(struct imc_catalog *catalog, const char *message)
{
	seen.reports++;
	snprintf(seen.report, sizeof(seen.report), "%s", message);
}

static void walk(struct imc_catalog *catalog)
{
	struct imc_unit_desc unit = {};

	for (; imc_next_unit(catalog, &unit); seen.units++) {
		struct imc_event_desc event = {};
		struct imc_chip_desc chip = {};

		for (; imc_next_chip(catalog, &unit, &chip); seen.chips++)
			seen.last_chip = chip;
		for (; imc_next_event(catalog, &unit, &event); seen.events++)
			snprintf(seen.last_event, sizeof(seen.last_event), "%s %#x %s %s",
				 event.name, event.code, event.scale ?: "-", event.unit ?: "-");
	}
	seen.not_nest = catalog->not_nest;
}

/* Read the blob into @seen: as a machine's whole tree, or else after booting it. */
static void parse(bool boot)
{
	static const struct sim_imc_chips any_chips;
	size_t size = fdt_totalsize(blob);
	void *room = malloc(SIM_TREE_ROOM(size));
	struct sim_imc_plan plan;
	struct sim_tree tree;
	struct imc_catalog catalog = { .tree = &tree.ops, .report = note_report };
	const char *fault;

	memset(&seen, 0, sizeof(seen));
	sim_tree_init(&tree, room, SIM_TREE_ROOM(size));
	fault = sim_tree_unflatten(&tree, blob, size);
	if (!fault && boot)
		fault = sim_imc_boot(&tree, &any_chips, &plan);
	if (fault)
		bail("the test's tree is refused: %s", fault);

	seen.err = imc_catalog_open(&catalog);
	if (!seen.err)
		walk(&catalog);
	free(room);
}

static int sure(int result)
{
	if (result < 0)
		bail("libfdt: %s", fdt_strerror(result));
	return result;
}

static int node(const char *path)
{
	return sure(fdt_path_offset(blob, path));
}

static void start_from_default(void)
{
	sim_imc_default_catalog(blob);
	sure(fdt_open_into(blob, blob, BLOB_SIZE));
}

static bool start_from_file(const char *name)
{
	char path[4096];
	FILE *file;

	snprintf(path, sizeof(path), "%s/%s.dtb", getenv("FWPMU_DTB") ?: ".", name);
	file = fopen(path, "rb");
	if (!file)
		return false;
	if (!fread(blob, 1, BLOB_SIZE, file))
		bail("%s is empty", path);
	fclose(file);
	sure(fdt_open_into(blob, blob, BLOB_SIZE));
	return true;
}

struct damage {
	const char *property;
	struct {
		const char *bytes;	/* NULL removes it */
		int len;
	} value;
	const char *fault;
};

#define BYTES(text)	{ text, sizeof(text) - 1 }
#define STRING(text)	{ text, sizeof(text) }
#define NOTHING		{ NULL, 0 }

static void inflict(const char *path, const struct damage *damage)
{
	if (damage->value.bytes)
		sure(fdt_setprop(blob, node(path), damage->property, damage->value.bytes,
				 damage->value.len));
	else
		sure(fdt_delprop(blob, node(path), damage->property));
}

static void expect(unsigned int units, unsigned int events, const char *name, const char *fault)
{
	char want[256];

	snprintf(want, sizeof(want), "%s: skipped: %s", name, fault);
	if (!ok(seen.units == units && seen.events == events && seen.reports == 1 &&
		!strcmp(seen.report, want), "%s", want))
		diag("%u units, %u events, %u reports, last '%s'", seen.units, seen.events,
		     seen.reports, seen.report);
}

static void test_bad_units(void)
{
	static const struct damage damages[] = {
		{ "compatible", NOTHING, "compatible is missing or unknown" },
		{ "type", NOTHING, "type is missing" },
		{ "size", NOTHING, "size is missing" },
		{ "reg", NOTHING, "reg is missing" },
		{ "events", NOTHING, "events is missing" },
		{ "events-prefix", NOTHING, "events-prefix is missing" },
		{ "offset", NOTHING, "offset is missing" },
		{ "base-addr", NOTHING, "base-addr is missing" },
		{ "chip-id", NOTHING, "chip-id is missing" },
		{ "type", BYTES("\x10"), "type has the wrong size" },
		{ "type", BYTES("\0\0\0\x20"), "type is unknown" },
		{ "size", BYTES(""), "size has the wrong size" },
		{ "size", BYTES("\0\0\0\0"), "the control block is past the window" },
		{ "reg", BYTES("\0\0\0\0\0\0"), "reg has the wrong size" },
		{ "reg", BYTES("\xff\xff\xff\xf8"), "it has no usable events" },
		{ "offset", BYTES("\0\0\0\0\0\x18\0\0"), "offset has the wrong size" },
		{ "offset", BYTES("\0\x18\0\4"), "a window is not aligned" },
		{ "cb_offset", BYTES("\0\0"), "cb_offset has the wrong size" },
		{ "cb_offset", BYTES("\0\3\xff\xd8"), "the control block is past the window" },
		{ "cb_offset", BYTES("\xff\xff\xff\xf8"), "the control block is past the window" },
		{ "cb_offset", BYTES("\0\0\0\4"), "cb_offset is not a multiple of 8" },
		{ "events", BYTES("\0\0\0\x63"), "events points at no node" },
		{ "events", BYTES("\0\0\0\0"), "events points at no node" },
		{ "events-prefix", BYTES("PM_"), "events-prefix is not one string" },
		{ "events-prefix", STRING("a/"), "it has no usable events" },
		{ "scale", STRING("1\0x"), "scale is not one string" },
		{ "scale", STRING("1e"), "scale is not a number" },
		{ "scale", STRING(""), "scale is not a number" },
		{ "unit", STRING("\033[2J"), "unit is not printable" },
		{ "chip-id", BYTES("\0\0\0"), "chip-id has the wrong size" },
		{ "chip-id", BYTES("\xff\xff\xff\xff"), "a chip id is out of range" },
		{ "chip-id", BYTES("\0\0\0\0\0\0\0\1"),
		  "base-addr does not have one address for each chip-id" },
		{ "base-addr", BYTES("\xff\xff\xff\xff\xff\xe6\0\0"),
		  "a window is past the end of memory" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(damages); i++) {
		start_from_default();
		sure(fdt_setprop_u32(blob, node(UNIT), "chip-id", 0));
		sure(fdt_setprop_u64(blob, node(UNIT), "base-addr", 0x10000000));
		inflict(UNIT, &damages[i]);
		parse(true);
		expect(UNITS - 1, EVENTS - 4, "mcs01@c8", damages[i].fault);
	}

	start_from_default();
	sure(fdt_set_name(blob, node(UNIT), "a\n\033b@c8"));
	parse(true);
	expect(UNITS - 1, EVENTS - 4, "a??b@c8", "its name is not valid for a PMU");
}

static void test_bad_events(void)
{
	static char long_name[250];
	static const struct damage damages[] = {
		{ "event-name", NOTHING, "event-name is missing" },
		{ "event-name", STRING(""), "event-name makes no valid name" },
		{ "event-name", STRING("../a"), "event-name makes no valid name" },
		{ "event-name", STRING("a\nb"), "event-name makes no valid name" },
		{ "event-name", STRING("CYC.unit"), "event-name makes no valid name" },
		{ "event-name", STRING(long_name), "event-name makes no valid name" },
		{ "reg", NOTHING, "reg is missing" },
		{ "reg", BYTES("\0\0\0\1"), "reg is not a multiple of 8" },
		{ "reg", BYTES("\0\3\xff\xf8"), "reg is past the window" },
		{ "reg", BYTES("\xff\xff\xff\xf8"), "reg is past the window" },
		{ "reg", BYTES("\0\3\xfc\0"), "reg is inside the control block" },
		{ "scale", STRING("many"), "scale is not a number" },
	};

	memset(long_name, 'A', sizeof(long_name) - 1);
	for (size_t i = 0; i < ARRAY_SIZE(damages); i++) {
		start_from_default();
		inflict(EVENT, &damages[i]);
		parse(true);
		expect(UNITS, EVENTS - 1, "powerbus0@8: event@0", damages[i].fault);
	}
}

static void test_inheritance(void)
{
	start_from_default();
	parse(true);
	ok(seen.units == UNITS && seen.events == EVENTS && seen.chips == 2 * UNITS && !seen.reports,
	   "the default catalog is sound");
	is_str(seen.last_event, "PM_PHB0_DMA_WRITES 0x230 1 -", "prefix, base and scale are inherited");

	sure(fdt_setprop_string(blob, node("/phb0"), "unit", "MiB"));
	sure(fdt_setprop_string(blob, node("/phb0"), "events-prefix", ""));
	sure(fdt_delprop(blob, node("/phb0"), "cb_offset"));
	sure(fdt_setprop_string(blob, node("/events-4/event@8"), "scale", "1.2207e-4"));
	sure(fdt_setprop_u32(blob, node("/events-4/event@8"), "reg", 0x10));
	parse(true);
	is_str(seen.last_event, "DMA_WRITES 0x238 1.2207e-4 MiB",
	       "an event overrides the scale alone, and its reg may be one cell");
}

static void add_chips(const char *path, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++) {
		sure(fdt_appendprop_u32(blob, node(path), "chip-id", 1000 * i));
		sure(fdt_appendprop_u64(blob, node(path), "base-addr", (u64)i << 40));
	}
}

static void add_units(unsigned int count)
{
	char name[32];

	for (unsigned int i = 0; i < count; i++) {
		int unit;

		snprintf(name, sizeof(name), "more%u", i);
		unit = sure(fdt_add_subnode(blob, 0, name));
		sure(fdt_setprop_string(blob, unit, "compatible", "ibm,imc-counters"));
		sure(fdt_setprop_string(blob, unit, "events-prefix", ""));
		sure(fdt_setprop_u32(blob, unit, "type", 0x10));
		sure(fdt_setprop_u32(blob, unit, "reg", 0));
		sure(fdt_setprop_u32(blob, unit, "offset", 0x180000));
		sure(fdt_setprop_u32(blob, unit, "size", 0x40000));
		sure(fdt_setprop_u32(blob, unit, "events", 1));
	}
}

static void test_sizes(void)
{
	char name[32];

	start_from_default();
	add_chips("/phb0", 300);
	parse(true);
	ok(seen.last_chip.id == 299000 && seen.last_chip.address == (299ULL << 40) + 0x180000,
	   "300 chips with sparse ids each have their own address");

	start_from_default();
	add_units(600);
	parse(true);
	is(seen.units, UNITS + 600, "600 more units load");

	for (unsigned int i = 0; i < 110; i++) {
		snprintf(name, sizeof(name), "more%u", i);
		sure(fdt_add_subnode(blob, node("/events-1"), name));
	}
	parse(true);
	is(seen.err, -E2BIG, "past the limit a catalog is refused as a whole");

	sure(fdt_create_empty_tree(blob, BLOB_SIZE));
	parse(false);
	is(seen.err, -ENODEV, "a tree may have no catalog");
}

/* A machine's tree with the 2016 binding, and one chip's memory of @size. */
static void start_2016(u64 size)
{
	int at;

	sure(fdt_create_empty_tree(blob, BLOB_SIZE));
	at = sure(fdt_add_subnode(blob, 0, "ima-counters"));
	sure(fdt_setprop_string(blob, at, "compatible", "ibm,opal-in-memory-counters"));
	sure(fdt_setprop_u32(blob, at, "ima-nest-offset", 0x320000));
	sure(fdt_setprop_u32(blob, at, "ima-nest-size", 0x30000));
	at = sure(fdt_add_subnode(blob, at, "mcs0"));
	sure(fdt_setprop_string(blob, at, "compatible", "some,other"));
	sure(fdt_appendprop_string(blob, at, "compatible", "ibm,ima-counters-chip"));
	at = sure(fdt_add_subnode(blob, at, "event@8"));
	sure(fdt_setprop_string(blob, at, "event-name", "READS"));
	sure(fdt_setprop_u32(blob, at, "reg", 0x118));

	sure(fdt_add_subnode(blob, 0, "reserved-memory"));
	sure(fdt_add_subnode(blob, node("/reserved-memory"), "ibm,homer-image@0"));
	at = sure(fdt_add_subnode(blob, node("/reserved-memory"), "ibm,homer-image@1"));
	sure(fdt_setprop_u32(blob, at, "ibm,chip-id", 40));
	sure(fdt_setprop_u64(blob, at, "reg", 1ULL << 40));
	sure(fdt_appendprop_u64(blob, at, "reg", size));
}

static void test_2016(void)
{
	start_2016(0x400000);
	parse(false);
	is_str(seen.last_event, "READS 0x118 - -", "a 2016 event is at its reg, whatever its name");
	ok(seen.chips == 1 && seen.last_chip.id == 40 &&
	   seen.last_chip.address == (1ULL << 40) + 0x320000, "its chips are in /reserved-memory");

	sure(fdt_del_node(blob, node("/reserved-memory")));
	parse(false);
	expect(0, 0, "mcs0", "it is on no chip");
	sure(fdt_delprop(blob, node("/ima-counters"), "ima-nest-size"));
	parse(false);
	expect(0, 0, "mcs0", "ima-nest-size is missing");

	start_2016(0x340000);
	parse(false);
	expect(0, 0, "mcs0", "ibm,homer-image@1 is too small for the window");
}

static void test_real(const char *name, unsigned int units, unsigned int events)
{
	if (!start_from_file(name)) {
		skip("no real catalogs", "%s", name);
		return;
	}
	parse(true);
	ok(seen.units == units && seen.events == events && seen.not_nest == 3 && !seen.reports,
	   "%s has %u nest units and %u events", name, units, events);
}

int main(void)
{
	test_inheritance();
	test_bad_units();
	test_bad_events();
	test_sizes();
	test_2016();
	test_real("power9-dd2", 41, 310);
	test_real("power10-dd2", 57, 321);
	return done_testing();
}
