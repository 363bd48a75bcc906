// SPDX-License-Identifier: GPL-2.0
/* One metric over a whole log: always the formula of sums, never a mean of its results. */
#include <math.h>

#include "metric/tally.h"

/* After so many gaps in a row, a partition has stopped or a CPU is offline: it does no work. */
#define GONE_AFTER	2

struct lookup {
	const struct log *log;
	const struct log_sheet *sheet;
};

static bool log_has(void *context, const char *event)
{
	const struct lookup *lookup = context;

	return log_find(lookup->log, lookup->sheet, event) >= 0;
}

static size_t inputs(const struct tally *tally)
{
	return tally->fit.sheet.events.count;
}

static struct sums *sums_new(const struct tally *tally)
{
	return xcalloc(1, struct_size(tally->now, value, inputs(tally)));
}

static void sums_clear(const struct tally *tally, struct sums *sums)
{
	memset(sums, 0, struct_size(sums, value, inputs(tally)));
}

/* Is the figure another with counts, or time, that are so many times larger? */
static bool depends(const struct tally *tally, double counts, double seconds)
{
	double *value __autofree = xcalloc(inputs(tally), sizeof(*value));
	double before, after;

	for (size_t i = 0; i < inputs(tally); i++)
		value[i] = 1e9 / (i + 1);
	before = figure_value(tally->fit.figure, value, 1);
	for (size_t i = 0; i < inputs(tally); i++)
		value[i] *= counts;
	after = figure_value(tally->fit.figure, value, seconds);
	return fabs(after - before) > fabs(before) * 1e-6;
}

struct tally *tally_new(const struct log *log, const struct log_sheet *sheet,
			const struct library *library, const char *name, char **why)
{
	struct tally *tally = xcalloc(1, sizeof(*tally));
	struct lookup lookup = { log, sheet };

	tally->fit = (struct figures){
		.sheet = { .pmu = sheet->sheet.pmu, .scope = sheet->sheet.scope },
		.family = sheet->family, .machine = log->machine, .partial = true,
		.has = log_has, .context = &lookup,
	};
	*why = figures_add(&tally->fit, library, name);
	tally->fit.context = NULL;
	if (*why || !inputs(tally)) {
		tally_free(tally);
		return NULL;
	}

	tally->column = xcalloc(inputs(tally), sizeof(*tally->column));
	for (size_t i = 0; i < inputs(tally); i++)
		tally->column[i] = log_find(log, sheet, tally->fit.sheet.events.item[i]);
	tally->level = sheet_has_levels(&sheet->sheet);
	tally->may_leave = !strcmp(sheet->sheet.scope, "lpar") || !strcmp(sheet->sheet.scope, "cpu");
	tally->adds_up = depends(tally, 2, 1);
	tally->timed = tally->level || depends(tally, 1, 2);
	tally->now = sums_new(tally);
	tally->hour = sums_new(tally);
	tally->peak = NAN;
	tally->busiest = NAN;
	return tally;
}

double tally_figure(const struct tally *tally, const struct sums *sums)
{
	double *mean __autofree = NULL;

	if (!sums || !sums->readings)
		return NAN;
	if (!tally->level)
		return figure_value(tally->fit.figure, sums->value, sums->seconds);
	mean = xcalloc(inputs(tally), sizeof(*mean));
	for (size_t i = 0; i < inputs(tally); i++)
		mean[i] = sums->value[i] / sums->seconds;
	return figure_value(tally->fit.figure, mean, 1);
}

static void sums_add(const struct tally *tally, struct sums *to, const struct sums *from,
		     double weight)
{
	for (size_t i = 0; i < inputs(tally); i++)
		to->value[i] += from->value[i] * weight;
	to->readings += from->readings;
	to->seconds += from->seconds;
}

/* False if an input has a gap */
static bool gather(const struct tally *tally, const struct log_place *place, struct sums *one)
{
	double weight = tally->level ? place->reading.seconds : 1;

	for (size_t i = 0; i < inputs(tally); i++) {
		one->value[i] = log_value(place, tally->column[i]) * weight;
		if (isnan(one->value[i]))
			return false;
	}
	one->readings = 1;
	one->seconds = place->reading.seconds;
	return true;
}

