// SPDX-License-Identifier: GPL-2.0
/* What a chart shows. */
#include "fwpmu-report/chart.h"
#include "fwpmu-report/views.h"

static struct trace measured(struct chart *chart, const struct series *series)
{
	struct trace trace = series_trace(series);

	/* fmin() and fmax() pass over a break. */
	for_each(point, trace.point, trace.points) {
		chart->low = fmin(chart->low, point->value);
		chart->high = fmax(chart->high, point->value);
	}
	return trace;
}

/* Takes @name. */
static void add_line(struct chart *chart, const struct series *series, char *name, int colour)
{
	push(chart->lines, chart->count, (struct chart_line){ measured(chart, series), name, colour });
}

/* The highest of the figures in one place, to free; or NULL if it has none */
static struct series *place_series(const struct figures *figures, size_t place)
{
	struct series *series = NULL;

	for_each(figure, figures->item, figures->count) {
		const struct tally *tally = tally_of(*figure);

		if (isnan(tally_peak(*figure, place)) || !tally->place[place].series)
			continue;
		series = series ?: series_like(tally->series);
		series_merge(series, tally->place[place].series, true);
	}
	return series;
}

static void add_places(struct chart *chart, const struct figures *figures, const struct cast *cast)
{
	struct series *band __autofree = series_like(tally_of(figures->item[0])->series);
	const struct sheet *sheet = figures->item[0]->sheet;

	for (size_t i = 0; i < sheet->count; i++) {
		struct series *series __autofree = place_series(figures, i);
		int colour = cast_colour(cast, sheet->scope->name, sheet->reading[i]->id);

		if (series && colour >= 0)
			add_line(chart, series, place_text(sheet, sheet->reading[i]->id), colour);
		if (series && colour < 0) {
			series_merge(band, series, false);
			chart->others++;
		}
	}
	chart->band = measured(chart, band);
}

static char *title_of(const struct figures *figures, bool each)
{
	const struct metric *first = figures->item[0]->metric, *last = figures->item[figures->count - 1]->metric;
	const char *unit = strcmp(first->unit, "1/s") ? first->unit : "a second";
	char *title = NULL;

	if (each && first != last)
		append(&title, "", "the highest of %s to %s", first->heading, last->heading);
	for (size_t i = 0; (!each || first == last) && i < figures->count; i++)
		append(&title, ", ", "%s", figures->item[i]->metric->name);
	if (*unit)
		append(&title, " ", "(%s)", unit);
	if (each)
		append(&title, ", ", "by %s", figures->item[0]->sheet->scope->name);
	else if (tally_places(figures->item[0]) > 1)
		append(&title, ", ", "all together");
	return title;
}

struct chart chart_of(const struct report *report, const struct section *section, const struct view *view,
		      const char *text, const struct cast *cast)
{
	struct chart chart = {
		.time = { report->start + report->shift, report->end + report->shift },
		.dated = report->first.dated,
	};
	bool each;
	struct figures figures = views_chart(&report->library, view, text, &section->figures, &each);

	for (size_t i = 0; i < figures.count; i++) {
		const struct figure *figure = figures.item[i];

		chart.limit = fmax(chart.limit, figure->metric->limit);
		if (!each)
			add_line(&chart, tally_of(figure)->series, xstrdup(figure->metric->name), i % COLOURS);
	}
	if (figures.count && each)
		add_places(&chart, &figures, cast);
	if (figures.count) {
		chart.title = title_of(&figures, each);
		chart.machine = series_trace(tally_of(figures.item[0])->series);
	}
	chart.high = fmax(chart.high, chart.limit);
	free(figures.item);
	return chart;
}

void chart_free(struct chart *chart)
{
	for_each(line, chart->lines, chart->count) {
		trace_free(&line->trace);
		free(line->name);
	}
	free(chart->lines);
	free(chart->title);
	trace_free(&chart->band);
	trace_free(&chart->machine);
}
