// SPDX-License-Identifier: GPL-2.0
/* What "fwpmu watch" shows: views, metrics and events, fitted to the live PMUs. */
#include <math.h>

#include "family/hv_24x7/catalog_decode.h"
#include "family/hv_24x7/catalog_file.h"
#include "family/hv_24x7/hv_24x7.h"
#include "family/table.h"
#include "metric/watchlist.h"

void watchlist_init(struct watchlist *list)
{
	list->offers = xcalloc(list->live.count, sizeof(*list->offers));
	list->watched = xcalloc(list->live.count, sizeof(*list->watched));
	for (size_t i = 0; i < list->live.count; i++) {
		struct places *places = &list->live.offers[i];
		const struct pmu *pmu = places->units[0];

		list->offers[i].places = places;
		list->offers[i].figures = (struct figures){
			.sheet = { .pmu = places->name, .scope = places->scope->name },
			.family = pmu_kind(pmu->name),
			.machine = pmu->family->model ? pmu->family->model(pmu) : NULL,
			.has = places_has,
			.context = places,
		};
	}
}

static struct panel *panel_for(struct watchlist *list, const struct view *view,
			       struct watched *watched)
{
	bool in_use = false;

	for (size_t i = 0; i < list->panel_count; i++) {
		if (list->panels[i].watched == watched && list->panels[i].view == view)
			return &list->panels[i];
		in_use |= list->panels[i].watched == watched;
	}
	if (!in_use)
		list->watched[list->count++] = watched;
	list->panels = xgrow(list->panels, list->panel_count + 1, sizeof(*list->panels));
	list->panels[list->panel_count] = (struct panel){ .view = view, .watched = watched };
	return &list->panels[list->panel_count++];
}

/* A view, or else the one @metric.  Returns as figures_add(). */
static char *fit(struct watchlist *list, struct watched *watched, const struct view *view,
		 const char *metric)
{
	char *why = view ? figures_add_view(&watched->figures, &list->library, view) :
			   figures_add(&watched->figures, &list->library, metric);
	struct panel *panel;

	if (why)
		return why;
	panel = panel_for(list, view, watched);
	for (size_t i = 0; i < (view ? view->metrics.count : 1); i++) {
		const char *name = view ? view->metrics.item[i] : metric;

		if (figures_find(&watched->figures, name) && !strings_has(&panel->metrics, name))
			strings_add(&panel->metrics, name);
	}
	return NULL;
}

/* Cores and CPUs are one way to divide a machine's work, and partitions the other. */
static bool divides(const struct places *places, bool by_lpar)
{
	const char *scope = places->scope->name;

	return by_lpar ? strcmp(scope, "core") && strcmp(scope, "cpu") : strcmp(scope, "lpar");
}

/* Returns true if it fits anywhere.  *@why keeps the first reason that says something. */
static bool fit_all(struct watchlist *list, const struct view *view, const char *metric,
		    bool by_lpar, char **why)
{
	bool fits = false;

	for (size_t i = 0; i < list->live.count; i++) {
		char *reason __autofree = NULL;
		struct places *places = list->offers[i].places;

		if (!divides(places, by_lpar))
			continue;
		places->refused = false;
		reason = fit(list, &list->offers[i], view, metric);
		fits |= !reason;
		if (!reason || !*reason || *why)
			continue;
		if (!strcmp(reason, NEEDS_MACHINE))
			*why = xasprintf("its formula depends on the machine, and there is none for this one");
		else if (places->refused)
			*why = xasprintf("%s of %s, but %s; see 'fwpmu status'", reason, places->name,
					 places->units[0]->family->refusal);
		else
			*why = xasprintf("%s, which %s lacks", reason, places->name);
	}
	return fits;
}

/* Returns NULL, or why it fits nowhere; "" if it is about PMUs that are not here. */
static char *fit_either_way(struct watchlist *list, const struct view *view, const char *metric)
{
	char *why __autofree = NULL;

	list->chosen = true;
	if (fit_all(list, view, metric, list->by_lpar, &why) ||
	    fit_all(list, view, metric, !list->by_lpar, &why))
		return NULL;
	return xstrdup(why ?: "");
}

void watchlist_add_usual(struct watchlist *list)
{
	static const char *const views[] = { "memory", "pools", "cycles" };

	for (size_t i = 0; i < ARRAY_SIZE(views); i++) {
		char *why __autofree = NULL;

		fit_all(list, library_view(&list->library, views[i]), NULL, list->by_lpar, &why);
	}
}

