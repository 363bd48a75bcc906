/* SPDX-License-Identifier: GPL-2.0 */
/* Charts, drawn by gnuplot. */
#ifndef REPORT_CHART_H
#define REPORT_CHART_H

#include "fwpmu-report/report.h"

/* @unit is that of its first figure. */
struct chart {
	const char *unit;
	struct strings names;
	struct trace *lines;
};

/* @text names metrics and groups.  There are no lines if the section has none of them. */
struct chart chart_of(const struct report *report, const struct section *section,
		      const struct panel *panel, const char *text);
void chart_free(struct chart *chart);

const char *chart_colour(size_t line);
/*
 * An <svg> element to free, or NULL if gnuplot cannot be run.
 * It is given numbers only, never a name from a log.
 */
char *chart_svg(const struct chart *chart, bool dated);

#endif /* REPORT_CHART_H */
