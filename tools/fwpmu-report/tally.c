// SPDX-License-Identifier: GPL-2.0
/* One figure over a whole log. */
#include "fwpmu-report/tally.h"
#include "lib/model/fit.h"

/* After so many gaps in a row, a place that may leave has left. */
#define GONE_AFTER	2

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
		.now = sum_new(&figure), .hour = sum_new(&figure), .peak = NAN, .busiest = NAN,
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
	struct stretch time;
	bool whole;
};

static void add_place(void *context, size_t index, const struct sum *one)
{
	struct interval *interval = context;
	struct tally *tally = interval->tally;
	const struct figure *figure = &tally->figure;
	struct place_tally *place;

	if (index == tally->place_count)
		push(tally->place, tally->place_count, (struct place_tally){});
	place = &tally->place[index];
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
	if (!tally->chart_places)
		return;
	place->series = place->series ?: xcalloc(1, sizeof(*place->series));
	series_add(place->series, interval->time.from, interval->time.to, sum_figure(figure, one));
}

void tally_add(struct tally *tally, struct clock clock, struct stretch time, bool untimed)
{
	struct interval interval = { tally, time, true };
	struct sum *now = tally->now;
	double value = NAN;

	if (untimed && tally->timed) {
		tally->gaps++;
		tally_hole(tally, time);
		return;
	}
	sum_machine(&tally->figure, now, add_place, &interval);
	if (now->readings) {
		tally->seconds += now->seconds;
		sum_add(&tally->figure, tally->hour, now, 1);
		for (size_t i = 0; i < tally->place_count; i++)
			if (is_there(tally, i))
				tally->place[i].present += now->seconds;
		if (interval.whole || !tally->adds_up)
			value = sum_figure(&tally->figure, now);
	}
	tally->gaps += !interval.whole || !now->readings;
	if (!isnan(value))
		spread_add(&tally->spread, value);
	if (value > tally->peak || isnan(tally->peak)) {
		tally->peak = value;
		tally->peak_clock = clock;
	}
	if (tally->series)
		series_add(tally->series, time.from, time.to, value);
}

void tally_hole(struct tally *tally, struct stretch time)
{
	if (tally->series)
		series_add(tally->series, time.from, time.to, NAN);
	for (size_t i = 0; i < tally->place_count; i++)
		if (tally->place[i].series)
			series_add(tally->place[i].series, time.from, time.to, NAN);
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
double tally_whole(const struct figure *figure)
{
	const struct tally *tally = tally_of(figure);
	struct sum *all __autofree = sum_new(figure);

	for (size_t i = 0; i < tally->place_count; i++) {
		const struct sum *sum = tally->place[i].sum, *within = tally->place[i].within;
		double weight;

		if (!sum || (within && within->readings == sum->readings))
			continue;
		weight = tally->timed && sum->seconds ? tally->place[i].present / sum->seconds : 1;
		sum_add(figure, all, sum, weight);
		if (within)
			sum_add(figure, all, within, -weight);
	}
	all->seconds = tally->seconds;
	return sum_figure(figure, all);
}

void tally_free(struct tally *tally)
{
	for (size_t i = 0; i < tally->place_count; i++) {
		free(tally->place[i].series);
		free(tally->place[i].sum);
		free(tally->place[i].within);
	}
	free(tally->name);
	free(tally->place);
	free(tally->now);
	free(tally->hour);
	free(tally->series);
	spread_free(&tally->spread);
	figure_free(&tally->figure);
	free(tally);
}
