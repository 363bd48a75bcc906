// SPDX-License-Identifier: GPL-2.0
/*
 * The catalog of the default machine, which is like a small POWER9.  It has
 * the events that perf's metrics name, and one of each oddity that real
 * catalogs are known for.  Offsets and descriptions are our own.
 */
#include <linux/kernel.h>
#include <linux/string.h>

#include "hv_24x7.h"

/* More than 32 bits, as on POWER9 */
#define CATALOG_VERSION		0x0000000900000001ULL
#define RECORD_SIZE		64
#define FIRST_COUNTER		0x18
#define SLOTS			4

#define EVENTS_PAGE		1
#define GROUPS_PAGE		4
#define FORMULAS_PAGE		5

struct event {
	const char *name, *desc, *long_desc;
};

/* A record, whose counters follow one another from @offset on */
static const struct group {
	const char *name;
	u8 domain;
	u16 offset;
	struct event events[SLOTS];
} groups[] = {
	{ "CORE_BASE", 2, PVM_CORE_CYCLES, {
		{ "HPM_PCYC", "Processor cycles",
		  "Cycles of the core's own clock, whether or not a thread is running" },
		{ "HPM_INST", "Instructions completed" },
		{ "HPM_NON_IDLE_INST", "Instructions completed outside the idle loop" },
		{ "HPM_NON_IDLE_PCYC", "Processor cycles outside the idle loop" },
	} },
	{ "CORE_CLOCKS", 2, PVM_CORE_32MHZ - 8, {
		{ "HPM_CCYC", "Cycles of the constant clock" },
		{ "CPM_CS_32MHZ_CYC", "Cycles of the 32 MHz clock" },
		{ "RESERVED_CORE_1" },
	} },
	{ "CORE_LOADS", 2, 0xd8, {
		{ "CPM_FROM_L2_LDATA", "Loads served by the L2 cache" },
		{ "CPM_FROM_L3_LDATA", "Loads served by the L3 cache" },
		{ "CPM_FROM_MEM_LDATA", "Loads served by memory" },
		{ "CPM_STCX_FIN", "Conditional stores finished" },
	} },
	{ "CORE_TRANSLATION", 2, 0x358, {
		{ "HPM_TLBIE", "TLB invalidations" },
		{ "CPM_DTLB_MISS", "Data TLB misses" },
		{ "CPM_ITLB_MISS" },
	} },
	{ "VCPU_DISPATCH", 3, 0x398, {
		{ "VCPU_DISPATCHES", "Times that the virtual CPU was dispatched" },
	} },
	{ "POWERBUS", 1, PVM_CHIP_BUS_CYCLES, {
		{ "PM_PB_CYC", "Cycles of the processor bus, scaled down" },
		{ "RESERVED" },
		{ "RESERVED" },
	} },
	{ "MEMORY_READS", 1, PVM_CHIP_READS, {
		{ "PM_MCS01_128B_RD_DISP_PORT01", "Reads by controllers 0 and 1, ports 0 and 1" },
		{ "PM_MCS01_128B_RD_DISP_PORT23", "Reads by controllers 0 and 1, ports 2 and 3" },
		{ "PM_MCS23_128B_RD_DISP_PORT01", "Reads by controllers 2 and 3, ports 0 and 1" },
		{ "PM_MCS23_128B_RD_DISP_PORT23", "Reads by controllers 2 and 3, ports 2 and 3" },
	} },
	{ "MEMORY_WRITES", 1, PVM_CHIP_WRITES, {
		{ "PM_MCS01_128B_WR_DISP_PORT01", "Writes by controllers 0 and 1, ports 0 and 1" },
		{ "PM_MCS01_128B_WR_DISP_PORT23", "Writes by controllers 0 and 1, ports 2 and 3" },
		{ "PM_MCS23_128B_WR_DISP_PORT01", "Writes by controllers 2 and 3, ports 0 and 1" },
		{ "PM_MCS23_128B_WR_DISP_PORT23", "Writes by controllers 2 and 3, ports 2 and 3" },
	} },
	{ "LINKS", 1, 0x198, {
		{ "PM_XLINK_CYCLES", "Cycles of the first link to another chip" },
		{ "PM_XLINK_CYCLES", "Cycles of the second link to another chip" },
		{ "PM_XLINK_CYCLES", "Cycles of the third link to another chip" },
	} },
	/* No record, so no counter */
	{ "UNCOUNTED", 1, 0, {
		{ "PM_NOT_COUNTED", "An event that firmware lists but does not count" },
	} },
};

