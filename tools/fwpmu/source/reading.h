/* SPDX-License-Identifier: GPL-2.0 */
/* What live events and logs are both read into. */
#ifndef READING_H
#define READING_H

#include "source/gap.h"
#include "system/event_text.h"

/**
 * struct sheet - what one PMU counts in each place of one kind
 * @pmu: its name; "imc" stands for all nest PMUs
 * @scope: "chip", "core", "cpu", "lpar" or "pool"; or "machine", the one place
 *	of events whose own terms say where they count
 * @events: the columns.  Each is an event's name and the terms that do not
 *	come from the place, such as "PM_PB_CYC" or "HPM_PCYC,domain=3".  A core
 *	is domain 2 unless a term says otherwise.  In a pool, "?" in the name
 *	stands for the place: "host_?_max"
 *
 * A place's value for a column is the event's rise times its scale, or in a pool
 * its level; NAN where there is none.  A partition's is the sum over its virtual
 * CPUs, and a chip's the sum over the nest PMUs that have the event.
 */
struct sheet {
	const char *pmu;
	const char *scope;
	struct strings events;
};

static inline bool sheet_has_levels(const struct sheet *sheet)
{
	return !strcmp(sheet->scope, "pool");
}

/**
 * struct reading - one place in one interval
 * @id: which chip, core, CPU, partition or pool
 * @seconds: the interval's length
 * @gap: why some or all of its values are missing
 */
struct reading {
	const char *id;
	double seconds;
	enum gap gap;
};

#endif /* READING_H */
