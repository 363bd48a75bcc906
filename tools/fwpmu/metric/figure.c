// SPDX-License-Identifier: GPL-2.0
/*
 * Fitting copies a metric's steps, and those of the metrics that it names, into
 * one formula over columns.  has_event() becomes a constant on the way, and the
 * branch that it rules out is never visited, so its events need not exist.
 */
#include <math.h>

#include "family/table.h"
#include "metric/figure.h"
#include "system/text.h"

/* Metrics within metrics, and the steps of all of them, with those of tries that failed */
#define REFERENCES_MAX	16
#define STEPS_MAX	8192

/**
 * struct fit - one metric on its way into a sheet
 * @figures: the sheet
 * @library: the other metrics
 * @out: the steps so far
 * @within: the definitions that are being fitted, outermost first
 * @depth: how many
 * @work: steps visited
 * @lacks: the first event that has_event() did not find
 * @why: set once the present try has failed, which ends it
 */
struct fit {
	struct figures *figures;
	const struct library *library;
	struct formula out;
	const struct metric *within[REFERENCES_MAX];
	unsigned int depth, work;
	char *lacks;
	char *why;
};

struct mark {
	unsigned int steps;
	size_t events;
};

static struct mark mark(const struct fit *fit)
{
	return (struct mark){ fit->out.count, fit->figures->sheet.events.count };
}

/* Forget a try.  Returns why it failed, or NULL. */
static char *undo(struct fit *fit, struct mark mark)
{
	struct strings *events = &fit->figures->sheet.events;
	char *why = fit->why;

	fit->out.count = mark.steps;
	while (events->count > mark.events)
		free(events->item[--events->count]);
	fit->why = NULL;
	return why;
}

static unsigned int fail(struct fit *fit, char *why)
{
	if (fit->why)
		free(why);
	else
		fit->why = why;
	return 0;
}

/* About another PMU or scope, which is nothing to complain of */
static unsigned int foreign(struct fit *fit)
{
	return fail(fit, xstrdup(""));
}

/* Of the reasons why tries failed, the first that says something */
static void keep_reason(char **kept, char *why)
{
	if (*kept && **kept) {
		free(why);
	} else {
		free(*kept);
		*kept = why;
	}
}

static unsigned int put_number(struct fit *fit, double number)
{
	return formula_append(&fit->out, (struct step){ .op = OP_NUMBER, .number = number });
}

static unsigned int put(struct fit *fit, enum operation op, unsigned int a, unsigned int b)
{
	return formula_append(&fit->out, (struct step){ .op = op, .operand = { a, b } });
}

static unsigned int put_column(struct fit *fit, const char *column)
{
	struct strings *events = &fit->figures->sheet.events;
	size_t i = 0;

	while (i < events->count && strcasecmp(events->item[i], column))
		i++;
	if (i == events->count) {
		if (!fit->figures->has(fit->figures->context, column))
			return fail(fit, xasprintf("it needs the event %s", column));
		strings_add(events, column);
	}
	return put(fit, OP_COLUMN, i, 0);
}

static const struct alias *find_alias(const struct library *library, const char *name)
{
	for (size_t i = library->alias_count; i--;)
		if (!strcmp(library->aliases[i].name, name))
			return &library->aliases[i];
	return NULL;
}

/* @column is a name, which may be an alias, and then terms. */
static unsigned int fit_column(struct fit *fit, const char *column)
{
	const char *terms = strchrnul(column, ',');

	char *name __autofree = xasprintf("%.*s", (int)(terms - column), column);
	const struct alias *alias = find_alias(fit->library, name);
	unsigned int sum = 0, found = 0;
	char *why = NULL;

	if (!alias)
		return put_column(fit, column);

	for (size_t i = 0; i < alias->events.count && (alias->sum || !found); i++) {
		char *member __autofree = xasprintf("%s%s", alias->events.item[i], terms);
		unsigned int step = put_column(fit, member);

		if (fit->why)
			keep_reason(&why, undo(fit, mark(fit)));
		else
			sum = found++ ? put(fit, OP_ADD, sum, step) : step;
	}
	/* A machine may lack a memory controller; a log that lacks one tells too little. */
	if (!found || (why && alias->sum && fit->figures->partial))
		return fail(fit, why);
	free(why);
	return sum;
}

