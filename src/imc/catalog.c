// SPDX-License-Identifier: GPL-2.0
/*
 * Reads nest units from a device tree, trusting nothing and allocating nothing.
 *
 * In today's binding (IMC) a unit describes its own windows and points at a
 * group of events, whose names and offsets are relative to the unit's.  In
 * that of 2016 (IMA) the events are the unit's children, the root describes
 * the window, and the chips are found under /reserved-memory.
 */
#include "catalog.h"

#define TYPE_THREAD	0x1
#define TYPE_TRACE	0x2
#define TYPE_CORE	0x4
#define TYPE_NEST	0x10

#define DEFAULT_CONTROL	0x3fc00
#define HOMER_NAME	"ibm,homer-image"
#define TEXT_MAX	FWPMU_NAME_MAX

/* A reader keeps its first fault, so that a run of reads needs one check. */
struct reader {
	const struct fwpmu_tree *tree;
	const char *subject;
	const char *fault;
};

static void fail(struct reader *r, const char *subject, const char *fault)
{
	if (r->fault)
		return;
	r->subject = subject;
	r->fault = fault;
}

static bool has(struct reader *r, const void *node, const char *name)
{
	size_t len;

	return r->tree->property(node, name, &len);
}

static const u8 *read_bytes(struct reader *r, const void *node, const char *name,
			    size_t *len)
{
	const u8 *bytes = r->tree->property(node, name, len);

	if (!bytes) {
		fail(r, name, "is missing");
		*len = 0;
	}
	return bytes;
}

/* The first cell of a property that has from one to @most. */
static u32 read_cell(struct reader *r, const void *node, const char *name, size_t most)
{
	size_t len;
	const u8 *bytes = read_bytes(r, node, name, &len);

	if (len && len % 4 == 0 && len / 4 <= most)
		return get_unaligned_be32(bytes);
	fail(r, name, "has the wrong size");
	return 0;
}

static const char *read_string(struct reader *r, const void *node, const char *name)
{
	size_t len;
	const char *text = (const char *)read_bytes(r, node, name, &len);

	if (len > TEXT_MAX + 1)
		fail(r, name, "is too long");
	else if (!len || strnlen(text, len) != len - 1)
		fail(r, name, "is not one string");
	else
		return text;
	return "";
}

static bool compatible(const struct fwpmu_tree *tree, const void *node, const char *with)
{
	size_t len, at, step, size = strlen(with) + 1;
	const char *list = tree->property(node, "compatible", &len);

	for (at = 0; list && at + size <= len; at += step) {
		if (!memcmp(list + at, with, size))
			return true;
		step = strnlen(list + at, len - at) + 1;
	}
	return false;
}

/* perf would take a scale that is no number for 0, and show no counts. */
static bool is_number(const char *text)
{
	static const char digits[] = "0123456789";
	size_t count = strspn(text, digits);

	text += count;
	if (*text == '.') {
		count += strspn(++text, digits);
		text += strspn(text, digits);
	}
	if (count && (*text == 'e' || *text == 'E')) {
		text += text[1] == '+' || text[1] == '-' ? 2 : 1;
		count = strspn(text, digits);
		text += count;
	}
	return count && !*text;
}

static bool is_printable(const char *text)
{
	while (*text >= ' ' && *text <= '~')
		text++;
	return !*text;
}

/* Each of the two replaces what was inherited, on its own. */
static void read_scale_and_unit(struct reader *r, const void *node, const char **scale,
				const char **unit)
{
	if (has(r, node, "scale")) {
		*scale = read_string(r, node, "scale");
		if (!is_number(*scale))
			fail(r, "scale", "is not a number");
	}
	if (has(r, node, "unit")) {
		*unit = read_string(r, node, "unit");
		if (!is_printable(*unit))
			fail(r, "unit", "is not printable");
	}
}

/**
 * imc_offset_fault() - is there a counter at this offset of a window?
 * @layout: the window
 * @offset: any number
 *
 * Return: NULL if so, else why not, as the end of a sentence.
 */
