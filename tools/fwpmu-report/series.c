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
	slot->blank |= later->blank;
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
	s64 slot = slot_at(series, time);

	for (; max(series->last, slot) - min(series->first, slot) >= SERIES_SLOTS; slot >>= 1)
		widen(series);
	series->first = min(series->first, slot);
	series->last = max(series->last, slot);
}

static void add(struct series *series, double from, double to, double value, bool blank)
{
	float kept = fmax(fmin(value, FLT_MAX), -FLT_MAX);
	struct series_slot one = { kept, kept, !isnan(value), isnan(value), false, blank };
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

void series_add(struct series *series, double from, double to, double value)
{
	add(series, from, to, value, false);
}

void series_blank(struct series *series, double from, double to)
{
	add(series, from, to, NAN, true);
}

struct series *series_like(const struct series *model)
{
	struct series *series = xcalloc(1, sizeof(*series));

	*series = (struct series){ model->width, model->first, model->last };
	for (size_t i = 0; i < SERIES_SLOTS; i++)
		series->slot[i] = (struct series_slot){ .gap = model->slot[i].blank };
	return series;
}

void series_merge(struct series *all, const struct series *one, bool highest)
{
	for (s64 i = one->first; one->width && i <= one->last; i++) {
		s64 at = min(max(slot_at(all, (i + 0.5) * one->width), all->first), all->last);
		struct series_slot slot = one->slot[place_of(i)], *into = &all->slot[place_of(at)];

		if (highest && slot.used && into->used) {
			slot.low = fmaxf(slot.low, into->low);
			into->low = slot.low;
		}
		slot.gap &= highest;
		join(into, &slot);
	}
}

struct trace series_trace(const struct series *series)
{
	struct trace trace = {};
	bool in_gap = false, in_blank = false;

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
		if (slot->blank && !in_blank)
			push(trace.gap, trace.gaps, (struct stretch){ start });
		if (slot->blank)
			trace.gap[trace.gaps - 1].to = start + series->width;
		in_gap = slot->gap;
		in_blank = slot->blank;
	}
	return trace;
}

void trace_free(struct trace *trace)
{
	free(trace->point);
	free(trace->gap);
}