/* Take the term that says "each of them" out of @event.  NULL if any scope will do. */
static const char *take_scope(struct event_text *event)
{
	static const char *const places[][2] = {
		{ "lpar", "lpar" }, { "chip", "chip" }, { "core", "core" }, { "vcpu", "core" },
		{ "cpu", "cpu" },
	};
	const char *scope = NULL;
	bool fixed = false;

	for (size_t i = 0; i < ARRAY_SIZE(places); i++) {
		char *value __autofree = event_text_take(event, places[i][0]);

		if (value && !strcmp(value, "?")) {
			scope = scope ?: places[i][1];
		} else if (value) {
			strings_addf(&event->terms, "%s=%s", places[i][0], value);
			fixed = true;
		}
	}
	return scope ?: fixed ? "machine" : NULL;
}

static unsigned int fit_event(struct fit *fit, const char *text)
{
	const char *here = fit->figures->sheet.scope, *scope;
	struct event_text event __autoevent = {};
	struct strings columns __autostrings = {};
	char *whole __autofree = NULL;
	const struct family *family = family_in_name(fit->figures->family);
	unsigned int sum = 0;

	event_text_parse(&event, text);
	scope = take_scope(&event);
	if ((event.pmu && strcmp(pmu_kind(event.pmu), fit->figures->family)) ||
	    (scope ? strcmp(scope, here) : !strcmp(here, "machine")))
		return foreign(fit);

	if (!family || !family->columns) {
		whole = event_text_column(&event);
		return fit_column(fit, whole);
	}

	family->columns(&event, here, &columns);
	for (size_t i = 0; i < columns.count && !(i && fit->why); i++) {
		unsigned int step = fit_column(fit, columns.item[i]);

		sum = i ? put(fit, OP_ADD, sum, step) : step;
	}
	return sum;
}

static bool is_within(const struct fit *fit, const char *name)
{
	for (unsigned int i = 0; i < fit->depth; i++)
		if (!strcmp(fit->within[i]->name, name))
			return true;
	return false;
}

static unsigned int fit_metric(struct fit *fit, const char *name, const struct metric **chosen);

/* The event INSTRUCTIONS is not the metric "instructions", but perf lets CPI stand for "cpi". */
static unsigned int fit_name(struct fit *fit, const char *name)
{
	const struct metric *metric = library_metric(fit->library, name);
	struct mark before = mark(fit);
	unsigned int step;

	if (metric && !strcmp(metric->name, name) && !is_within(fit, name))
		return fit_metric(fit, name, &metric);
	step = fit_event(fit, name);
	if (!fit->why || !metric || strchr(name, '/'))
		return step;

	if (is_within(fit, metric->name) && strcmp(metric->name, name))
		return 0;
	free(undo(fit, before));
	if (is_within(fit, name))
		return fail(fit, xasprintf("%s is defined by itself", name));
	return fit_metric(fit, metric->name, &metric);
}

static unsigned int fit_has_event(struct fit *fit, const char *name)
{
	struct mark before = mark(fit);
	char *why;

	fit_event(fit, name);
	why = undo(fit, before);
	if (why)
		keep_reason(&fit->lacks, why);
	return put_number(fit, !why);
}

static bool is_number(const struct fit *fit, unsigned int step)
{
	return !fit->why && fit->out.step[step].op == OP_NUMBER;
}

static unsigned int fit_step(struct fit *fit, const struct formula *formula, unsigned int index)
{
	const struct step *step = &formula->step[index];
	unsigned int count = operand_count(step->op);
	struct step copy = { .op = step->op, .number = step->number };
	bool constant = count;
	double known[3] = {};

	if (++fit->work > STEPS_MAX)
		fail(fit, xasprintf("with the metrics that it uses, it has more than %d steps",
				    STEPS_MAX));
	if (fit->why)
		return 0;
	if (step->op == OP_NAME)
		return fit_name(fit, step->name);
	if (step->op == OP_HAS_EVENT)
		return fit_has_event(fit, step->name);

	for (unsigned int i = 0; i < count; i++) {
		copy.operand[i] = fit_step(fit, formula, step->operand[i]);
		constant &= is_number(fit, copy.operand[i]);
		if (constant)
			known[i] = fit->out.step[copy.operand[i]].number;
		if (constant && step->op == OP_IF && !i && !isnan(known[0]))
			return fit_step(fit, formula, step->operand[known[0] ? 1 : 2]);
	}
	if (constant)
		return put_number(fit, operate(step->op, known[0], known[1], known[2]));
	return formula_append(&fit->out, copy);
}

