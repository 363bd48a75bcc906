/* SPDX-License-Identifier: GPL-2.0 */
/* One PMU's live counters in each place of one kind. */
#ifndef LIVE_PLACE_H
#define LIVE_PLACE_H

#include "lib/live/batch.h"
#include "lib/model/figure.h"
#include "lib/pmu/family.h"

/**
 * struct place - one chip, core, CPU, partition or pool
 * @reading: of the last interval
 * @spot: which
 * @runs: its events
 * @run_count: how many runs
 * @lacks: the columns that have no event here
 * @total: each column's rise since the start.  It has what was counted late,
 *	after a gap, too
 * @had_gap: since its members were last looked for
 */
struct place {
	struct reading reading;
	struct spot spot;
	struct run **runs;
	size_t run_count;
	bool *lacks;

	double *total;
	bool had_gap;
};

/* A column's event in each PMU that has it, with 0 for the place */
struct column {
	struct event *events;
	size_t count;
	int cpu;		/* its own, or -1 for the place's */
};

/**
 * struct places - the places of one kind that one PMU counts in
 * @sheet: what to count in each, and those that were found, in order
 * @figures: all that anybody wants of it
 * @units: that PMU, or the units of a chip, which count as one
 * @unit_count: how many
 * @columns: the sheet's, as events; NULL if these places are not watched
 * @number: the field of the scope's number_term
 * @member: that of its member_term
 * @refused: why this machine may not count an event that places_offer() met
 * @silent: in the last interval, none of them answered
 */
struct places {
	struct sheet sheet;
	struct figures figures;
	const struct pmu **units;
	size_t unit_count;
	struct column *columns;
	struct field number, member;
	const char *refused;
	bool silent;
};

static inline struct place *place_at(const struct sheet *sheet, size_t index)
{
	return container_of(sheet->reading[index], struct place, reading);
}

/* For their sheet's offers() */
const char *places_offer(const struct sheet *sheet, const char *column);
/* Count the columns that the sheet has now, after which it may not gain more. */
void places_watch(struct places *places);
struct place *places_find(const struct places *places, u64 number);
void places_add(struct places *places, struct place *place);

struct place *place_new(const struct places *places, const struct spot *spot);
/* Add the runs of one member, closed.  Returns the index of the first. */
size_t place_add_member(const struct places *places, struct place *place, unsigned int member);
bool place_has_member(const struct place *place, unsigned int member);
unsigned int place_members(const struct place *place);
/* Drop the runs from @count on, which are closed. */
void place_truncate(struct place *place, size_t count);
/* Add up the last interval. */
void place_add_up(const struct places *places, struct place *place);
/* False if the figure needs an event that this place lacks, as one pool does. */
bool place_has_figure(const struct place *place, const struct figure *figure);
void place_free(struct place *place);

#endif /* LIVE_PLACE_H */
