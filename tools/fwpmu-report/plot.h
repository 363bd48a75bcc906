/* SPDX-License-Identifier: GPL-2.0 */
/* A chart as a picture, drawn by gnuplot. */
#ifndef _PLOT_H
#define _PLOT_H

#include "fwpmu-report/chart.h"

/* Every colour can be seen on white and on black. */
const char *plot_colour(int colour);
/*
 * An <svg> element to free, or NULL if gnuplot cannot be run.
 * It is given numbers and dates only, never a name from a log.
 */
char *plot_svg(const struct chart *chart);

#endif /* _PLOT_H */
