// SPDX-License-Identifier: GPL-2.0
/* One figure over a whole log. */
#include "fwpmu-report/tally.h"
#include "lib/log/log.h"
#include "lib/model/fit.h"

/* After so many gaps in a row, a place that may leave has left. */
#define GONE_AFTER	2
/* For so many gaps, the machine has no ratio if a place's absence shifts that by so much. */
#define MISSED_FOR	30
#define SHIFT_MAX	0.02

/* Is the figure another with counts, or time, that are so many times larger? */
static bool depends(const struct figure *figure, double counts, double seconds)
{
	double *input __autofree = xcalloc(figure->inputs, sizeof(*input));
	double before, after;

	for (size_t i = 0; i < figure->inputs; i++)
		input[i] = 1e9 / (i + 1);
	before = figure_value(figure, input, 1);
	for (size_t i = 0; i < figure->inputs; i++)
		input[i] *= counts;
	after = figure_value(figure, input, seconds);
	return fabs(after - before) > fabs(before) * 1e-6;
}

struct tally *tally_new(struct sheet *sheet, const struct library *library, const char *name)
{
	struct figure figure;
	struct tally *tally;

	char *why __autofree = figure_fit(&figure, sheet, library, name);

	if (why)
		return NULL;
	if (!figure.inputs) {
		figure_free(&figure);
		return NULL;
	}
	tally = xcalloc(1, sizeof(*tally));
	*tally = (struct tally){
		.figure = figure, .name = xstrdup(figure.metric->name),
		.adds_up = depends(&figure, 2, 1), .timed = sheet->levels || depends(&figure, 1, 2),
		.now = sum_new(&figure), .filled = sum_new(&figure), .hour = sum_new(&figure),
		.peak = NAN, .busiest = NAN,
	};
	if (sheet->modifiers)
		append(&tally->name, ":", "%s", sheet->modifiers);
	return tally;
}

static bool is_there(const struct tally *tally, size_t place)
{
	const struct sheet *sheet = tally->figure.sheet;

	return tally->place[place].sum && sheet->reading[place]->present &&
	       !(sheet->scope->may_leave && tally->place[place].missed > GONE_AFTER);
}

/* An interval on its way into a tally.  It is @whole unless a place that is there had a gap. */
struct interval {
	struct tally *tally;
	struct clock clock;
	struct stretch time;
	bool whole;
};

static struct place_tally *place_for(struct tally *tally, size_t index)
{
	while (index >= tally->place_count)
		push(tally->place, tally->place_count, (struct place_tally){ .now = NAN, .peak = NAN });
	return &tally->place[index];
}

static void remember(struct tally *tally, size_t index, const struct sum *one)
{
	const struct figure *figure = &tally->figure;
	const struct reading *reading = figure->sheet->reading[index];
	struct place_tally *place = &tally->place[index];

	if (one) {
		place->last = place->last ?: sum_new(figure);
		memcpy(place->last, one, struct_size(one, input, figure->inputs));
	} else if (place->last && reading->gap && !reading->outer && place->missed <= MISSED_FOR) {
		sum_add(figure, tally->filled, place->last, 1);
	}
}

/* The ratio of what is left of a machine would pass for a peak or a dip of the whole. */
static bool is_shifted(struct tally *tally, double value)
{
	struct sum *filled = tally->filled;

	if (!filled->readings)
		return false;
	sum_add(&tally->figure, filled, tally->now, 1);
	filled->seconds = tally->now->seconds;
	return fabs(sum_figure(&tally->figure, filled) - value) > SHIFT_MAX * fabs(value);
}

static void add_place(void *context, size_t index, const struct sum *one)
{
	struct interval *interval = context;
	struct tally *tally = interval->tally;
	const struct figure *figure = &tally->figure;
	struct place_tally *place = place_for(tally, index);

	place->now = sum_figure(figure, one);
	if (!place->sum && !one && !figure->sheet->reading[index]->gap)
		return;
	place->sum = place->sum ?: sum_new(figure);
	if (one)
		sum_add(figure, place->sum, one, 1);
	if (one && sum_has_already(figure, figure->sheet->reading[index])) {
		place->within = place->within ?: sum_new(figure);
		sum_add(figure, place->within, one, 1);
	}
	place->missed = one ? 0 : place->missed + 1;
	interval->whole &= one || !is_there(tally, index);
	if (!tally->adds_up)
		remember(tally, index, one);
	if (place->now > place->peak || isnan(place->peak)) {
		place->peak = place->now;
		place->peak_clock = interval->clock;
	}
	if (!tally->chart_places || index >= LOG_PLACES_MAX)
		return;
	place->series = place->series ?: xcalloc(1, sizeof(*place->series));
	series_add(place->series, interval->time.from, interval->time.to, place->now);
}

void tally_glance(struct tally *tally)
{
	const struct sheet *sheet = tally->figure.sheet;

	for (size_t i = 0; i < sheet->count; i++)
		place_for(tally, i)->now = figure_of(&tally->figure, sheet->reading[i]);
}

