/* SPDX-License-Identifier: GPL-2.0 */
/* Charts, drawn by gnuplot. */
#ifndef OUTPUT_CHART_H
#define OUTPUT_CHART_H

#include "system/json.h"

const char *chart_colour(size_t line);
/*
 * The lines of series_json() as an <svg> element to free, or NULL if gnuplot
 * cannot be run.  It is given numbers only, never a name from a log.
 */
char *chart_svg(json_t *lines, bool dated);

#endif /* OUTPUT_CHART_H */
