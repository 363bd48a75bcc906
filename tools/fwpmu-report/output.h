/* SPDX-License-Identifier: GPL-2.0 */
/* The ways to write a report, or with a @count of 2 a comparison. */
#ifndef REPORT_OUTPUT_H
#define REPORT_OUTPUT_H

#include "fwpmu-report/report.h"

void report_text(const struct report *reports, size_t count);
void report_html(const struct report *reports, size_t count, const char *path);
json_t *report_json(const struct report *report);
json_t *comparison_json(const struct report *pair);

#endif /* REPORT_OUTPUT_H */
