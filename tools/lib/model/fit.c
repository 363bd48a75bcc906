// SPDX-License-Identifier: GPL-2.0
/*
 * Fitting copies a metric's steps, and those of the metrics that it names, into
 * one formula over columns.  has_event() becomes a constant on the way, and the
 * branch that it rules out is never visited, so its events need not exist.
 */
#include <math.h>

#include "lib/model/fit.h"
#include "lib/pmu/list.h"

/* Metrics within metrics, and the steps of all of them, with those of tries that failed */
#define REFERENCES_MAX	16
#define STEPS_MAX	8192

/**
 * struct fit - one metric on its way into a sheet
 * @sheet: the sheet
 * @library: the other metrics
 * @out: the figure so far
 * @within: the definitions that are being fitted, outermost first
 * @depth: how many
 * @work: steps visited
 * @lacks: the first event that has_event() did not find
 * @why: set once the present try has failed, which ends it
 */
struct fit {
	struct sheet *sheet;
	const struct library *library;
	struct figure *out;
	const struct metric *within[REFERENCES_MAX];
	unsigned int depth, work;
	char *lacks;
	char *why;
};

struct mark {
	unsigned int steps;
	size_t events, inputs;
};

static struct mark mark(const struct fit *fit)
{
	return (struct mark){ fit->out->formula.count, fit->sheet->events.count, fit->out->inputs };
}

/* Forget a try.  Returns why it failed, or NULL. */
static char *undo(struct fit *fit, struct mark mark)
{
	char *why = fit->why;

	fit->out->formula.count = mark.steps;
	fit->out->inputs = mark.inputs;
	strings_truncate(&fit->sheet->events, mark.events);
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
	return formula_append(&fit->out->formula, (struct step){ .op = OP_NUMBER, .number = number });
}

static unsigned int put(struct fit *fit, enum operation op, unsigned int a, unsigned int b)
{
	return formula_append(&fit->out->formula, (struct step){ .op = op, .operand = { a, b } });
}

static unsigned int put_column(struct fit *fit, const char *event)
{
	struct sheet *sheet = fit->sheet;
	struct figure *out = fit->out;
	const char *name = strings_find(&sheet->events, event, strcasecmp) >= 0 ? event :
			   sheet->offers(sheet, event);
	size_t column, input = 0;

	if (!name)
		return fail(fit, xasprintf("it needs the event %s", event));
	if (strings_find(&sheet->events, name, strcasecmp) < 0)
		strings_add(&sheet->events, name);
	column = strings_find(&sheet->events, name, strcasecmp);
	while (input < out->inputs && out->column[input] != column)
		input++;
	if (input == out->inputs)
		push(out->column, out->inputs, column);
	return put(fit, OP_COLUMN, input, 0);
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
	if (!found || (why && alias->sum && fit->sheet->partial))
		return fail(fit, why);
	free(why);
	return sum;
}

/* *@scope is the first whose term says "each of them", or the machine if terms name one. */
static void take_term(struct event_text *event, const struct place_term *place,
		      const struct scope **scope)
{
	char *value __autofree = event_text_take(event, place->term);

	if (value && strcmp(value, "?")) {
		strings_addf(&event->terms, "%s=%s", place->term, value);
		*scope = *scope ?: &machine_scope;
	} else if (value && (!*scope || *scope == &machine_scope)) {
		*scope = place->scope;
	}
}

/* Take the terms that say "each of them" out of @event.  NULL if any scope will do. */
static const struct scope *take_scope(struct event_text *event)
{
	const struct scope *scope = NULL;

	for_each_family(f)
		for (const struct place_term *place = f->naming.place_terms; place && place->term;
		     place++)
			take_term(event, place, &scope);
	take_term(event, &(struct place_term){ cpu_scope.name, &cpu_scope }, &scope);
	return scope;
}

static unsigned int fit_event(struct fit *fit, const char *text)
{
	const struct scope *here = fit->sheet->scope, *scope;
	struct event_text event __autoevent = {};
	struct strings columns __autostrings = {};
	char *whole __autofree = NULL;
	const struct family *family = family_in_name(fit->sheet->kind);
	unsigned int sum = 0;

	event_text_parse(&event, text);
	scope = take_scope(&event);
	if ((event.pmu && strcmp(pmu_kind(event.pmu), fit->sheet->kind)) ||
	    (scope ? strcmp(scope->name, scope_kind(here)) : here == &machine_scope))
		return foreign(fit);

	if (!family || !family->naming.columns) {
		whole = event_text_column(&event);
		return fit_column(fit, whole);
	}

	family->naming.columns(&event, here, &columns);
	for (size_t i = 0; i < columns.count && !(i && fit->why); i++) {
		unsigned int step = fit_column(fit, columns.item[i]);

		sum = i ? put(fit, OP_ADD, sum, step) : step;
	}
	return sum;
}

static bool is_within(const struct fit *fit, const char *name)
{
	for (unsigned int i = 0; i < fit->depth; i++)
		if (!fit->within[i]->tabular && !strcmp(fit->within[i]->name, name))
			return true;
	return false;
}

static unsigned int fit_metric(struct fit *fit, const struct library *from, const char *name,
			       const struct metric **chosen);

