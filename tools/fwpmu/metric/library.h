/* SPDX-License-Identifier: GPL-2.0 */
/* Metrics and views as data: our own, a user's and a catalog's. */
#ifndef LIBRARY_H
#define LIBRARY_H

#include <jansson.h>

#include "system/formula.h"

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
 * @formula: @text, parsed
 */
struct metric {
	char *name, *text, *description, *source, *heading, *unit;
	double scale;
	int decimals;
	char *pmu;
	struct strings machines, groups, classes;
	struct formula formula;
};

/* A name in formulas that stands for the first, or the sum, of the events that exist */
struct alias {
	char *name;
	bool sum;
	struct strings events;
};

/**
 * struct view - metrics that answer one question
 * @name: for --view
 * @title: one line
 * @scopes: the kinds of place that it has rows for
 * @metrics: its columns, of which a machine may lack some
 * @needs: those without which it says nothing
 * @rank: the metrics by which rows are ranked, highest first; often none
 * @charts: each is the metrics of one chart, with spaces between them
 */
struct view {
	char *name, *title;
	struct strings scopes, metrics, needs, rank, charts;
};

/* Definitions that were added later come first.  Pointers to them last. */
struct library {
	struct metric **metrics;
	size_t metric_count;
	struct alias *aliases;
	size_t alias_count;
	struct view *views;
	size_t view_count;
};

/* The text of our own files, which builtin.c holds */
extern const char builtin_metrics[];

/* Begin with the metrics and views that are built into the command. */
void library_init(struct library *library);
/* Add a file in the format of perf's metrics.  Dies, with the place and cause of a fault. */
void library_load(struct library *library, const char *path);
void library_free(struct library *library);

/* The source of what library_add_event() adds */
#define EVENT_SOURCE	"the event itself"

/* These return NULL, or what is wrong as a string to free. */
char *library_add(struct library *library, json_t *entries, const char *source);
char *library_add_catalog_formula(struct library *library, const char *name, const char *text,
				  const char *unit, const char *description);
/* A metric called @event, which is in perf's syntax: its rate, or its level. */
char *library_add_event(struct library *library, const char *event, bool level);

/* The first definition; letter case counts only where it tells two names apart. */
const struct metric *library_metric(const struct library *library, const char *name);
const struct view *library_view(const struct library *library, const char *name);
/* The metric of this name, or the members of this MetricGroup, or nothing. */
struct strings library_select(const struct library *library, const char *name);
/* Each name once */
struct strings library_metric_names(const struct library *library);
struct strings library_view_names(const struct library *library);

#endif /* LIBRARY_H */
