/* SPDX-License-Identifier: GPL-2.0 */
/* Metrics and views as data: our own, a user's and a catalog's. */
#ifndef MODEL_LIBRARY_H
#define MODEL_LIBRARY_H

#include <jansson.h>

#include "lib/model/formula.h"

/**
 * struct metric - one definition of a figure; a name may have several
 * @name: MetricName
 * @text: MetricExpr
 * @description: BriefDescription
 * @source: who says so
 * @heading: a short name for a column
 * @unit: the text of ScaleUnit
 * @scale: its number
 * @decimals: how many are worth showing
 * @pmu: Unit, the only PMU that it holds for, or NULL
 * @machines: Compat, the only machines that it holds for; empty for all
 * @groups: MetricGroup
 * @classes: if there are any, the figure is an index into these names
 * @better: 1 if higher is better, -1 if lower is, else 0
 * @limit: what a chart draws it against, or 0
 * @formula: @text, parsed
 * @tabular: it is a column of a view's Table, and no metric of the library
 * @asked: it is from a user's file, and so is never left out without a word
 */
struct metric {
	char *name, *text, *description, *source, *heading, *unit;
	double scale;
	int decimals;
	char *pmu;
	struct strings machines, groups, classes;
	int better;
	double limit;
	struct formula formula;
	bool tabular, asked;
};

/* A name in formulas that stands for the first, or the sum, of the events that exist */
struct alias {
	char *name;
	bool sum;
	struct strings events;
};

/* Metrics that were added later come first.  Pointers to them last. */
struct library {
	struct metric **metrics;
	size_t metric_count;
	struct alias *aliases;
	size_t alias_count;
	struct view *views;
	size_t view_count;
	struct rule *rules;
	size_t rule_count;
	void **owned;		/* the metrics, and all texts and lists of them */
	size_t owned_count;
};

/**
 * struct view - metrics that answer one question.  Documentation/metrics.md has the members.
 * @name: for --view
 * @title: one line
 * @scopes: the kinds of place that it has rows for
 * @metrics: its columns, of which a machine may lack some
 * @needs: those without which it says nothing
 * @rank: the metrics by which rows are ranked, highest first; often none
 * @worst: a report ranks places by the highest peak of these; none for the first of @rank
 * @charts: each is the metrics of one chart, with spaces between them
 * @usual: watch shows it if nothing is asked for
 * @table: the columns that watch shows in place of @metrics, if it has any
 * @heading: of that table, and of the verdict
 * @bare_ids: that table's rows are named without their scope
 * @verdict: a metric with classes that a report states, then the figures behind it
 * @no_machine: what a report says if the verdict needs --machine
 * @no_events: and what it advises if the log lacks events for it
 * @recorders: commands that log those events
 */
struct view {
	char *name, *title;
	struct strings scopes, metrics, needs, rank, worst, charts;
	bool usual;
	struct library table;
	char *heading;
	bool bare_ids;
	struct strings verdict;
	char *no_machine, *no_events;
	struct strings recorders;
};

/* Add a file in the format of perf's metrics.  Dies, with the place and cause of a fault. */
void library_load(struct library *library, const char *path);
void library_free(struct library *library);

/* The source of what library_add_event() adds */
#define EVENT_SOURCE	"the event itself"

/* These return NULL, or what is wrong as a string to free. */
char *library_add(struct library *library, json_t *entries, const char *source);
/* One metric, in another dialect.  Takes the reference to @json. */
char *library_add_one(struct library *library, json_t *json, const char *source,
		      char *(*parse)(struct formula *formula, const char *text));
/* A metric called @event, which is in perf's syntax: its rate, or its level. */
char *library_add_event(struct library *library, const char *event, bool level);

/* The first definition; letter case counts only where it tells two names apart. */
const struct metric *library_metric(const struct library *library, const char *name);
const struct view *library_view(const struct library *library, const char *name);
/* The metric of this name, or the members of this MetricGroup, or nothing. */
struct strings library_select(const struct library *library, const char *name);
/* Each name once */
struct strings library_metric_names(const struct library *library);

#endif /* MODEL_LIBRARY_H */