void tally_add(struct tally *tally, struct clock clock, struct stretch time, bool untimed)
{
	struct interval interval = { tally, clock, time, true };
	struct sum *now = tally->now;
	double value = NAN;

	if (untimed && tally->timed) {
		tally->gaps++;
		tally_hole(tally, time);
		return;
	}
	sum_clear(&tally->figure, tally->filled);
	sum_machine(&tally->figure, now, add_place, &interval);
	if (now->readings) {
		tally->seconds += now->seconds;
		sum_add(&tally->figure, tally->hour, now, 1);
		for (size_t i = 0; i < tally->place_count; i++)
			if (is_there(tally, i))
				tally->place[i].present += now->seconds;
		if (interval.whole || !tally->adds_up)
			value = sum_figure(&tally->figure, now);
		if (is_shifted(tally, value))
			value = NAN;
	}
	tally->gaps += !interval.whole || !now->readings;
	if (!isnan(value))
		spread_add(&tally->spread, value);
	if (value > tally->peak || isnan(tally->peak)) {
		tally->peak = value;
		tally->peak_clock = clock;
	}
	if (tally->series && now->readings)
		series_add(tally->series, time.from, time.to, value);
	else if (tally->series)
		series_blank(tally->series, time.from, time.to);
}

void tally_hole(struct tally *tally, struct stretch time)
{
	if (tally->series)
		series_blank(tally->series, time.from, time.to);
	for_each(place, tally->place, tally->place_count) {
		place->now = NAN;
		if (place->series)
			series_add(place->series, time.from, time.to, NAN);
	}
}

void tally_next_hour(struct tally *tally, bool was_busiest)
{
	if (was_busiest)
		tally->busiest = sum_figure(&tally->figure, tally->hour);
	sum_clear(&tally->figure, tally->hour);
}

double tally_in_place(const struct figure *figure, size_t place)
{
	const struct tally *tally = tally_of(figure);
	struct sum *sum __autofree = NULL;

	if (place >= tally->place_count || !tally->place[place].sum)
		return NAN;
	sum = sum_new(figure);
	sum_add(figure, sum, tally->place[place].sum, 1);
	if (figure->sheet->scope->idles)
		sum->seconds += tally->seconds - tally->place[place].present;
	return sum_figure(figure, sum);
}

/* A gap is not a time of no traffic: in a rate, each place stands for all its time. */
static void add_share(const struct tally *tally, struct sum *all, const struct place_tally *place,
		      int sign)
{
	const struct sum *sum = place->sum, *within = place->within;
	double weight;

	if (!sum || (within && within->readings == sum->readings))
		return;
	weight = tally->timed && sum->seconds ? place->present / sum->seconds : 1;
	sum_add(&tally->figure, all, sum, sign * weight);
	if (within)
		sum_add(&tally->figure, all, within, -sign * weight);
	all->seconds = tally->seconds;
}

static struct sum *whole_sum(const struct tally *tally)
{
	struct sum *all = sum_new(&tally->figure);

	for_each(place, tally->place, tally->place_count)
		add_share(tally, all, place, 1);
	return all;
}

double tally_whole(const struct figure *figure)
{
	struct sum *all __autofree = whole_sum(tally_of(figure));

	return sum_figure(figure, all);
}

double *tally_without_each(const struct figure *figure)
{
	struct sum *all __autofree = whole_sum(tally_of(figure));
	struct sum *rest __autofree = sum_new(figure);
	const struct tally *tally = tally_of(figure);
	double *without = xcalloc(tally->place_count, sizeof(*without));

	for (size_t i = 0; i < tally->place_count; i++) {
		memcpy(rest, all, struct_size(all, input, figure->inputs));
		add_share(tally, rest, &tally->place[i], -1);
		without[i] = sum_figure(figure, rest);
	}
	return without;
}

const struct place_tally *tally_top(const struct figure *figure, size_t *index)
{
	const struct tally *tally = tally_of(figure);
	const struct place_tally *top = NULL;

	for_each(place, tally->place, tally->place_count)
		if (!isnan(place->peak) && (!top || place->peak > top->peak))
			top = place;
	if (top)
		*index = top - tally->place;
	return top;
}

size_t tally_places(const struct figure *figure)
{
	size_t count = 0;

	for_each(place, tally_of(figure)->place, tally_of(figure)->place_count)
		count += !!place->sum;
	return count;
}

void tally_free(struct tally *tally)
{
	for (size_t i = 0; i < tally->place_count; i++) {
		free(tally->place[i].series);
		free(tally->place[i].sum);
		free(tally->place[i].within);
		free(tally->place[i].last);
	}
	free(tally->name);
	free(tally->place);
	free(tally->now);
	free(tally->filled);
	free(tally->hour);
	free(tally->series);
	spread_free(&tally->spread);
	figure_free(&tally->figure);
	free(tally);
}
