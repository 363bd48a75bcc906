// SPDX-License-Identifier: GPL-2.0
/* From a sheet's columns to each place's events, and from their counts back to columns. */
#include <math.h>

#include "lib/live/place.h"
#include "lib/live/witness.h"

/*
 * A virtual CPU that is absent for so long, while others of its partition
 * answer, has been removed.  Until then it may be the last of them to return.
 */
#define REMOVED_SECONDS	10

static bool build_event(const struct places *places, const struct pmu *pmu, const char *column,
			const char *id, struct event *event)
{
	const struct scope *scope = places->sheet.scope;

	char *terms __autofree = scope->terms ? scope->terms(pmu, column, id) : xstrdup(column);
	char *problem __autofree = terms ? event_build(event, pmu, terms) : NULL;

	return terms && !problem;
}

static struct column build_column(const struct places *places, const char *text, const char *id)
{
	char *terms __autofree = NULL;
	char *cpu __autofree = NULL;
	struct event_text parts __autoevent = { .terms = strings_split(text, ",") };
	struct column column = { .events = xcalloc(places->unit_count, sizeof(*column.events)) };

	cpu = event_text_take(&parts, "cpu");
	terms = event_text_column(&parts);
	column.cpu = cpu ? atoi(cpu) : -1;
	/* Only a name says which unit is meant. */
	if (places->unit_count > 1 && terms[strcspn(terms, ",=")] == '=')
		return column;
	for (size_t i = 0; i < places->unit_count; i++)
		column.count += build_event(places, places->units[i], terms, id,
					    &column.events[column.count]);
	return column;
}

const char *places_offer(const struct sheet *sheet, const char *text)
{
	struct places *places = sheet->source;
	const struct pmu *pmu = places->units[0];
	struct column column = build_column(places, text, NULL);
	bool has = column.count;

	/* Where permission goes by the event and not by the place, it is known at once. */
	if (has && pmu->family->refusal && !pmu->family->answers) {
		int err = event_try(column.events, pmu_cpu(pmu));

		check_permission(err);
		has = !refusal_of(pmu, err);
		places->refused = has ? places->refused : refusal_of(pmu, err);
	}
	free(column.events);
	return has ? text : NULL;
}

void places_watch(struct places *places)
{
	const struct sheet *sheet = &places->sheet;
	const struct scope *scope = sheet->scope;

	places->columns = xcalloc(sheet->events.count, sizeof(*places->columns));
	for (size_t i = 0; i < sheet->events.count; i++)
		places->columns[i] = build_column(places, sheet->events.item[i], NULL);
	if (scope->number_term)
		event_field(places->units[0], scope->number_term, &places->number);
	if (scope->member_term)
		event_field(places->units[0], scope->member_term, &places->member);
}