static bool counts_in(const struct family *family, const struct strings *scopes)
{
	for (size_t i = 0; family->scopes && family->scopes[i]; i++)
		if (strings_has(scopes, family->scopes[i]->name))
			return true;
	return !family->scopes && strings_has(scopes, cpu_scope.name);
}

static char *joined(struct strings names)
{
	char *text = NULL;

	for (size_t i = 0; i < names.count; i++)
		append(&text, ", ", "%s", names.item[i]);
	strings_free(&names);
	return text;
}

void watchlist_add_view(struct watchlist *list, const char *name)
{
	char *needed __autofree = NULL;
	char *why __autofree = NULL;
	const struct view *view = library_view(&list->library, name);

	if (!view)
		die("there is no view '%s'; choose from %s", name,
		    joined(library_view_names(&list->library)));
	why = fit_either_way(list, view, NULL);
	if (!why)
		return;
	if (*why)
		die("cannot show the view %s: %s", view->name, why);
	for_each_family(f)
		if (counts_in(f, &view->scopes))
			append(&needed, " or ", "%s", f->name);
	die("cannot show the view %s: it needs the events of %s; see 'fwpmu status'", view->name,
	    needed ?: "another PMU");
}

/* All of them, since they may use each other.  Dies if the one @wanted is faulty. */
static void add_catalog_formulas(struct library *library, const char *wanted)
{
	char *path __autofree = NULL;
	const struct pmu *pmu = pmu_preferred(&hv_24x7_family);
	struct blob blob __autoblob = {};
	json_auto_t *catalog = NULL;
	json_t *formula;
	size_t i;

	if (!pmu)
		return;
	path = xasprintf("%s/interface/catalog", pmu->dir);
	blob = catalog_load(path);
	catalog = catalog_decode(&blob, pmu->name);
	json_array_foreach(json_object_get(catalog, "formulas"), i, formula) {
		const char *name = json_text(formula, "name");
		const struct metric *known = library_metric(library, name);
		char *fault;

		/* Firmware's names never replace ours or the user's. */
		if (known && !strcmp(known->name, name))
			continue;
		fault = library_add_catalog_formula(library, name, json_text(formula, "expression"),
						    json_text(formula, "unit"),
						    json_text(formula, "description"));
		if (fault && !strcasecmp(name, wanted))
			die("the catalog's formula %s is faulty: %s", name, fault);
		free(fault);
	}
}

void watchlist_add_metric(struct watchlist *list, const char *name)
{
	char *first __autofree = NULL;
	const struct metric *metric = library_metric(&list->library, name);
	struct strings names __autostrings = library_select(&list->library, name);
	bool any = false;

	/* Reading the catalog takes many calls. */
	if (!names.count || (metric && strcmp(metric->name, name))) {
		add_catalog_formulas(&list->library, name);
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

size_t watchlist_start(struct watchlist *list)
{
	for (size_t i = 0; i < list->count; i++)
		places_watch(list->watched[i]->places, &list->watched[i]->figures.sheet);
	return live_start(&list->live);
}

void watchlist_free(struct watchlist *list)
{
	size_t offers = list->live.count;

	live_free(&list->live);
	for (size_t i = 0; i < offers; i++)
		figures_free(&list->offers[i].figures);
	for (size_t i = 0; i < list->panel_count; i++)
		strings_free(&list->panels[i].metrics);
	free(list->panels);
	free(list->watched);
	free(list->offers);
	library_free(&list->library);
}

static bool uses(const struct figure *figure, const struct place *place,
		 bool (*test)(const struct place *place, unsigned int column))
{
	for (unsigned int i = 0; i < figure->formula.count; i++) {
		const struct step *step = &figure->formula.step[i];

		if (step->op == OP_COLUMN && test(place, step->operand[0]))
			return true;
	}
	return false;
}

static bool is_lacking(const struct place *place, unsigned int column)
{
	return place->lacks[column];
}

static bool is_missing(const struct place *place, unsigned int column)
{
	return isnan(place->value[column]);
}

bool place_has_figure(const struct place *place, const struct figure *figure)
{
	return !uses(figure, place, is_lacking);
}

enum gap place_gap_of(const struct place *place, const struct figure *figure)
{
	return place->gap && uses(figure, place, is_missing) ? place->gap : GAP_NONE;
}

double place_figure(const struct place *place, const struct figure *figure)
{
	return place_gap_of(place, figure) ? NAN : figure_value(figure, place->value, place->seconds);
}