static unsigned int fit_definition(struct fit *fit, const struct metric *metric)
{
	const struct figures *figures = fit->figures;
	char *outer = fit->lacks;
	unsigned int step;

	if (metric->pmu && strcmp(pmu_kind(metric->pmu), figures->family))
		return foreign(fit);
	if (metric->machines.count && !figures->machine)
		return fail(fit, xstrdup(NEEDS_MACHINE));
	if (metric->machines.count && !strings_has(&metric->machines, figures->machine))
		return foreign(fit);
	if (fit->depth == REFERENCES_MAX)
		return fail(fit, xasprintf("its metrics use each other more than %d deep",
					   REFERENCES_MAX));

	fit->within[fit->depth++] = metric;
	fit->lacks = NULL;
	step = fit_step(fit, &metric->formula, metric->formula.result);
	fit->depth--;
	/* perf's "... if has_event(X) else 0" means that there is no figure without X. */
	if (is_number(fit, step) && fit->lacks)
		fail(fit, fit->lacks);
	else
		free(fit->lacks);
	fit->lacks = outer;
	return step;
}

/* As in perf, the result is without the factor of ScaleUnit. */
static unsigned int fit_metric(struct fit *fit, const char *name, const struct metric **chosen)
{
	const struct library *library = fit->library;
	struct mark before = mark(fit);
	char *why = NULL;
	unsigned int step;

	for (size_t i = 0; i < library->metric_count; i++) {
		if (strcmp(library->metrics[i]->name, name))
			continue;
		*chosen = library->metrics[i];
		step = fit_definition(fit, *chosen);
		if (!fit->why) {
			free(why);
			return step;
		}
		keep_reason(&why, undo(fit, before));
	}

	/* A log of "fwpmu watch" may hold the figure itself, which it gives times the seconds. */
	if (!fit->figures->partial || !fit->figures->has(fit->figures->context, name))
		return fail(fit, why);
	free(why);
	step = put_column(fit, name);
	step = put(fit, OP_DIVIDE, step, put(fit, OP_SECONDS, 0, 0));
	return put(fit, OP_DIVIDE, step, put_number(fit, (*chosen)->scale));
}

const struct figure *figures_find(const struct figures *figures, const char *name)
{
	for (size_t i = 0; i < figures->count; i++)
		if (!strcmp(figures->figure[i].metric->name, name))
			return &figures->figure[i];
	return NULL;
}

char *figures_add(struct figures *figures, const struct library *library, const char *name)
{
	const struct metric *metric = library_metric(library, name);
	struct fit fit = { .figures = figures, .library = library };

	if (!metric)
		return xasprintf("there is no metric %s", name);
	if (figures_find(figures, metric->name))
		return NULL;

	fit.out.result = fit_metric(&fit, metric->name, &metric);
	if (fit.why) {
		formula_free(&fit.out);
		return fit.why;
	}
	figures->figure = xgrow(figures->figure, figures->count + 1, sizeof(*figures->figure));
	figures->figure[figures->count++] = (struct figure){ metric, fit.out };
	return NULL;
}

static void drop_figures(struct figures *figures, size_t count, size_t events)
{
	struct strings *columns = &figures->sheet.events;

	while (figures->count > count)
		formula_free(&figures->figure[--figures->count].formula);
	while (columns->count > events)
		free(columns->item[--columns->count]);
}

char *figures_add_view(struct figures *figures, const struct library *library,
		       const struct view *view)
{
	size_t count = figures->count, events = figures->sheet.events.count;

	if (!strings_has(&view->scopes, figures->sheet.scope))
		return xstrdup("");
	for (size_t i = 0; i < view->metrics.count; i++) {
		char *why = figures_add(figures, library, view->metrics.item[i]);

		if (why && strings_has(&view->needs, view->metrics.item[i])) {
			drop_figures(figures, count, events);
			return why;
		}
		free(why);
	}
	return NULL;
}

void figures_free(struct figures *figures)
{
	drop_figures(figures, 0, 0);
	free(figures->figure);
	figures->figure = NULL;
	strings_free(&figures->sheet.events);
}

double figure_value(const struct figure *figure, const double *value, double seconds)
{
	return operate(OP_MULTIPLY, formula_value(&figure->formula, value, seconds),
		       figure->metric->scale, 0);
}

const char *figure_class(const struct figure *figure, double value)
{
	const struct strings *classes = &figure->metric->classes;

	return value >= 0 && value < classes->count ? classes->item[(size_t)value] : NULL;
}