const char *imc_offset_fault(const struct imc_layout *layout, u64 offset)
{
	if (offset >= layout->size || layout->size - offset < sizeof(u64))
		return "is past the window";
	if (offset % sizeof(u64))
		return "is not a multiple of 8";
	if (offset >= layout->control && offset - layout->control < IMC_CONTROL_SIZE)
		return "is inside the control block";
	return NULL;
}

/**
 * imc_report() - tell the catalog's owner something about a node
 * @catalog: the catalog
 * @unit: the unit
 * @event: one of its events, or NULL for the unit itself
 * @fmt: what to say after the names
 */
void imc_report(struct imc_catalog *catalog, const struct imc_unit_desc *unit,
		const struct imc_event_desc *event, const char *fmt, ...)
{
	const struct fwpmu_tree *tree = catalog->tree;
	char message[256];
	va_list args;
	int len;

	len = snprintf(message, sizeof(message), "%.64s%s%.64s: ", tree->name(unit->node),
		       event ? ": " : "", event ? tree->name(event->node) : "");
	va_start(args, fmt);
	vsnprintf(message + len, sizeof(message) - len, fmt, args);
	va_end(args);

	fwpmu_text_clean(message, strlen(message));
	catalog->report(catalog, message);
}

static void read_event(struct reader *r, const struct imc_unit_desc *unit,
		       struct imc_event_desc *event)
{
	const char *name = read_string(r, event->node, "event-name");
	u64 code = (u64)unit->base + read_cell(r, event->node, "reg", 2);
	const char *fault = imc_offset_fault(&unit->layout, code);
	size_t len = snprintf(event->name, sizeof(event->name), "%s%s", unit->prefix, name);

	if (!*name || len >= sizeof(event->name) || !fwpmu_event_name_ok(event->name, len))
		fail(r, "event-name", "makes no valid name");
	if (fault)
		fail(r, "reg", fault);

	event->code = code;
	event->scale = unit->scale;
	event->unit = unit->unit;
	read_scale_and_unit(r, event->node, &event->scale, &event->unit);
}

static bool step_event(struct reader *r, const struct imc_unit_desc *unit,
		       struct imc_event_desc *event)
{
	event->node = r->tree->next_child(unit->group, event->node);
	if (event->node)
		read_event(r, unit, event);
	return event->node;
}

bool imc_next_event(struct imc_catalog *catalog, const struct imc_unit_desc *unit,
		    struct imc_event_desc *event)
{
	struct reader r = { .tree = catalog->tree };

	for (; step_event(&r, unit, event); r.fault = NULL) {
		if (!r.fault)
			return true;
		imc_report(catalog, unit, event, "skipped: %s %s", r.subject, r.fault);
	}
	return false;
}

static void check_events(struct reader *r, const struct imc_unit_desc *unit)
{
	struct reader probe = { .tree = r->tree };
	struct imc_event_desc event = {};

	for (; step_event(&probe, unit, &event); probe.fault = NULL)
		if (!probe.fault)
			return;
	fail(r, "it", probe.subject ? "has no usable events" : "has no events");
}

static void place_chip(struct reader *r, const struct imc_unit_desc *unit,
		       struct imc_chip_desc *chip, u32 id, u64 homer)
{
	if (id > INT_MAX)
		fail(r, "a chip id", "is out of range");
	if (homer > U64_MAX - unit->offset - unit->layout.size)
		fail(r, "a window", "is past the end of memory");
	if ((homer + unit->offset) % sizeof(u64))
		fail(r, "a window", "is not aligned");

	chip->id = id;
	chip->address = homer + unit->offset;
}

static bool step_imc_chip(struct reader *r, const struct imc_unit_desc *unit,
			  struct imc_chip_desc *chip)
{
	size_t ids_len, homers_len, i = chip->next++;
	const u8 *homers = read_bytes(r, unit->node, "base-addr", &homers_len);
	const u8 *ids = read_bytes(r, unit->node, "chip-id", &ids_len);

	if (ids_len % 4)
		fail(r, "chip-id", "has the wrong size");
	if (homers_len != 2 * ids_len)
		fail(r, "base-addr", "does not have one address for each chip-id");
	if (r->fault || i >= ids_len / 4)
		return false;

