/* SPDX-License-Identifier: GPL-2.0 */
/* Which views a log's figures make, and why a verdict or a metric is missing. */
#ifndef REPORT_VIEWS_H
#define REPORT_VIEWS_H

#include "fwpmu-report/report.h"

/* A panel for each view that fits, and one for the other figures.  Returns how many. */
size_t views_fit(const struct library *library, const struct sheet *sheet,
		 const struct figures *figures, struct panel **panels);
/* Add a note for each view whose verdict is about this PMU, and cannot be given. */
void views_explain(const struct library *library, const struct log *log, struct sheet *sheet,
		   const struct figures *figures, struct strings *notes);
/* Add a note for each metric of a user's file that the finished report lacks. */
void views_explain_asked(struct report *report);

/* The figures of one of a view's Charts, in a list to free.  *@each: it has a line for each place. */
struct figures views_chart(const struct library *library, const struct view *view, const char *text,
			   const struct figures *figures, bool *each);
/* Some view has such a chart of this metric. */
bool views_chart_places(const struct library *library, const struct sheet *sheet, const char *name);

/* The figures by whose peaks a panel's places are ranked, in a list to free */
struct figures worst_figures(const struct section *section, const struct panel *panel);
/* That with the highest peak in a place */
const struct figure *worst_in(const struct figures *figures, size_t place);
struct ranking rank_by_peak(const struct figures *figures);

static inline const char *panel_title(const struct panel *panel)
{
	return panel->view ? panel->view->title : "Other metrics";
}

#endif /* REPORT_VIEWS_H */
