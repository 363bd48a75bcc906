/* SPDX-License-Identifier: GPL-2.0 */
/* The ways to write what was asked for. */
#ifndef _OUTPUT_H
#define _OUTPUT_H

#include "fwpmu-report/report.h"

/* One log, two to compare, or any number side by side */
struct reports {
	enum { SINGLE, COMPARED, SIDE_BY_SIDE } form;
	struct report *item;
	size_t count;
};

/* The text of page.css */
extern const char page_style[];

void report_text(const struct reports *reports);
void report_html(const struct reports *reports, const char *path);
void report_csv(const struct reports *reports);
json_t *reports_json(const struct reports *reports);

#endif /* _OUTPUT_H */
