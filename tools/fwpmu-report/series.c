// SPDX-License-Identifier: GPL-2.0
/* A figure over time, thinned for a chart so that no peak, dip or gap is lost. */
#include <float.h>
#include <math.h>

#include "fwpmu-report/series.h"

#define WIDTH_MIN	0.01

static size_t place_of(s64 slot)
{
	return (slot % SERIES_SLOTS + SERIES_SLOTS) % SERIES_SLOTS;
}

static void join(struct series_slot *slot, const struct series_slot *later)
{
	slot->gap |= later->gap;
	if (!later->used)
		return;
	if (!slot->used || (later->high > slot->high && later->low < slot->low))
		slot->high_first = later->high_first;
	else if (later->high > slot->high || later->low < slot->low)
		slot->high_first = later->low < slot->low;
	slot->low = slot->used ? fminf(slot->low, later->low) : later->low;
	slot->high = slot->used ? fmaxf(slot->high, later->high) : later->high;
	slot->used = true;
}

static void widen(struct series *series)
{
	struct series wider = { 2 * series->width, series->first >> 1, series->last >> 1, {} };

	for (s64 i = series->first; i <= series->last; i++)
		join(&wider.slot[place_of(i >> 1)], &series->slot[place_of(i)]);
	*series = wider;
}

static s64 slot_at(const struct series *series, double time)
{
	return floor(time / series->width);
}

static void cover(struct series *series, double time)
{
	while (max(series->last, slot_at(series, time)) -
	       min(series->first, slot_at(series, time)) >= SERIES_SLOTS)
		widen(series);
	series->first = min(series->first, slot_at(series, time));
	series->last = max(series->last, slot_at(series, time));
}

void series_add(struct series *series, double from, double to, double value)
{
	float kept = fmax(fmin(value, FLT_MAX), -FLT_MAX);
	struct series_slot one = { kept, kept, !isnan(value), isnan(value), false };
	/* A value stands at its middle; a gap covers the slots whose middles it holds. */
	double middle = (from + to) / 2, margin;

	if (!series->width) {
		series->width = fmax((to - from) / 4, WIDTH_MIN);
		series->first = slot_at(series, middle);
		series->last = series->first;
	}
	cover(series, from);
	cover(series, to);
	margin = one.gap ? fmax((to - from - series->width) / 2, 0) : 0;
	for (s64 i = max(series->first, slot_at(series, middle - margin));
	     i <= min(series->last, slot_at(series, middle + margin)); i++)
		join(&series->slot[place_of(i)], &one);
}

struct trace series_trace(const struct series *series)
{
	struct trace trace = {};
	bool in_gap = false;

	for (s64 i = series->first; i <= series->last; i++) {
		const struct series_slot *slot = &series->slot[place_of(i)];
		double start = i * series->width;

		for (int half = 0; half < 2 && slot->used; half++)
			push(trace.point, trace.points, (struct point){
				start + (0.25 + half / 2.0) * series->width,
				half != slot->high_first ? slot->high : slot->low
			});
		if (slot->gap && (slot->used || !in_gap))
			push(trace.point, trace.points, (struct point){ NAN, NAN });
		if (slot->gap && !in_gap)
			push(trace.gap, trace.gaps, (struct stretch){ start });
		if (slot->gap)
			trace.gap[trace.gaps - 1].to = start + series->width;
		in_gap = slot->gap;
	}
	return trace;
}

void trace_free(struct trace *trace)
{
	free(trace->point);
	free(trace->gap);
}
