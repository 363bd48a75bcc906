/* SPDX-License-Identifier: GPL-2.0 */
#ifndef METRIC_REPORT_H
#define METRIC_REPORT_H

#include "metric/summary.h"

/*
 * The report of a finished summary, as "fwpmu report --json" prints it; with
 * charts if the summary kept them.  Every string is fit for a terminal.
 */
json_t *report_json(struct summary *summary, const struct log *log, const struct strings *files);
/* Takes both references. */
json_t *report_compare(json_t *before, json_t *after);

#endif /* METRIC_REPORT_H */
