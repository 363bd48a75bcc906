/* SPDX-License-Identifier: GPL-2.0 */
/* A figure over time, thinned for a chart so that no peak, dip or gap is lost. */
#ifndef METRIC_SERIES_H
#define METRIC_SERIES_H

#include "system/json.h"

#define SERIES_SLOTS	480

struct series_slot {
	float low, high;
	bool used, gap, high_first;
};

/* Slot n holds the time from n * @width on, and is kept at n modulo SERIES_SLOTS. */
struct series {
	double width;
	s64 first, last;
	struct series_slot slot[SERIES_SLOTS];
};

/* The value from @from to @to, which is NAN for a gap.  A series begins as zeroes. */
void series_add(struct series *series, double from, double to, double value);
/* {"points": [[time, value] or null for a break, ...], "gaps": [[from, to], ...]} */
json_t *series_json(const struct series *series);

#endif /* METRIC_SERIES_H */
