// SPDX-License-Identifier: GPL-2.0
/* Which views a log's figures make. */
#include "fwpmu-report/tally.h"
#include "fwpmu-report/views.h"
#include "lib/model/fit.h"
#include "lib/pmu/list.h"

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

void views_explain(const struct library *library, const struct log *log, struct sheet *sheet,
		   const struct figures *figures, struct strings *notes)
{
	for_each(view, library->views, library->view_count) {
		char *why __autofree = NULL;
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
			strings_addf(notes, "There is no %s class: %s. %s", view->heading, why,
				     view->no_events);
	}
}
