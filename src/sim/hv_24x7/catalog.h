/* SPDX-License-Identifier: GPL-2.0 */
/* Writing a 24x7 catalog.  Pure code: the fwpmu command writes those of its machines. */
#ifndef FWPMU_SIM_HV_24X7_CATALOG_H
#define FWPMU_SIM_HV_24X7_CATALOG_H

#include "powervm.h"

#define PVM_RECORD_SIZE		64
#define PVM_FIRST_COUNTER	0x18	/* in a record */
#define PVM_SLOTS		4

struct pvm_event {
	const char *name, *desc, *long_desc;
};

/* A record, whose counters follow one another from @offset on; 0 for none */
struct pvm_group {
	const char *name;
	u8 domain;
	u16 offset;
	struct pvm_event events[PVM_SLOTS];
};

/* Name, description, expression and unit */
struct pvm_formula {
	const char *strings[4];
};

/**
 * struct pvm_catalog - what a catalog holds
 * @version: its version
 * @groups: the records, with their events
 * @nr_groups: their number
 * @formulas: the formulas, which get one page
 * @nr_formulas: their number
 * @event_pages: room for the events, which the caller knows to be enough
 * @group_pages: likewise for the groups
 * @odd_entry: the first event's entry gets an odd length
 */
struct pvm_catalog {
	u64 version;
	const struct pvm_group *groups;
	size_t nr_groups;
	const struct pvm_formula *formulas;
	size_t nr_formulas;
	u16 event_pages, group_pages;
	bool odd_entry;
};

static inline size_t pvm_catalog_size(const struct pvm_catalog *catalog)
{
	return (size_t)(2 + catalog->event_pages + catalog->group_pages) * PVM_PAGE;
}

void pvm_write_catalog(const struct pvm_catalog *catalog, u8 *bytes);

#endif /* FWPMU_SIM_HV_24X7_CATALOG_H */
