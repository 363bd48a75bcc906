// SPDX-License-Identifier: GPL-2.0
/*
 * Why a user's metric has no figure.  Each sheet would name the first event that it
 * lacks, though another may have that one.  So each name of the formula is tried
 * by itself, on all sheets.
 */
#include "lib/model/fit.h"
#include "lib/model/missing.h"
#include "lib/pmu/list.h"

struct strings asked_names(const struct library *library)
{
	struct strings names = {};

	for_each(metric, library->metrics, library->metric_count)
		if ((*metric)->asked)
			strings_add_once(&names, (*metric)->name);
	return names;
}

/**
 * struct inquiry - one definition under examination
 * @library: a first metric with no name, which is what is tried, and then all others
 * @sheets: where it is tried
 * @models: the machines that metrics tell apart
 * @needs_machine: something fitted only once a log's machine was assumed
 * @inputs: of what fitted last
 */
struct inquiry {
	struct library library;
	const struct sheets *sheets;
	struct strings models;
	bool needs_machine;
	size_t inputs;
};

/* True if it fits.  Else *@why, unless it says more already.  The sheet stays as it is. */
static bool fits_on(struct inquiry *inquiry, struct sheet *sheet, const char *machine, char **why)
{
	char *reason __autofree = NULL;
	const char *known = sheet->machine;
	size_t events = sheet->events.count;
	struct figure figure;

	sheet->machine = machine;
	reason = figure_fit(&figure, sheet, &inquiry->library, "");
	sheet->machine = known;
	strings_truncate(&sheet->events, events);
	if (!reason) {
		inquiry->inputs = figure.inputs;
		figure_free(&figure);
	} else if (*reason && !*why && !(sheet->partial && !strcmp(reason, NEEDS_MACHINE))) {
		*why = xstrdup(reason);
	}
	return !reason;
}

/* True if it fits on any sheet.  Else *@why is a string to free, or NULL if it is foreign to all. */
static bool fits(struct inquiry *inquiry, struct metric trial, char **why)
{
	trial.name = "";
	*inquiry->library.metrics[0] = trial;
	free(*why);
	*why = NULL;
	for_each(sheet, inquiry->sheets->item, inquiry->sheets->count)
		if (fits_on(inquiry, *sheet, (*sheet)->machine, why))
			return true;

	for_each(sheet, inquiry->sheets->item, inquiry->sheets->count) {
		for_each(model, inquiry->models.item, inquiry->models.count) {
			if ((*sheet)->partial && !(*sheet)->machine &&
			    fits_on(inquiry, *sheet, *model, why)) {
				inquiry->needs_machine = true;
				return true;
			}
		}
	}
	return false;
}

/* Its Unit and Compat alone */
static bool holds_here(struct inquiry *inquiry, const struct metric *metric)
{
	char *why __autofree = NULL;

	return fits(inquiry, (struct metric){
		.pmu = metric->pmu, .machines = metric->machines,
		.formula = { &(struct step){ .op = OP_NUMBER }, 1 }
	}, &why);
}

static char *cause(struct inquiry *inquiry, const struct metric *metric)
{
	char *machines __autofree = strings_join(&metric->machines, ", ");
	char *why __autofree = NULL;

	if ((metric->pmu || metric->machines.count) && !holds_here(inquiry, metric))
		return xasprintf("it holds only for %s%s%s", metric->pmu ?: "",
				 metric->pmu && metric->machines.count ? " on " : "",
				 metric->machines.count ? machines : "");
	if (fits(inquiry, *metric, &why))
		return xstrdup(inquiry->needs_machine ? "it needs --machine" :
			       !inquiry->inputs ? "its formula has no event" :
			       "there are too many metrics, or its view does not fit");

	for_each(step, metric->formula.step, metric->formula.count) {
		char *lack __autofree = NULL;
		struct metric alone = { .formula = { step, 1 } };

		if (step->op != OP_NAME || fits(inquiry, alone, &lack))
			continue;
		return lack ? xstrdup(lack) :
		       xasprintf("it needs the %s %s", library_metric(&inquiry->library, step->name) ?
				 "metric" : "event", step->name);
	}
	if (why && !starts_with(why, "it needs"))
		return xstrdup(why);
	return xstrdup("its events are not all of one PMU and kind of place");
}

char *explain_missing(const struct library *library, const struct sheets *sheets, const char *name,
		      const struct figure *instead)
{
	struct metric **all __autofree = xcalloc(library->metric_count + 1, sizeof(*all));
	char *why __autofree = NULL;
	struct inquiry inquiry = { *library, sheets };
	const struct metric *metric = NULL;
	const struct family *family;

	all[0] = &(struct metric){};
	inquiry.library.metrics = all;
	inquiry.library.metric_count = 1;
	for_each(one, library->metrics, library->metric_count) {
		if (strcmp((*one)->name, name))
			all[inquiry.library.metric_count++] = *one;
		for_each(model, (*one)->machines.item, (*one)->machines.count)
			if (model_named(*model, &family))
				strings_add_once(&inquiry.models, model_named(*model, &family));
	}

	/* Of several definitions, the first that is meant for this machine */
	for_each(one, library->metrics, library->metric_count)
		if ((*one)->asked && !strcmp((*one)->name, name) &&
		    (!metric || !holds_here(&inquiry, metric)))
			metric = *one;
	inquiry.needs_machine = false;
	why = cause(&inquiry, metric);
	strings_free(&inquiry.models);
	return instead ? xasprintf("%s is by the built-in formula, not by yours: %s", name, why) :
			 xasprintf("%s has no figure: %s", name, why);
}
