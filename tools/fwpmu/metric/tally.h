/* SPDX-License-Identifier: GPL-2.0 */
/* One metric over a whole log. */
#ifndef METRIC_TALLY_H
#define METRIC_TALLY_H

#include "metric/figure.h"
#include "metric/series.h"
#include "metric/spread.h"
#include "source/log/log.h"

/**
 * struct sums - a metric's inputs, added up where none of them had a gap
 * @readings: how many were added
 * @seconds: their time
 * @present: for a place, that and the time of its gaps
 * @missed: for a place, its gaps since its last reading
 * @series: for a place, its own chart, or NULL
 * @value: for each input; a level is times its seconds
 */
struct sums {
	u64 readings, missed;
	double seconds, present;
	struct series *series;
	double value[];
};

/**
 * struct tally - one metric of one sheet
 * @fit: the metric alone, so that its columns are its inputs
 * @column: the log's column for each
 * @level: the inputs are levels
 * @may_leave: the places are partitions or CPUs
 * @adds_up: twice the counts give another figure, so that part of the machine will not do
 * @timed: so does twice the time
 * @now: the present interval
 * @hour: the present hour
 * @place: by the log's index; NULL before a place's first reading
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
	struct figures fit;
	int *column;
	bool level, may_leave, adds_up, timed;

	struct sums *now, *hour, **place;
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

/* NULL if the log cannot give the metric; *@why is then as from figures_add(). */
struct tally *tally_new(const struct log *log, const struct log_sheet *sheet,
			const struct library *library, const char *name, char **why);
/* Take the log's present interval, which a chart shows from @from to @to. */
void tally_add(struct tally *tally, const struct log *log, const struct log_sheet *sheet,
	       double from, double to);
/* No reading at all covers this time. */
void tally_hole(struct tally *tally, double from, double to);
void tally_next_hour(struct tally *tally, bool was_busiest);
void tally_free(struct tally *tally);

double tally_figure(const struct tally *tally, const struct sums *sums);
double tally_whole(const struct tally *tally);

static inline const struct metric *tally_metric(const struct tally *tally)
{
	return tally->fit.figure->metric;
}

#endif /* METRIC_TALLY_H */
