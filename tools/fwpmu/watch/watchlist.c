// SPDX-License-Identifier: GPL-2.0
/* What "fwpmu watch" shows: views, metrics and events, fitted to the live PMUs. */
#include "fwpmu/pmu/server.h"
#include "fwpmu/watch/watchlist.h"
#include "lib/model/fit.h"
#include "lib/model/missing.h"
#include "lib/pmu/list.h"

/* The family that its formulas name, or those that count in its places, as "a or b"; or NULL */
static char *families_for(const struct library *library, const struct view *view)
{
	const struct strings *scopes = &view->scopes;
	const struct family *named = NULL;
	bool several = false;
	char *names = NULL;

	for_each(metric, library->metrics, library->metric_count) {
		const struct family *family = family_in_name((*metric)->text);

		if (!family || !strings_has(&view->metrics, (*metric)->name))
			continue;
		several |= named && named != family;
		named = family;
	}
	if (named && !several)
		return xstrdup(named->name);

	for_each_family(f) {
		const struct scope *const *scope = f->scopes;

		while (*scope && !strings_has(scopes, (*scope)->name))
			scope++;
		if (*scope)
			append(&names, " or ", "%s", f->name);
	}
	return names;
}

void watchlist_init(struct watchlist *list, enum division by)
{
	const struct family *needed = NULL;

	list->by = by;
	for_each_family(f) {
		for (const struct scope *const *scope = f->scopes; *scope; scope++) {
			if ((*scope)->division == by && pmu_preferred(f))
				return;
			needed = needed ?: (*scope)->division == by ? f : NULL;
		}
	}
	if (by == BY_PARTITION)
		die("counting by partition needs %s; 'fwpmu status' says why it is missing", needed->name);
}

static double last_interval(const struct figure *figure, size_t place)
{
	return figure_of(figure, figure->sheet->reading[place]);
}

static struct panel *panel_for(struct watchlist *list, const struct view *view,
			       struct places *places)
{
	struct live_panel new = { { view, &places->sheet, .value = last_interval }, &places->figures };
	struct strings columns __autostrings = {};
	bool in_use = false;

	for (size_t i = 0; i < list->panel_count; i++) {
		if (list->panels[i].all == new.all && list->panels[i].panel.view == view)
			return &list->panels[i].panel;
		in_use |= list->panels[i].all == new.all;
	}
	if (!in_use)
		push(list->watched, list->count, places);
	if (view)
		columns = library_metric_names(&view->table);
	for_each(name, columns.item, columns.count) {
		struct figure *figure = xcalloc(1, sizeof(*figure));

		figure_fit_column(figure, &places->sheet, &list->library, view, *name);
		push(new.table.item, new.table.count, figure);
	}
	return &push(list->panels, list->panel_count, new)->panel;
}

static void drop_figures(struct figures *figures, size_t count)
{
	while (figures->count > count) {
		figure_free(figures->item[--figures->count]);
		free(figures->item[figures->count]);
	}
}

/* Returns as figure_fit(). */
static char *add_figure(struct watchlist *list, struct places *places, const char *name)
{
	struct figure figure;
	char *why;

	if (figures_find(&places->figures, name))
		return NULL;
	why = figure_fit(&figure, &places->sheet, &list->library, name);
	if (!why)
		push(places->figures.item, places->figures.count,
		     memcpy(xcalloc(1, sizeof(figure)), &figure, sizeof(figure)));
	return why;
}

/* All of a view's metrics that fit, unless one that it needs does not; or else the one @metric */
static char *fit(struct watchlist *list, struct places *places, const struct view *view,
		 const char *metric)
{
	const struct strings one = { (char **)&metric, 1 }, *names = view ? &view->metrics : &one;
	struct sheet *sheet = &places->sheet;
	size_t figures = places->figures.count, events = sheet->events.count;

	if (view && !strings_has(&view->scopes, sheet->scope->name))
		return xstrdup("");
	for (size_t i = 0; i < names->count; i++) {
		char *why = add_figure(list, places, names->item[i]);

		if (why && (!view || strings_has(&view->needs, names->item[i]))) {
			drop_figures(&places->figures, figures);
			strings_truncate(&sheet->events, events);
			return why;
		}
		free(why);
	}
	panel_show(panel_for(list, view, places), &places->figures, names);
	return NULL;
}

/* Returns true if it fits anywhere.  *@why keeps the first reason that says something. */
static bool fit_all(struct watchlist *list, const struct view *view, const char *metric,
		    enum division by, char **why)
{
	bool fits = false;

	for (size_t i = 0; i < (view ? view->metrics.count : 1); i++)
		strings_add_once(&list->wanted, view ? view->metrics.item[i] : metric);
	for (size_t i = 0; i < list->live.count; i++) {
		char *reason __autofree = NULL;
		struct places *places = &list->live.offers[i];

		if (places->sheet.scope->division && places->sheet.scope->division != by)
			continue;
		places->refused = NULL;
		reason = fit(list, places, view, metric);
		fits |= !reason;
		if (!reason || !*reason || *why)
			continue;
		if (!strcmp(reason, NEEDS_MACHINE))
			*why = xasprintf("its formula depends on the machine, and there is none for this one");
		else if (places->refused)
			*why = xasprintf("%s of %s, but %s; see 'fwpmu status'", reason,
					 places->sheet.pmu, places->refused);
		else
			*why = xasprintf("%s, which %s lacks", reason, places->sheet.pmu);
	}
	return fits;
}

