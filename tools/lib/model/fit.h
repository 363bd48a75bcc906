/* SPDX-License-Identifier: GPL-2.0 */
/* Fitting a metric to what a sheet counts. */
#ifndef MODEL_FIT_H
#define MODEL_FIT_H

#include "lib/model/figure.h"

#define NEEDS_MACHINE	"its formula depends on the machine, which is not known"

/*
 * Make a figure of the first definition of @name that fits, and add its events to
 * @sheet.  Returns NULL, or why none fits as a string to free, such as "it needs
 * the event HPM_PCYC".  That is "" if the metric is about another PMU or scope.
 */
char *figure_fit(struct figure *figure, struct sheet *sheet, const struct library *library,
		 const char *name);
/* The same for a column of a view's Table.  One that does not fit has no inputs, and is NAN. */
void figure_fit_column(struct figure *figure, struct sheet *sheet, const struct library *library,
		       const struct view *view, const char *name);

#endif /* MODEL_FIT_H */
