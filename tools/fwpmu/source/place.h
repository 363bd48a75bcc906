/* SPDX-License-Identifier: GPL-2.0 */
/* One PMU's live counters in each place of one kind. */
#ifndef SOURCE_PLACE_H
#define SOURCE_PLACE_H

#include "family/family.h"
#include "source/batch.h"
#include "source/reading.h"

/**
 * struct place - one chip, core, CPU, partition or pool
 * @spot: which
 * @runs: its events
 * @run_count: how many runs
 * @lacks: the columns that have no event here
 * @seconds: the length of the last interval
 * @gap: why some of @value are NAN
 * @value: for each column; see struct sheet
 * @total: each column's rise since the start.  It has what was counted late,
 *	after a gap, too
 * @had_gap: since its members were last looked for
 */
struct place {
	struct spot spot;
	struct run **runs;
	size_t run_count;
	bool *lacks;

	double seconds;
	enum gap gap;
	double *value;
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
 * @name: the PMU's; the family's for the units of a chip, which count as one
 * @units: that PMU, or those units
 * @unit_count: how many
 * @scope: the kind
 * @sheet: what to count in each; NULL if these are not watched
 * @columns: the same as events
 * @number: the field of the scope's number_term
 * @member: that of its member_term
 * @place: those that were found, in order
 * @count: how many
 * @refused: places_has() met an event that this machine may not count
 * @silent: in the last interval, none of them answered
 */
struct places {
	const char *name;
	const struct pmu **units;
	size_t unit_count;
	const struct scope *scope;

	const struct sheet *sheet;
	struct column *columns;
	struct field number, member;
	struct place **place;
	size_t count;
	bool refused;
	bool silent;
};

/* Whether a column can be counted in such places.  @context is the struct places. */
bool places_has(void *context, const char *column);
/* Count the columns of @sheet, which must last and not change. */
void places_watch(struct places *places, const struct sheet *sheet);
struct place *places_find(const struct places *places, u64 number);
void places_add(struct places *places, struct place *place);
void places_free(struct places *places);

struct place *place_new(const struct places *places, const struct spot *spot);
/* Add the runs of one member, closed.  Returns the index of the first. */
size_t place_add_member(const struct places *places, struct place *place, unsigned int member);
bool place_has_member(const struct place *place, unsigned int member);
/* Drop the runs from @count on, which are closed. */
void place_truncate(struct place *place, size_t count);
/* Add up the last interval. */
void place_add_up(const struct places *places, struct place *place);
void place_free(struct place *place);

#endif /* SOURCE_PLACE_H */