/* Name, description, postfix expression and unit */
static const char *const formulas[][4] = {
	{ "CPI", "Cycles per instruction", "HPM_PCYC HPM_INST /", "cycles" },
	{ "BUSY", "Time outside the idle loop", "HPM_NON_IDLE_PCYC HPM_PCYC / 100 *", "%" },
};

/* A section that is being written */
struct section {
	u8 *next;
	u16 entries;
};

static u8 *put_string(u8 *at, const char *text)
{
	size_t size = text ? ALIGN(strlen(text) + 1, 2) : 0;

	put_unaligned_be16(2 + size, at);
	if (text)
		strscpy(at + 2, text, size);
	return at + 2 + size;
}

static void end_entry(struct section *section, const u8 *end)
{
	size_t length = ALIGN(end - section->next, 16);

	put_unaligned_be16(length, section->next);
	section->next += length;
	section->entries++;
}

static void put_record(u8 *at, const struct group *group)
{
	if (!group->offset)
		return;
	put_unaligned_be16(group->offset - FIRST_COUNTER, at);
	put_unaligned_be16(RECORD_SIZE, at + 2);
}

static void put_event(struct section *events, const struct group *group, unsigned int slot)
{
	const struct event *event = &group->events[slot];
	u8 *entry = events->next, *at;

	put_unaligned_be16(U16_MAX, entry + 2);
	entry[4] = group->domain;
	put_record(entry + 6, group);
	put_unaligned_be16(FIRST_COUNTER + 8 * slot, entry + 10);
	put_unaligned_be16(group - groups, entry + 16);
	put_unaligned_be16(1, entry + 18);

	at = put_string(entry + 20, event->name);
	at = put_string(at, event->desc);
	end_entry(events, put_string(at, event->long_desc));
}

static void put_group(struct section *section, struct section *events, const struct group *group)
{
	u8 *entry = section->next;
	unsigned int slot;

	entry[8] = group->domain;
	put_record(entry + 10, group);
	for (slot = 0; slot < SLOTS && group->events[slot].name; slot++) {
		put_unaligned_be16(events->entries, entry + 16 + 2 * slot);
		put_event(events, group, slot);
	}
	entry[15] = slot;
	end_entry(section, put_string(put_string(entry + 48, group->name), NULL));
}

static void put_formula(struct section *section, const char *const *strings)
{
	u8 *at = section->next + 16;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(formulas[0]); i++)
		at = put_string(at, strings[i]);
	end_entry(section, at);
}

static void put_section(u8 *at, u16 first_page, u16 pages, const struct section *section)
{
	put_unaligned_be16(first_page, at);
	put_unaligned_be16(pages, at + 2);
	put_unaligned_be16(section->entries, at + 4);
}

/* @catalog is PVM_CATALOG_SIZE zeroes. */
void pvm_build_catalog(u8 *catalog)
{
	struct section event_list = { catalog + EVENTS_PAGE * PVM_PAGE };
	struct section group_list = { catalog + GROUPS_PAGE * PVM_PAGE };
	struct section formula_list = { catalog + FORMULAS_PAGE * PVM_PAGE };
	size_t i;

	for (i = 0; i < ARRAY_SIZE(groups); i++)
		put_group(&group_list, &event_list, &groups[i]);
	for (i = 0; i < ARRAY_SIZE(formulas); i++)
		put_formula(&formula_list, formulas[i]);

	put_unaligned_be32(0x32347837, catalog);
	put_unaligned_be32(PVM_CATALOG_SIZE / PVM_PAGE, catalog + 4);
	put_unaligned_be64(CATALOG_VERSION, catalog + 8);
	strscpy(catalog + 16, "20200101000000", 16);
	put_section(catalog + 0x48, EVENTS_PAGE, GROUPS_PAGE - EVENTS_PAGE, &event_list);
	put_section(catalog + 0x50, GROUPS_PAGE, 1, &group_list);
	put_section(catalog + 0x58, FORMULAS_PAGE, 1, &formula_list);
}
