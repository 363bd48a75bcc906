/* SPDX-License-Identifier: GPL-2.0 */
/* A figure: a metric over readings of one sheet. */
#ifndef MODEL_FIGURE_H
#define MODEL_FIGURE_H

#include "lib/model/library.h"
#include "lib/model/reading.h"

/**
 * struct figure - a metric that has been fitted to a sheet
 * @metric: the definition that fits
 * @sheet: whose readings it is of
 * @formula: over its inputs, with the metrics that it names written out
 * @column: the sheet's column for each input
 * @inputs: how many
 */
struct figure {
	const struct metric *metric;
	const struct sheet *sheet;
	struct formula formula;
	size_t *column;
	size_t inputs;
};

struct figures {
	struct figure **item;
	size_t count;
};

struct figure *figures_find(const struct figures *figures, const char *name);
void figure_free(struct figure *figure);

/* These give NAN if an input is, or after a division by zero. */
double figure_value(const struct figure *figure, const double *input, double seconds);
double figure_of(const struct figure *figure, const struct reading *reading);
/* The reading's gap, if it is one of this figure's inputs */
enum gap figure_gap(const struct figure *figure, const struct reading *reading);

/* The name that @value stands for, such as "HIGH"; NULL for a plain number and for NAN */
const char *figure_class(const struct figure *figure, double value);
/* As a table shows it; a string to free */
char *figure_text(const struct figure *figure, double value);
/* A string for a class, and null for NAN */
json_t *figure_json(const struct figure *figure, double value);

#endif /* MODEL_FIGURE_H */
