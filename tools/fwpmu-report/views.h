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

static inline const char *panel_title(const struct panel *panel)
{
	return panel->view ? panel->view->title : "Other metrics";
}

#endif /* REPORT_VIEWS_H */