/* Returns NULL, or why it fits nowhere; "" if it is about PMUs that are not here. */
static char *fit_either_way(struct watchlist *list, const struct view *view, const char *metric)
{
	char *why __autofree = NULL;

	list->chosen = true;
	if (fit_all(list, view, metric, list->by, &why) ||
	    fit_all(list, view, metric, list->by == BY_PARTITION ? BY_PROCESSOR : BY_PARTITION, &why))
		return NULL;
	return xstrdup(why ?: "");
}

void watchlist_add_usual(struct watchlist *list)
{
	for (size_t i = 0; i < list->library.view_count; i++) {
		char *why __autofree = NULL;

		if (list->library.views[i].usual)
			fit_all(list, &list->library.views[i], NULL, list->by, &why);
	}
}

void watchlist_add_view(struct watchlist *list, const char *name)
{
	char *why __autofree = NULL;
	char *names __autofree = NULL;
	const struct view *view = library_view(&list->library, name);

	for_each(known, list->library.views, list->library.view_count)
		append(&names, ", ", "%s", known->name);
	if (!view)
		die("there is no view '%s'; choose from %s", name, names);
	why = fit_either_way(list, view, NULL);
	if (why && *why)
		die("cannot show the view %s: %s", view->name, why);
	if (why)
		die("cannot show the view %s: it needs the events of %s; see 'fwpmu status'", view->name,
		    families_for(&list->library, view) ?: "another PMU");
}

void watchlist_add_metric(struct watchlist *list, const char *name)
{
	char *first __autofree = NULL;
	const struct metric *metric = library_metric(&list->library, name);
	struct strings names __autostrings = library_select(&list->library, name);
	bool any = false;

	/* Reading the catalog takes many calls. */
	if (!names.count || (metric && strcmp(metric->name, name))) {
		for_each_family(f)
			if (server_of(f)->add_formulas && pmu_preferred(f))
				server_of(f)->add_formulas(pmu_preferred(f), &list->library, name);
		strings_free(&names);
		names = library_select(&list->library, name);
	}
	if (!names.count) {
		names = library_metric_names(&list->library);
		die("there is no metric '%s'%s; 'fwpmu metrics' and 'fwpmu catalog --formulas' list them",
		    name, strings_suggest(&names, name));
	}

	/* Of a group, a machine may have some. */
	for (size_t i = 0; i < names.count; i++) {
		char *why __autofree = fit_either_way(list, NULL, names.item[i]);

		any |= !why;
		if (why && *why && !first)
			first = xstrdup(why);
	}
	if (!any)
		die("cannot show %s: %s", name,
		    first ?: "it is not for the PMUs here; see 'fwpmu metrics' and 'fwpmu status'");
}

static bool is_level(const char *text)
{
	struct event_text event __autoevent = {};

	event_text_parse(&event, text);
	for_each_pmu(pmu) {
		char *name __autofree = NULL;

		if (!pmu->family->levels)
			continue;
		if (!event.pmu && event.terms.count)
			name = event_name(pmu, event.terms.item[0]);
		if (name || (event.pmu && !strcmp(pmu_kind(event.pmu), pmu_kind(pmu->name))))
			return true;
	}
	return false;
}

void watchlist_add_event(struct watchlist *list, const char *text)
{
	char *why __autofree = library_add_event(&list->library, text, is_level(text));
	char *first __autofree = xstrdup(text);
	char *wrong __autofree = NULL;
	struct event event;

	why = why ?: fit_either_way(list, NULL, text);
	if (!why)
		return;
	/* As an event of one place, the mistake may have a better name. */
	for (char *hole = first; (hole = strchr(hole, '?'));)
		*hole = '0';
	wrong = event_parse(&event, pmus(), first);
	die("%s: %s", text, wrong ?: *why ? why : "its PMU does not count in such places");
}

void watchlist_explain(struct watchlist *list)
{
	struct strings names __autostrings = asked_names(&list->library);
	struct sheets sheets = {};
	bool any = false;

	for_each(places, list->live.offers, list->live.count)
		push(sheets.item, sheets.count, &places->sheet);
	for_each(name, names.item, names.count) {
		char *text __autofree = NULL;
		const struct figure *figure = NULL;

		if (!strings_has(&list->wanted, *name))
			continue;
		any = true;
		for (size_t i = 0; i < list->count && !(figure && figure->metric->asked); i++)
			figure = figures_find(&list->watched[i]->figures, *name) ?: figure;
		if (figure && figure->metric->asked)
			continue;
		text = explain_missing(&list->library, &sheets, *name, figure);
		note("%s", text);
	}
	if (names.count && !any)
		note("--metrics only defines metrics; to see one, add -M %s", names.item[0]);
	free(sheets.item);
}

size_t watchlist_start(struct watchlist *list)
{
	for (size_t i = 0; i < list->count; i++)
		places_watch(list->watched[i]);
	return live_start(&list->live);
}
