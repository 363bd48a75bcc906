// SPDX-License-Identifier: GPL-2.0
/* Which views a log's figures make, and why a verdict or a metric is missing. */
#include "fwpmu-report/tally.h"
#include "fwpmu-report/views.h"
#include "lib/model/fit.h"
#include "lib/model/missing.h"
#include "lib/pmu/list.h"

#define EACH	"each"

static bool view_fits(const struct view *view, const struct sheet *sheet, const struct figures *figures)
{
	size_t found = 0;

	for (size_t i = 0; i < view->needs.count; i++)
		found += !!figures_find(figures, view->needs.item[i]);
	/* A log may have some links only, or no --machine: more than a CPI is worth showing. */
	for (size_t i = 0; i < view->metrics.count && view->needs.count == 1; i++)
		found += !!figures_find(figures, view->metrics.item[i]);
	return strings_has(&view->scopes, scope_kind(sheet->scope)) &&
	       found >= min_t(size_t, view->needs.count, 2);
}

size_t views_fit(const struct library *library, const struct sheet *sheet,
		 const struct figures *figures, struct panel **panels)
{
	struct panel others = { .sheet = sheet, .value = tally_in_place };
	size_t count = 0;

	for_each(view, library->views, library->view_count) {
		struct panel panel = { view, sheet, .value = tally_in_place };

		if (view_fits(view, sheet, figures))
			panel_show(&panel, figures, &view->metrics);
		if (panel.shown.count)
			panel_show(&panel, figures, &view->worst);
		if (panel.shown.count)
			push(*panels, count, panel);
	}
	for (size_t i = 0; i < figures->count; i++) {
		size_t in = 0;

		while (in < count &&
		       !figures_find(&(*panels)[in].shown, figures->item[i]->metric->name))
			in++;
		if (in == count)
			push(others.shown.item, others.shown.count, figures->item[i]);
	}
	if (others.shown.count)
		push(*panels, count, others);
	return count;
}

/* Without the word, a metric that ranks the places and has a chart to itself is drawn for each. */
static struct strings chart_metrics(const struct library *library, const struct view *view,
				    const char *text, bool *each)
{
	struct strings words __autostrings = strings_split(text, " ");
	struct strings names = {};

	*each = view && (starts_with(text, EACH " ") || strings_has(&view->rank, text));
	for_each(word, words.item, words.count) {
		struct strings some __autostrings = library_select(library, *word);

		for_each(name, some.item, some.count)
			strings_add(&names, *name);
	}
	return names;
}

struct figures views_chart(const struct library *library, const struct view *view, const char *text,
			   const struct figures *figures, bool *each)
{
	struct strings names __autostrings = chart_metrics(library, view, text, each);
	struct figures found = {};

	for_each(name, names.item, names.count) {
		struct figure *figure = figures_find(figures, *name);
		size_t place;

		if (figure && (*each ? !!tally_top(figure, &place) : !isnan(tally_of(figure)->peak)))
			push(found.item, found.count, figure);
	}
	return found;
}

bool views_chart_places(const struct library *library, const struct sheet *sheet, const char *name)
{
	for_each(view, library->views, library->view_count) {
		if (!strings_has(&view->scopes, scope_kind(sheet->scope)))
			continue;
		for_each(text, view->charts.item, view->charts.count) {
			struct strings names __autostrings = {};
			bool each;

			names = chart_metrics(library, view, *text, &each);
			if (each && strings_has(&names, name))
				return true;
		}
	}
	return false;
}

struct figures worst_figures(const struct section *section, const struct panel *panel)
{
	const struct view *view = panel->view;
	struct panel worst = {};

	if (view)
		panel_show(&worst, &section->figures, &view->worst);
	if (view && !worst.shown.count)
		panel_show(&worst, &section->figures, &(struct strings){ view->rank.item, !!view->rank.count });
	if (!worst.shown.count)
		push(worst.shown.item, worst.shown.count, panel->shown.item[0]);
	return worst.shown;
}

const struct figure *worst_in(const struct figures *figures, size_t place)
{
	const struct figure *worst = figures->item[0];

	for_each(figure, figures->item, figures->count)
		if (tally_peak(*figure, place) > tally_peak(worst, place) || isnan(tally_peak(worst, place)))
			worst = *figure;
	return worst;
}

struct ranking rank_by_peak(const struct figures *figures)
{
	size_t places = figures->item[0]->sheet->count;

	double *key __autofree = xcalloc(places, sizeof(*key));

	for (size_t i = 0; i < places; i++)
		key[i] = tally_peak(worst_in(figures, i), i);
	return rank_places(key, places);
}

/* The definition of a view's verdict that is about this PMU alone, or NULL */
static const struct metric *verdict_for(const struct library *library, const struct view *view,
					const struct sheet *sheet)
{
	for_each(metric, library->metrics, view->verdict.count ? library->metric_count : 0)
		if (!strcmp((*metric)->name, view->verdict.item[0]) && (*metric)->classes.count &&
		    (*metric)->pmu && !strcmp(pmu_kind((*metric)->pmu), sheet->kind))
			return *metric;
	return NULL;
}

/* With a command of the program that wrote the log */
static char *advice(const struct view *view, const struct log *log)
{
	for_each(command, view->recorders.item, view->recorders.count)
		if (starts_with(*command, log->format))
			return xasprintf("%s '%s' does so.", view->no_events, *command);
	return xstrdup(view->no_events);
}

void views_explain(const struct library *library, const struct log *log, struct sheet *sheet,
		   const struct figures *figures, struct strings *notes)
{
	for_each(view, library->views, library->view_count) {
		char *why __autofree = NULL;
		char *what __autofree = advice(view, log);
		const struct metric *metric = verdict_for(library, view, sheet);
		struct figure figure;

		if (!metric || figures_find(figures, metric->name))
			continue;
		if (!log->machine && *view->no_machine) {
			/* perf's "cycles" and "instructions" may be of any processor. */
			if (sheet->events.count > 2 || strcmp(log->format, "perf stat"))
				strings_add(notes, view->no_machine);
			continue;
		}
		why = figure_fit(&figure, sheet, library, metric->name);
		if (!why)
			figure_free(&figure);
		else if (*why)
			strings_addf(notes, "There is no %s class: %s. %s", view->heading, why, what);
	}
}

/* Of all sections' figures of this name, the best: a user's, and then one with a value */
static const struct figure *best_figure(const struct report *report, const char *name)
{
	const struct figure *best = NULL;

	for_each(section, report->section, ARRAY_SIZE(report->section)) {
		const struct figure *figure = figures_find(&section->figures, name);

		if (figure && section->intervals &&
		    (!best || !best->metric->asked || (figure->metric->asked && isnan(tally_whole(best)))))
			best = figure;
	}
	return best;
}

void views_explain_asked(struct report *report)
{
	struct strings names __autostrings = asked_names(&report->library);
	struct sheets sheets = { report->log.sheet, report->log.sheet_count };

	for_each(name, names.item, names.count) {
		char *text __autofree = NULL;
		const struct figure *figure = best_figure(report, *name);

		if (!figure || !figure->metric->asked)
			text = explain_missing(&report->library, &sheets, *name, figure);
		else if (isnan(tally_whole(figure)))
			text = xasprintf("%s has no figure for the whole log: %s", *name,
					 "an event was never counted, a divisor is 0, or its formula says NaN");
		if (text)
			strings_addf(&report->notes, "%s.", text);
	}
}
