/* SPDX-License-Identifier: GPL-2.0 */
/* A figure over time, thinned for a chart so that no peak, dip or gap is lost. */
#ifndef REPORT_SERIES_H
#define REPORT_SERIES_H

#include "lib/base/memory.h"

#define SERIES_SLOTS	480

struct series_slot {
	float low, high;
	bool used, gap, high_first;
	bool blank;	/* no place at all had a reading */
};

/* Slot n holds the time from n * @width on, and is kept at n modulo SERIES_SLOTS. */
struct series {
	double width;
	s64 first, last;
	struct series_slot slot[SERIES_SLOTS];
};

/* The value from @from to @to, which is NAN for a gap.  A series begins as zeroes. */
void series_add(struct series *series, double from, double to, double value);

/* A gap in which no place had a reading */
void series_blank(struct series *series, double from, double to);
/* To free(): an empty one with the slots of @model, and its blanks.  Those of a later start will fit it. */
struct series *series_like(const struct series *model);
/* Widen @all to the values of @one, or with @highest raise it to them. */
void series_merge(struct series *all, const struct series *one, bool highest);

/*
 * A line's corners, of which one without a value is a break; and the times of its blanks.
 * A slot has two corners, its lowest and its highest value.
 */
struct trace {
	struct point {
		double time, value;
	} *point;
	struct stretch {
		double from, to;
	} *gap;
	size_t points, gaps;
};

struct trace series_trace(const struct series *series);
void trace_free(struct trace *trace);

#endif /* REPORT_SERIES_H */