static struct sums *place_sums(struct tally *tally, size_t index)
{
	if (index >= tally->place_count)
		tally->place = xgrow(tally->place, index + 1, sizeof(*tally->place));
	while (tally->place_count <= index)
		tally->place[tally->place_count++] = NULL;
	if (!tally->place[index]) {
		tally->place[index] = sums_new(tally);
		if (tally->chart_places)
			tally->place[index]->series = xcalloc(1, sizeof(struct series));
	}
	return tally->place[index];
}

static bool is_there(const struct tally *tally, const struct log_sheet *sheet, size_t place)
{
	return tally->place[place] && sheet->place[place]->present &&
	       !(tally->may_leave && tally->place[place]->missed > GONE_AFTER);
}

/* Add each place's reading to its sums and to the interval's.  False if one had a gap. */
static bool add_places(struct tally *tally, const struct log_sheet *sheet, double from, double to)
{
	struct sums *one __autofree = sums_new(tally);
	bool whole = true;

	for (size_t i = 0; i < sheet->place_count; i++) {
		bool good = sheet->place[i]->present && gather(tally, sheet->place[i], one);
		struct sums *sums = good || sheet->place[i]->reading.gap ? place_sums(tally, i) :
				    i < tally->place_count ? tally->place[i] : NULL;

		if (!sums)
			continue;
		if (good) {
			sums_add(tally, sums, one, 1);
			sums_add(tally, tally->now, one, 1);
		}
		sums->missed = good ? 0 : sums->missed + 1;
		whole &= good || !is_there(tally, sheet, i);
		if (sums->series)
			series_add(sums->series, from, to, good ? tally_figure(tally, one) : NAN);
	}
	return whole;
}

void tally_add(struct tally *tally, const struct log *log, const struct log_sheet *sheet,
	       double from, double to)
{
	struct sums *now = tally->now;
	double value = NAN;
	bool whole;

	sums_clear(tally, now);
	whole = add_places(tally, sheet, from, to);
	if (now->readings) {
		/* Places are read side by side. */
		now->seconds /= now->readings;
		tally->seconds += now->seconds;
		sums_add(tally, tally->hour, now, 1);
		for (size_t i = 0; i < tally->place_count; i++)
			if (is_there(tally, sheet, i))
				tally->place[i]->present += now->seconds;
		if (whole || !tally->adds_up)
			value = tally_figure(tally, now);
	}

	tally->gaps += !whole || !now->readings;
	if (!isnan(value))
		spread_add(&tally->spread, value);
	if (value > tally->peak || isnan(tally->peak)) {
		tally->peak = value;
		tally->peak_clock = log->clock;
	}
	if (tally->series)
		series_add(tally->series, from, to, value);
}

void tally_hole(struct tally *tally, double from, double to)
{
	if (tally->series)
		series_add(tally->series, from, to, NAN);
	for (size_t i = 0; tally->chart_places && i < tally->place_count; i++)
		if (tally->place[i])
			series_add(tally->place[i]->series, from, to, NAN);
}

void tally_next_hour(struct tally *tally, bool was_busiest)
{
	if (was_busiest)
		tally->busiest = tally_figure(tally, tally->hour);
	sums_clear(tally, tally->hour);
}

/* A gap is not a time of no traffic: in a rate, each place stands for all its time. */
double tally_whole(const struct tally *tally)
{
	struct sums *all __autofree = sums_new(tally);

	for (size_t i = 0; i < tally->place_count; i++) {
		const struct sums *place = tally->place[i];

		if (place)
			sums_add(tally, all, place,
				 tally->timed && place->seconds ? place->present / place->seconds : 1);
	}
	all->seconds = tally->seconds;
	return tally_figure(tally, all);
}

void tally_free(struct tally *tally)
{
	for (size_t i = 0; i < tally->place_count; i++) {
		if (tally->place[i])
			free(tally->place[i]->series);
		free(tally->place[i]);
	}
	free(tally->place);
	free(tally->now);
	free(tally->hour);
	free(tally->series);
	free(tally->column);
	spread_free(&tally->spread);
	figures_free(&tally->fit);
	free(tally);
}