/* As in perf, a metric is named without the factor of ScaleUnit; in a view's Table, with it. */
static unsigned int fit_reference(struct fit *fit, const char *name)
{
	const struct metric *metric;
	unsigned int step = fit_metric(fit, fit->library, name, &metric);

	if (fit->why || !fit->within[fit->depth - 1]->tabular)
		return step;
	return put(fit, OP_MULTIPLY, step, put_number(fit, metric->scale));
}

/* The power of an interval's length that a formula grows with, if metrics do not; NAN for none */
static double growth_of(const struct library *library, const struct formula *formula)
{
	double *power __autofree = xcalloc(formula->count, sizeof(*power));

	for (unsigned int i = 0; i < formula->count; i++) {
		const struct step *step = &formula->step[i];
		const struct metric *metric = step->name ? library_metric(library, step->name) : NULL;
		double a = power[step->operand[0]], b = power[step->operand[1]];

		if (step->op == OP_NAME || step->op == OP_SECONDS)
			power[i] = !metric || strcmp(metric->name, step->name);
		else if (step->op == OP_MULTIPLY)
			power[i] = a + b;
		else if (step->op == OP_DIVIDE || step->op == OP_RATIO)
			power[i] = a - b;
		else if (step->op == OP_IF)
			power[i] = b ?: power[step->operand[2]];
		else if (operand_count(step->op))
			power[i] = operand_count(step->op) == 1 || a == b ? a : NAN;
	}
	return power[formula->result];
}

/*
 * Two of our rates have the names that perf and lshwc give to their events.  In
 * "EVENT / instructions", a rate would make the figure grow with the interval.
 */
static unsigned int fit_rate_or_count(struct fit *fit, const char *name)
{
	const struct formula *formula = &fit->within[fit->depth - 1]->formula;
	unsigned int index = fit_reference(fit, name);
	const struct step *steps = fit->out->formula.step;

	if (fit->why || (strcmp(name, "cycles") && strcmp(name, "instructions")) ||
	    !growth_of(fit->library, formula))
		return index;
	for_each(step, formula->step, formula->count)
		if (step->op == OP_SECONDS)
			return index;
	if (steps[index].op == OP_DIVIDE && steps[steps[index].operand[1]].op == OP_SECONDS)
		return steps[index].operand[0];
	return put(fit, OP_MULTIPLY, index, put(fit, OP_SECONDS, 0, 0));
}

/* The event INSTRUCTIONS is not the metric "instructions", but perf lets CPI stand for "cpi". */
static unsigned int fit_name(struct fit *fit, const char *name)
{
	const struct metric *metric = library_metric(fit->library, name);
	struct mark before = mark(fit);
	unsigned int step;

	if (metric && !strcmp(metric->name, name) && !is_within(fit, name))
		return fit_rate_or_count(fit, name);
	step = fit_event(fit, name);
	if (!fit->why || !metric || strchr(name, '/'))
		return step;

	if (is_within(fit, metric->name) && strcmp(metric->name, name))
		return 0;
	free(undo(fit, before));
	if (is_within(fit, name))
		return fail(fit, xasprintf("%s is defined by itself", name));
	return fit_reference(fit, metric->name);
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
	return !fit->why && fit->out->formula.step[step].op == OP_NUMBER;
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
			known[i] = fit->out->formula.step[copy.operand[i]].number;
		if (constant && step->op == OP_IF && !i && !isnan(known[0]))
			return fit_step(fit, formula, step->operand[known[0] ? 1 : 2]);
	}
	if (constant)
		return put_number(fit, operate(step->op, known[0], known[1], known[2]));
	return formula_append(&fit->out->formula, copy);
}

static unsigned int fit_definition(struct fit *fit, const struct metric *metric)
{
	const struct sheet *sheet = fit->sheet;
	char *outer = fit->lacks;
	unsigned int step;

	if (metric->pmu && strcmp(pmu_kind(metric->pmu), sheet->kind))
		return foreign(fit);
	if (metric->machines.count && !sheet->machine)
		return fail(fit, xstrdup(NEEDS_MACHINE));
	if (metric->machines.count && !strings_has(&metric->machines, sheet->machine))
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

static unsigned int fit_metric(struct fit *fit, const struct library *library, const char *name,
			       const struct metric **chosen)
{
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
	if (!fit->sheet->partial || !fit->sheet->offers(fit->sheet, name))
		return fail(fit, why);
	free(why);
	step = put_column(fit, name);
	step = put(fit, OP_DIVIDE, step, put(fit, OP_SECONDS, 0, 0));
	return put(fit, OP_DIVIDE, step, put_number(fit, (*chosen)->scale));
}

char *figure_fit(struct figure *figure, struct sheet *sheet, const struct library *library,
		 const char *name)
{
	const struct metric *metric = library_metric(library, name);
	struct fit fit = { .sheet = sheet, .library = library, .out = figure };

	if (!metric)
		return xasprintf("there is no metric %s", name);
	*figure = (struct figure){ .sheet = sheet };
	figure->formula.result = fit_metric(&fit, library, metric->name, &figure->metric);
	if (fit.why)
		figure_free(figure);
	return fit.why;
}

void figure_fit_column(struct figure *figure, struct sheet *sheet, const struct library *library,
		       const struct view *view, const char *name)
{
	struct fit fit = { .sheet = sheet, .library = library, .out = figure };

	*figure = (struct figure){ .sheet = sheet };
	figure->formula.result = fit_metric(&fit, &view->table, name, &figure->metric);
	if (fit.why)
		figure->formula.result = put_number(&fit, NAN);
	free(fit.why);
}
