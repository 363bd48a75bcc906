/* SPDX-License-Identifier: GPL-2.0 */
/* Fitting metrics to what a PMU counts, and working them out. */
#ifndef FIGURE_H
#define FIGURE_H

#include "metric/library.h"
#include "source/reading.h"

#define NEEDS_MACHINE	"its formula depends on the machine, which is not known"

/* A metric whose names are resolved: to columns of a sheet, and to other metrics */
struct figure {
	const struct metric *metric;
	struct formula formula;
};

/**
 * struct figures - the figures of one sheet
 * @sheet: set its PMU and scope; figures_add() adds the events that it needs
 * @family: the PMU as formulas name it: "hv_24x7" for "fw_hv_24x7" too
 * @machine: "z16", or NULL if it is unknown or no Z
 * @partial: the source may lack events that the machine has, as a log does
 * @has: can the source give this column?  See struct sheet
 * @context: for @has
 * @figure: in the order in which they were added
 * @count: how many
 */
struct figures {
	struct sheet sheet;
	const char *family;
	const char *machine;
	bool partial;
	bool (*has)(void *context, const char *event);
	void *context;

	struct figure *figure;
	size_t count;
};

/*
 * Add the first definition of @name that fits, unless it is there already.
 * Returns NULL, or why none fits as a string to free, such as "it needs the
 * event HPM_PCYC".  That is "" if the metric is about another PMU or scope.
 */
char *figures_add(struct figures *figures, const struct library *library, const char *name);
/* All of a view's metrics that fit; or, returning as above, none if one that it needs does not. */
char *figures_add_view(struct figures *figures, const struct library *library,
		       const struct view *view);
const struct figure *figures_find(const struct figures *figures, const char *name);
void figures_free(struct figures *figures);

/* NAN if one of its inputs is, or after a division by zero */
double figure_value(const struct figure *figure, const double *value, double seconds);
/* The name that @value stands for, such as "HIGH"; NULL for a plain number and for NAN */
const char *figure_class(const struct figure *figure, double value);

#endif /* FIGURE_H */
