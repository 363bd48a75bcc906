/* SPDX-License-Identifier: GPL-2.0 */
/* What a chart shows. */
#ifndef _CHART_H
#define _CHART_H

#include "fwpmu-report/cast.h"

/**
 * struct chart - figures over a report's time
 * @title: what they are, with their unit
 * @lines: the machine's figures, or some places'; none if there is nothing to show
 * @count: how many
 * @band: from the lowest to the highest of the other places
 * @others: how many those are
 * @machine: has the times without any reading
 * @time: the axis
 * @dated: it is not from the log's start
 * @low: the other axis
 * @high: likewise
 * @limit: a value to mark on it, or 0
 */
struct chart {
	char *title;
	struct chart_line {
		struct trace trace;
		char *name;
		int colour;
	} *lines;
	size_t count;
	struct trace band;
	size_t others;
	struct trace machine;
	struct stretch time;
	bool dated;
	double low, high, limit;
};

/* @text is one of a @view's Charts, or without that a metric. */
struct chart chart_of(const struct report *report, const struct section *section, const struct view *view,
		      const char *text, const struct cast *cast);
void chart_free(struct chart *chart);

#endif /* _CHART_H */