	place_chip(r, unit, chip, get_unaligned_be32(ids + 4 * i),
		   get_unaligned_be64(homers + 8 * i));
	return !r->fault;
}

/* skiboot reserves such memory under the same name without saying whose it is. */
static bool is_homer(struct reader *r, const void *node)
{
	return !strncmp(r->tree->name(node), HOMER_NAME, strlen(HOMER_NAME)) &&
	       has(r, node, "ibm,chip-id");
}

static bool step_ima_chip(struct reader *r, const void *reserved,
			  const struct imc_unit_desc *unit, struct imc_chip_desc *chip)
{
	const u8 *reg;
	size_t len;

	do {
		chip->node = reserved ? r->tree->next_child(reserved, chip->node) : NULL;
		if (!chip->node)
			return false;
	} while (!is_homer(r, chip->node));

	reg = r->tree->property(chip->node, "reg", &len);
	if (!reg || len != 2 * sizeof(u64))
		fail(r, r->tree->name(chip->node), "has no reg of four cells");
	else if (get_unaligned_be64(reg + 8) < (u64)unit->offset + unit->layout.size)
		fail(r, r->tree->name(chip->node), "is too small for the window");
	else
		place_chip(r, unit, chip, read_cell(r, chip->node, "ibm,chip-id", 1),
			   get_unaligned_be64(reg));
	return !r->fault;
}

static bool step_chip(struct reader *r, const struct imc_catalog *catalog,
		      const struct imc_unit_desc *unit, struct imc_chip_desc *chip)
{
	return unit->ima ? step_ima_chip(r, catalog->reserved, unit, chip) :
			   step_imc_chip(r, unit, chip);
}

bool imc_next_chip(struct imc_catalog *catalog, const struct imc_unit_desc *unit,
		   struct imc_chip_desc *chip)
{
	struct reader r = { .tree = catalog->tree };

	return step_chip(&r, catalog, unit, chip);
}

static void check_chips(struct reader *r, const struct imc_catalog *catalog,
			const struct imc_unit_desc *unit)
{
	struct imc_chip_desc chip = {};

	if (!step_chip(r, catalog, unit, &chip))
		fail(r, "it", "is on no chip");
	while (!r->fault && step_chip(r, catalog, unit, &chip))
		;
}

static const void *read_group(struct reader *r, const void *node)
{
	u32 phandle = read_cell(r, node, "events", 1);
	const void *group = r->fault ? NULL : r->tree->by_phandle(r->tree, phandle);

	if (!group)
		fail(r, "events", "points at no node");
	return group;
}

static void read_imc_unit(struct reader *r, struct imc_unit_desc *unit)
{
	struct imc_layout *layout = &unit->layout;
	const void *node = unit->node;

	unit->offset = read_cell(r, node, "offset", 1);
	unit->base = read_cell(r, node, "reg", 2);
	unit->prefix = read_string(r, node, "events-prefix");
	unit->group = read_group(r, node);

	layout->size = read_cell(r, node, "size", 1);
	layout->control = has(r, node, "cb_offset") ? read_cell(r, node, "cb_offset", 1) :
						      DEFAULT_CONTROL;
	if ((u64)layout->control + IMC_CONTROL_SIZE > layout->size)
		fail(r, "the control block", "is past the window");
	if (layout->control % sizeof(u64))
		fail(r, "cb_offset", "is not a multiple of 8");
}

static void read_ima_unit(struct reader *r, const void *root, struct imc_unit_desc *unit)
{
	unit->ima = true;
	unit->offset = read_cell(r, root, "ima-nest-offset", 1);
	unit->prefix = "";
	unit->group = unit->node;
	unit->layout.size = read_cell(r, root, "ima-nest-size", 1);
	unit->layout.control = IMC_NO_CONTROL;
}

static void read_stem(struct reader *r, struct imc_unit_desc *unit)
{
	const char *name = r->tree->name(unit->node);
	size_t len = strcspn(name, "@");

	if (len > IMC_STEM_MAX || !fwpmu_name_ok(name, len))
		fail(r, "its name", "is not valid for a PMU");
	else
		memcpy(unit->stem, name, len);
}

