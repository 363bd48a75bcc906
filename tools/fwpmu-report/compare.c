// SPDX-License-Identifier: GPL-2.0
/* Two reports, like against like. */
#include "fwpmu-report/compare.h"
#include "lib/base/json.h"

/* A smaller change of the machine's figure gets no verdict, and a place's is not named. */
#define VERDICT_PERCENT	2
#define MOVER_PERCENT	5
/* Nor is one that did less than this part of what the first did. */
#define MOVER_PART	0.2
/* Lengths that differ by less are the same. */
#define LENGTH_SLACK	0.001

/* The figure of this name that has a value; with @like, one of its kind of place, and of its PMU if any is. */
static const struct figure *figure_in(const struct report *report, const char *name,
				      const struct figure *like)
{
	const struct figure *found = NULL;

	for_each(section, report->section, LOG_SHEETS_MAX) {
		if (!section->intervals ||
		    (like && strcmp(section->sheet->scope->name, like->sheet->scope->name)))
			continue;
		for_each(figure, section->figures.item, section->figures.count)
			if (!strcmp(figure_name(*figure), name) && !isnan(tally_whole(*figure)) &&
			    (!found || (like && !strcmp(section->sheet->pmu, like->sheet->pmu))))
				found = *figure;
	}
	return found;
}

static void pair_up(struct change *change, const struct report *pair, const char *name,
		    struct strings *notes)
{
	const struct figure **figure = change->figure;

	for_each(section, pair->section, LOG_SHEETS_MAX) {
		for_each(before, section->figures.item, section->intervals ? section->figures.count : 0) {
			if (strcmp(figure_name(*before), name) || isnan(tally_whole(*before)))
				continue;
			figure[0] = *before;
			figure[1] = figure_in(&pair[1], name, *before);
			if (figure[1])
				return;
		}
	}
	figure[0] = figure_in(&pair[0], name, NULL);
	figure[1] = figure_in(&pair[1], name, NULL);
	if (figure[0] && figure[1]) {
		char *note __autofree = xasprintf("What the first log has by %s and the second by %s is not compared: they are not the same work.",
						  figure[0]->sheet->scope->name, figure[1]->sheet->scope->name);

		strings_add_once(notes, note);
		figure[1] = NULL;
	}
}

/* An amount grows with its log, so the second is taken to the length of the first. */
static double scale_of(const struct change *change, struct strings *notes)
{
	const struct tally *before, *after;

	if (!change->figure[0] || !change->figure[1])
		return 1;
	before = tally_of(change->figure[0]);
	after = tally_of(change->figure[1]);
	if (!after->adds_up || after->timed || fabs(before->seconds - after->seconds) <= LENGTH_SLACK * after->seconds)
		return 1;
	strings_add_once(notes, "The logs differ in length, so the amounts of the second are scaled to the length of the first.");
	return before->seconds && after->seconds ? before->seconds / after->seconds : NAN;
}

static struct shift shift_of(const struct figure *figure, double before, double after)
{
	struct shift shift = { { before, after }, figure->metric->classes.count ? NAN : after - before };
	double seen = pow(10, -figure->metric->decimals) / 2;

	shift.percent = 100 * shift.amount / fabs(before);
	if (figure->metric->better && fabs(shift.percent) >= VERDICT_PERCENT && fabs(shift.amount) >= seen)
		shift.verdict = shift.amount * figure->metric->better > 0 ? "better" : "worse";
	return shift;
}

/* A place in both logs: its own figure, and what it adds to the machine's */
struct suspect {
	const char *id;
	double value[2], adds[2], effect;
};

struct suspects {
	struct suspect *item;
	size_t count;
	json_t *index;
};

static void add_suspects(struct suspects *suspects, const struct figure *figure, int side, double scale)
{
	double *without __autofree = tally_without_each(figure);
	double whole = tally_whole(figure);

	for (size_t i = 0; i < tally_of(figure)->place_count; i++) {
		const char *id = figure->sheet->reading[i]->id;
		size_t at = json_integer_value(json_object_get(suspects->index, id));

		if (isnan(tally_in_place(figure, i)))
			continue;
		if (!at) {
			push(suspects->item, suspects->count, (struct suspect){ id, { NAN, NAN } });
			at = suspects->count;
			json_object_set_new_nocheck(suspects->index, id, json_integer(at));
		}
		suspects->item[at - 1].value[side] = tally_in_place(figure, i) * scale;
		suspects->item[at - 1].adds[side] = isnan(without[i]) ? 0 : (whole - without[i]) * scale;
	}
}

static void find_movers(struct change *change, double scale)
{
	struct suspects suspects = { .index = json_object() };
	const struct figure *figure = change->figure[0];
	double seen = pow(10, -figure->metric->decimals) / 2;
	struct ranking ranking;
	double *key;

	add_suspects(&suspects, change->figure[0], 0, 1);
	add_suspects(&suspects, change->figure[1], 1, scale);
	key = xcalloc(suspects.count, sizeof(*key));
	for (size_t i = 0; i < suspects.count; i++) {
		const struct suspect *one = &suspects.item[i];
		struct shift own = shift_of(figure, one->value[0], one->value[1]);
		double effect = one->adds[1] - one->adds[0];

		/* One that stays as it was while the rest moves has an effect too, but the other way. */
		if (!tally_of(figure)->adds_up && fabs(change->whole.percent) >= VERDICT_PERCENT &&
		    effect * change->whole.amount < 0)
			effect *= MOVER_PART / 2;
		key[i] = fabs(own.percent) < MOVER_PERCENT || fabs(own.amount) < seen ? NAN : fabs(effect);
	}
	ranking = rank_places(key, suspects.count);
	for_each(at, ranking.place, suspects.count > 1 ? min_t(size_t, ranking.count, MOVERS_MAX) : 0) {
		const struct suspect *one = &suspects.item[*at];

		if (key[*at] >= MOVER_PART * key[*ranking.place])
			change->movers[change->mover_count++] = (struct mover){
				one->id, shift_of(figure, one->value[0], one->value[1])
			};
	}
	free(ranking.place);
	free(key);
	free(suspects.item);
	json_decref(suspects.index);
}

static struct change change_of(const struct report *pair, const char *name, struct strings *notes)
{
	struct change change = {};
	const struct figure *const *figure = change.figure;
	double scale;

	pair_up(&change, pair, name, notes);
	scale = scale_of(&change, notes);
	change.whole = shift_of(change_figure(&change), figure[0] ? tally_whole(figure[0]) : NAN,
				figure[1] ? tally_whole(figure[1]) * scale : NAN);
	if (!figure[0] || !figure[1] || figure[0]->metric->classes.count)
		return change;
	find_movers(&change, scale);
	if (tally_places(figure[0]) != tally_places(figure[1])) {
		char *note __autofree = xasprintf("Of the kind %s, the first log has %zu and the second %zu.",
						  figure[0]->sheet->scope->name, tally_places(figure[0]),
						  tally_places(figure[1]));

		strings_add_once(notes, note);
	}
	return change;
}

struct comparison comparison_of(const struct report *pair)
{
	struct figures figures = whole_figures(pair, 2);
	struct comparison all = {};

	for_each(figure, figures.item, figures.count)
		push(all.changes, all.count, change_of(pair, figure_name(*figure), &all.notes));
	free(figures.item);
	return all;
}

void comparison_free(struct comparison *comparison)
{
	free(comparison->changes);
	strings_free(&comparison->notes);
}
