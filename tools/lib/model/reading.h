/* SPDX-License-Identifier: GPL-2.0 */
/* What live events and logs are both read into. */
#ifndef MODEL_READING_H
#define MODEL_READING_H

#include <math.h>

#include "lib/pmu/scope.h"

enum gap {
	GAP_NONE,
	GAP_OUTAGE,
	GAP_RESET,
};

/**
 * struct reading - each event's amount in one place, in the present interval
 * @id: which chip, core, CPU, partition or pool
 * @present: the interval says anything of this place
 * @seconds: the interval's length
 * @gap: why some or all of its values are missing
 * @value: by column: the event's rise times its scale, or its level; NAN for none.
 *	A partition's is the sum over its virtual CPUs, and a chip's over its units
 * @width: how many there are, which in a log may be fewer than the columns
 * @outer: the nearest place whose counts include this one's, or NULL
 */
struct reading {
	const char *id;
	bool present;
	double seconds;
	enum gap gap;
	double *value;
	size_t width;
	const struct reading *outer;
};

/**
 * struct sheet - what one PMU counts in each place of one kind
 * @pmu: its name; the family's for the units of a chip
 * @kind: that PMU as formulas name it; see pmu_kind()
 * @scope: the kind of place
 * @modifiers: perf's letters if only some of the work is counted, such as "u"; or NULL
 * @machine: as metrics name it, or NULL if that is unknown or makes no difference
 * @levels: the values are levels, not amounts
 * @partial: the source may lack events that the machine has, as a log does
 * @offers: the name under which the source gives a column, or NULL if it cannot
 * @source: the source's own
 * @events: the columns.  Each is an event's name and the terms that do not
 *	come from the place, such as "HPM_PCYC,domain=3"
 * @reading: of each place
 * @count: how many
 */
struct sheet {
	const char *pmu;
	const char *kind;
	const struct scope *scope;
	const char *modifiers;
	const char *machine;
	bool levels;
	bool partial;
	const char *(*offers)(const struct sheet *sheet, const char *event);
	void *source;
	struct strings events;
	struct reading **reading;
	size_t count;
};

static inline double reading_value(const struct reading *reading, size_t column)
{
	return column < reading->width ? reading->value[column] : NAN;
}

/* A place around this one has counted the same, or would have but for a gap. */
static inline bool reading_is_within(const struct reading *reading, size_t column)
{
	while ((reading = reading->outer))
		if (reading->gap || !isnan(reading_value(reading, column)))
			return true;
	return false;
}

/* The interval's length: that of its longest reading */
static inline double sheet_seconds(const struct sheet *sheet)
{
	double seconds = 0;

	for (size_t i = 0; i < sheet->count; i++)
		if (sheet->reading[i]->present)
			seconds = fmax(seconds, sheet->reading[i]->seconds);
	return seconds;
}

static inline const char *gap_name(enum gap gap)
{
	return gap == GAP_OUTAGE ? "outage" : gap == GAP_RESET ? "reset" : NULL;
}

#endif /* MODEL_READING_H */
