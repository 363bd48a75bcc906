// SPDX-License-Identifier: GPL-2.0
/*
 * The catalog of the default machine, which is like a small POWER9.  It has
 * the events that perf's metrics name, and one of each oddity that real
 * catalogs are known for.  Offsets and descriptions are our own.
 */
#include "catalog.h"

static const struct pvm_group groups[] = {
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

static const struct pvm_formula formulas[] = {
	{ { "CPI", "Cycles per instruction", "HPM_PCYC HPM_INST /", "cycles" } },
	{ { "BUSY", "Time outside the idle loop", "HPM_NON_IDLE_PCYC HPM_PCYC / 100 *", "%" } },
};

/* @bytes has room for PVM_CATALOG_SIZE. */
void pvm_default_catalog(u8 *bytes, bool odd_entry)
{
	const struct pvm_catalog catalog = {
		/* More than 32 bits, as on POWER9 */
		.version = 0x0000000900000001ULL,
		.groups = groups,
		.nr_groups = ARRAY_SIZE(groups),
		.formulas = formulas,
		.nr_formulas = ARRAY_SIZE(formulas),
		.event_pages = PVM_CATALOG_SIZE / PVM_PAGE - 3,
		.group_pages = 1,
		.odd_entry = odd_entry,
	};

	pvm_write_catalog(&catalog, bytes);
}