/* Where a place of this number is, or belongs */
static size_t position(const struct places *places, u64 number)
{
	size_t low = 0, high = places->sheet.count;

	while (low < high) {
		size_t middle = (low + high) / 2;

		if (place_at(&places->sheet, middle)->spot.number < number)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct place *places_find(const struct places *places, u64 number)
{
	size_t at = position(places, number);

	return at < places->sheet.count && place_at(&places->sheet, at)->spot.number == number ?
	       place_at(&places->sheet, at) : NULL;
}

void places_add(struct places *places, struct place *place)
{
	size_t at = position(places, place->spot.number);
	struct sheet *sheet = &places->sheet;

	push(sheet->reading, sheet->count, NULL);
	memmove(sheet->reading + at + 1, sheet->reading + at, (sheet->count - 1 - at) * sizeof(place));
	sheet->reading[at] = &place->reading;
}

struct place *place_new(const struct places *places, const struct spot *spot)
{
	size_t columns = places->sheet.events.count;
	struct place *place = xcalloc(1, sizeof(*place));

	place->spot = *spot;
	place->lacks = xcalloc(columns, sizeof(*place->lacks));
	place->reading = (struct reading){
		.id = place->spot.id, .present = true, .value = xcalloc(columns, sizeof(double)),
		.width = columns,
	};
	place->total = xcalloc(columns, sizeof(*place->total));
	return place;
}

static bool share_a_call(const struct event *a, const struct event *b)
{
	return a->pmu == b->pmu && !((a->config[0] ^ b->config[0]) & a->pmu->family->call_bits);
}

/* A run from @first on that can take @event, or a new one */
static struct run *run_for(const struct places *places, struct place *place, size_t first,
			   const struct event *event)
{
	/* The events of the machine lie in different places, and fail one by one. */
	size_t room = places->sheet.scope == &machine_scope ? 1 :
		      min(places->sheet.events.count, run_limit(event->pmu));
	struct run *run;

	for (size_t i = first; i < place->run_count; i++)
		if (share_a_call(&place->runs[i]->counter[0].event, event) && place->runs[i]->count < room)
			return place->runs[i];

	run = xcalloc(1, struct_size(run, counter, room + needs_witness(event->pmu)));
	run->owner = places->sheet.scope->guessed ? (void *)place : needs_witness(event->pmu) ? run : NULL;
	push(place->runs, place->run_count, run);
	return run;
}

size_t place_add_member(const struct places *places, struct place *place, unsigned int member)
{
	bool by_id = places->sheet.scope->terms && !places->sheet.scope->number_term;
	const struct strings *names = &places->sheet.events;
	size_t first = place->run_count;

	for (size_t i = 0; i < names->count; i++) {
		struct column column = by_id ? build_column(places, names->item[i], place->spot.id) :
					       places->columns[i];

		place->lacks[i] = !column.count;
		for (size_t u = 0; u < column.count; u++) {
			struct run *run = run_for(places, place, first, &column.events[u]);
			struct counter *counter = &run->counter[run->count++];

			run->cpu = column.cpu < 0 ? place->spot.cpu : column.cpu;
			run->member = member;
			*counter = (struct counter){ column.events[u], i, { .gap = GAP_OUTAGE } };
			event_put(&counter->event, &places->number, place->spot.number);
			event_put(&counter->event, &places->member, member);
		}
		if (by_id)
			free(column.events);
	}
	for (size_t i = first; i < place->run_count; i++)
		witness_add(place->runs[i]);
	return first;
}

bool place_has_member(const struct place *place, unsigned int member)
{
	for (size_t i = 0; i < place->run_count; i++)
		if (place->runs[i]->member == member)
			return true;
	return false;
}

unsigned int place_members(const struct place *place)
{
	unsigned int members = 0;

	for (size_t i = 0; i < place->run_count; i++)
		members += !i || place->runs[i]->member != place->runs[i - 1]->member;
	return members;
}

void place_truncate(struct place *place, size_t count)
{
	while (place->run_count > count)
		free(place->runs[--place->run_count]);
}

void place_free(struct place *place)
{
	place_truncate(place, 0);
	free(place->runs);
	free(place->lacks);
	free(place->reading.value);
	free(place->total);
	free(place);
}

/* Returns true if any of its counters moved. */
static bool add_run(struct place *place, const struct run *run)
{
	const struct pmu *pmu = run->counter[0].event.pmu;
	bool moved = false;

	for (size_t i = 0; i < run->count && run->counter[i].column != NO_COLUMN; i++) {
		const struct counter *counter = &run->counter[i];
		const struct track *track = &counter->track;
		double amount = counter->event.scale *
				(pmu->family->levels ? track->value : track->delta);

		place->reading.value[counter->column] += track->gap ? NAN : amount;
		place->reading.gap = place->reading.gap ?: track->gap;
		if (!track->jumped)
			place->total[counter->column] += counter->event.scale * track->delta;
		moved |= track->delta;
	}
	return moved;
}

void place_add_up(const struct places *places, struct place *place)
{
	size_t columns = places->sheet.events.count;
	bool moved = false, answered = false;

	place->reading.gap = GAP_NONE;
	memset(place->reading.value, 0, columns * sizeof(*place->reading.value));
	for (size_t i = 0; i < place->run_count && !answered; i++) {
		place->reading.seconds = place->runs[i]->seconds;
		answered = !place->runs[i]->counter[0].track.gap;
	}

	for (size_t i = 0; i < place->run_count; i++) {
		struct run *run = place->runs[i];

		if (!run->absent)
			run->gone_seconds = 0;
		if (!answered || run->gone_seconds < REMOVED_SECONDS)
			moved |= add_run(place, run);
		if (run->absent && answered && places->sheet.scope->member_term)
			run->gone_seconds += place->reading.seconds;
	}

	/* The in-tree driver does not notice a stopped engine. */
	if (places->sheet.scope->never_quiet && !places->units[0]->ours && !moved)
		place->reading.gap = GAP_OUTAGE;
	place->had_gap |= place->reading.gap;
	/* What spoils one counter of a place puts the others in doubt. */
	for (size_t i = 0; i < columns; i++)
		if (place->lacks[i] || (place->reading.gap && places->sheet.scope != &machine_scope))
			place->reading.value[i] = NAN;
}

bool place_has_figure(const struct place *place, const struct figure *figure)
{
	for (size_t i = 0; i < figure->inputs; i++)
		if (place->lacks[figure->column[i]])
			return false;
	return true;
}
