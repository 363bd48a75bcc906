/* SPDX-License-Identifier: GPL-2.0 */
/* The nest units of a device tree, in either binding. */
#ifndef IMC_CATALOG_H
#define IMC_CATALOG_H

#include <fwpmu/text.h>
#include <fwpmu/tree.h>

/*
 * Units share event groups, so a small tree can describe a vast number of
 * sysfs files.  This bounds the sum, over all units, of events and chips.
 */
#define IMC_CATALOG_LIMIT	65536

#define IMC_CONTROL_SIZE	0x30
#define IMC_NO_CONTROL		U32_MAX

/* Of a unit's name; the rest of a file name is left for prefix and suffixes. */
#define IMC_STEM_MAX		64
#define IMC_EVENT_NAME_MAX	(FWPMU_NAME_MAX - sizeof(".scale") + 1)

/**
 * struct imc_catalog - a tree that is being read
 * @tree: the tree; set by the caller
 * @report: is told of each thing skipped, in printable ASCII; set by the caller
 * @root: the parent of the units
 * @reserved: /reserved-memory, or NULL
 * @not_nest: core, thread and trace units passed over so far
 */
struct imc_catalog {
	const struct fwpmu_tree *tree;
	void (*report)(struct imc_catalog *catalog, const char *message);
	const void *root;
	const void *reserved;
	unsigned int not_nest;
};

/**
 * struct imc_layout - a window, the memory where a chip's counters are posted
 * @size: its bytes
 * @control: offset of the control block, which lies inside; or IMC_NO_CONTROL
 */
struct imc_layout {
	u32 size;
	u32 control;
};

/**
 * struct imc_unit_desc - a nest unit with at least one chip and one event
 * @node: its node
 * @stem: the node's name without the unit address
 * @ima: it has the 2016 binding
 * @layout: of its window on each chip
 */
struct imc_unit_desc {
	const void *node;
	char stem[IMC_STEM_MAX + 1];
	bool ima;
	struct imc_layout layout;

	/* private: what chips and events inherit */
	u32 offset;
	u32 base;
	const void *group;
	const char *prefix;
	const char *scale;
	const char *unit;
};

/**
 * struct imc_chip_desc - a unit's window on one chip
 * @id: the chip's id; not negative, but a bad tree can repeat it
 * @address: physical and aligned; the window does not wrap
 */
struct imc_chip_desc {
	int id;
	u64 address;

	/* private: the position */
	const void *node;
	size_t next;
};

/**
 * struct imc_event_desc - a named counter
 * @node: its node
 * @name: fit for sysfs, but a bad tree can repeat it
 * @code: its offset in the window; imc_offset_fault() has passed it
 * @scale: a number, or NULL
 * @unit: printable ASCII, or NULL
 */
struct imc_event_desc {
	const void *node;
	char name[IMC_EVENT_NAME_MAX + 1];
	u32 code;
	const char *scale;
	const char *unit;
};

int imc_catalog_open(struct imc_catalog *catalog);

/* Each starts on a zeroed description, and returns false after the last. */
bool imc_next_unit(struct imc_catalog *catalog, struct imc_unit_desc *unit);
bool imc_next_chip(struct imc_catalog *catalog, const struct imc_unit_desc *unit,
		   struct imc_chip_desc *chip);
bool imc_next_event(struct imc_catalog *catalog, const struct imc_unit_desc *unit,
		    struct imc_event_desc *event);

__printf(4, 5)
void imc_report(struct imc_catalog *catalog, const struct imc_unit_desc *unit,
		const struct imc_event_desc *event, const char *fmt, ...);

const char *imc_offset_fault(const struct imc_layout *layout, u64 offset);

#endif /* IMC_CATALOG_H */
