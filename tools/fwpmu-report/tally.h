/* SPDX-License-Identifier: GPL-2.0 */
/* One figure over a whole log. */
#ifndef REPORT_TALLY_H
#define REPORT_TALLY_H

#include "fwpmu-report/series.h"
#include "fwpmu-report/spread.h"
#include "lib/log/spelling.h"
#include "lib/model/sum.h"

/* The figure in one place */
struct place_tally {
	struct sum *sum;	/* of its readings; NULL before the first, or its first gap */
	double present;		/* their time, and that of its gaps */
	u64 missed;		/* its gaps since its last reading */
	struct sum *within;	/* the part of @sum that another place has too, or NULL */
	struct sum *last;	/* its last reading, if the figure is a ratio */
	struct series *series;	/* its own chart, or NULL */
	double now, peak;	/* in the present interval, and the highest; or NAN */
	struct clock peak_clock;
};

/**
 * struct tally - one figure of one sheet
 * @figure: which
 * @name: the metric's, and the modifiers of its events, as in "cpi:u"
 * @adds_up: twice the counts give another figure, so that part of the machine will not do
 * @timed: so does twice the time
 * @now: the present interval
 * @filled: that with the last readings of places that have a gap
 * @hour: the present hour
 * @place: as in the sheet
 * @place_count: how many
 * @chart_places: each has a series
 * @seconds: of the intervals that had any reading
 * @gaps: intervals that lacked some
 * @spread: of the intervals' figures
 * @peak: the highest, or NAN
 * @peak_clock: the end of the first interval that had it
 * @series: the chart, or NULL
 * @busiest: the figure of the busiest hour
 */
struct tally {
	struct figure figure;
	char *name;
	bool adds_up, timed;
	struct sum *now, *filled, *hour;
	struct place_tally *place;
	size_t place_count;
	bool chart_places;
	double seconds;
	u64 gaps;
	struct spread spread;
	double peak;
	struct clock peak_clock;
	struct series *series;
	double busiest;
};

/* Every figure of a report has one. */
static inline struct tally *tally_of(const struct figure *figure)
{
	return container_of(figure, struct tally, figure);
}

static inline const char *figure_name(const struct figure *figure)
{
	return tally_of(figure)->name;
}

/* NULL if the sheet cannot give the metric */
struct tally *tally_new(struct sheet *sheet, const struct library *library, const char *name);
/* Take the present interval, which ends at @clock, and which a chart shows during @time. */
void tally_add(struct tally *tally, struct clock clock, struct stretch time, bool untimed);
/* Only work out each place's @now, for an interval that is not taken. */
void tally_glance(struct tally *tally);
/* No reading at all covers this time. */
void tally_hole(struct tally *tally, struct stretch time);
void tally_next_hour(struct tally *tally, bool was_busiest);
void tally_free(struct tally *tally);

/* Over the whole log: in one place, and on the whole machine */
double tally_in_place(const struct figure *figure, size_t place);
double tally_whole(const struct figure *figure);

/* For each place, the figure of the machine without it; to free */
double *tally_without_each(const struct figure *figure);

static inline double tally_now(const struct figure *figure, size_t place)
{
	return place < tally_of(figure)->place_count ? tally_of(figure)->place[place].now : NAN;
}

static inline double tally_peak(const struct figure *figure, size_t place)
{
	return place < tally_of(figure)->place_count ? tally_of(figure)->place[place].peak : NAN;
}

/* The place with the highest peak, or NULL; *@index is then its own. */
const struct place_tally *tally_top(const struct figure *figure, size_t *index);
/* The places that had a reading, or a gap */
size_t tally_places(const struct figure *figure);

static inline double tally_busiest(const struct figure *figure)
{
	return tally_of(figure)->busiest;
}

#endif /* REPORT_TALLY_H */