enum kind { NO_UNIT, NOT_NEST, IMC_NEST, IMA_NEST };

static enum kind read_kind(struct reader *r, const void *node)
{
	u32 type;

	if (compatible(r->tree, node, "ibm,ima-counters-chip") ||
	    compatible(r->tree, node, "ibm,ima-counters-nest"))
		return IMA_NEST;
	if (compatible(r->tree, node, "ibm,ima-counters-core") ||
	    compatible(r->tree, node, "ibm,ima-counters-thread"))
		return NOT_NEST;
	if (!compatible(r->tree, node, "ibm,imc-counters")) {
		if (has(r, node, "events"))
			fail(r, "compatible", "is missing or unknown");
		return NO_UNIT;
	}

	type = read_cell(r, node, "type", 1);
	if (type == TYPE_CORE || type == TYPE_THREAD || type == TYPE_TRACE)
		return NOT_NEST;
	if (type != TYPE_NEST)
		fail(r, "type", "is unknown");
	return IMC_NEST;
}

/* False for a node that is no nest unit, or one with a fault. */
static bool read_unit(struct reader *r, struct imc_catalog *catalog,
		      struct imc_unit_desc *unit)
{
	switch (read_kind(r, unit->node)) {
	case NOT_NEST:
		catalog->not_nest++;
		return false;
	case NO_UNIT:
		return false;
	case IMC_NEST:
		read_imc_unit(r, unit);
		break;
	case IMA_NEST:
		read_ima_unit(r, catalog->root, unit);
		break;
	}

	read_stem(r, unit);
	read_scale_and_unit(r, unit->node, &unit->scale, &unit->unit);
	if (!r->fault)
		check_chips(r, catalog, unit);
	if (!r->fault)
		check_events(r, unit);
	return !r->fault;
}

bool imc_next_unit(struct imc_catalog *catalog, struct imc_unit_desc *unit)
{
	const void *node = unit->node;

	while ((node = catalog->tree->next_child(catalog->root, node))) {
		struct reader r = { .tree = catalog->tree };

		*unit = (struct imc_unit_desc) { .node = node };
		if (read_unit(&r, catalog, unit))
			return true;
		if (r.fault)
			imc_report(catalog, unit, NULL, "skipped: %.64s %s", r.subject, r.fault);
	}
	return false;
}

static size_t count_children(const struct fwpmu_tree *tree, const void *node)
{
	const void *child = NULL;
	size_t count = 0;

	while (node && (child = tree->next_child(node, child)))
		count++;
	return count;
}

/* What reading a node can cost at most, in the terms of IMC_CATALOG_LIMIT. */
static size_t weigh(const struct imc_catalog *catalog, const void *node)
{
	struct reader r = { .tree = catalog->tree };
	size_t events, len;

	switch (read_kind(&r, node)) {
	case IMC_NEST:
		events = count_children(r.tree, read_group(&r, node));
		read_bytes(&r, node, "chip-id", &len);
		return events + len / 4;
	case IMA_NEST:
		return count_children(r.tree, node) + count_children(r.tree, catalog->reserved);
	default:
		return 0;
	}
}

/**
 * imc_catalog_open() - find the catalog in a machine's tree
 * @catalog: zeroed but for its tree and its report function
 *
 * Return: 0, -ENODEV if there is none, or -E2BIG past IMC_CATALOG_LIMIT.
 */
int imc_catalog_open(struct imc_catalog *catalog)
{
	const struct fwpmu_tree *tree = catalog->tree;
	const void *root = tree->root(tree), *node = NULL;
	size_t weight = 0;

	while (root && (node = tree->next_child(root, node))) {
		if (!catalog->root && compatible(tree, node, "ibm,opal-in-memory-counters"))
			catalog->root = node;
		else if (!strcmp(tree->name(node), "reserved-memory"))
			catalog->reserved = node;
	}
	if (!catalog->root)
		return -ENODEV;

	while ((node = tree->next_child(catalog->root, node))) {
		weight += weigh(catalog, node);
		if (weight > IMC_CATALOG_LIMIT)
			return -E2BIG;
	}
	return 0;
}
