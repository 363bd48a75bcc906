/* SPDX-License-Identifier: GPL-2.0 */
/* All that a report says of a log, gathered in one pass. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "fwpmu-report/choice.h"
#include "fwpmu-report/episode.h"
#include "lib/model/panel.h"

#define REPORT_GAPS_MAX	100
/* The id of all places together */
#define ALL_PLACES	"all"

/* Intervals in a row with the same @cause, in the same places of one sheet */
struct report_gap {
	double from, to;
	struct clock clock;	/* at @to */
	const char *cause;
	char *where;
};

/**
 * struct section - the figures of one sheet
 * @sheet: in the log
 * @figures: in the library's order, then the events that none of them uses
 * @panels: the views that fit, then one for the other figures
 * @panel_count: how many
 * @columns: that the sheet had when metrics were last tried on it
 * @total: of each
 * @intervals: with a reading
 * @end: of the last one
 * @gap: the last one
 * @lookouts: for findings
 * @missing: the time for which no place has readings
 * @hour: the present one's start, on the log's own clock
 * @lead: how far that clock is ahead of the one that does not jump
 * @busiest_hour: that with the most cycles
 * @busiest_cycles: how many, or 0
 */
struct section {
	struct sheet *sheet;
	struct figures figures;
	struct panel *panels;
	size_t panel_count;
	size_t columns;
	double *total;
	u64 intervals;
	double end;
	struct report_gap gap;
	struct lookouts lookouts;
	double missing;
	double hour, lead, busiest_hour, busiest_cycles;
};

/**
 * struct report - a log so far.  Set the first four.  Every string is fit for a terminal.
 * @library: gains a metric for each event that no other uses
 * @log: with report_take() as its take()
 * @charts: keep series
 * @sieve: what is left out
 * @files: the log's, by name
 * @section: by the log's sheets
 * @first: the clock at the earliest start
 * @last: that at the latest end
 * @start: the first on the clock that does not jump
 * @end: likewise
 * @shift: from that clock to the one that charts show
 * @intervals: that were taken
 * @missing: the most of any section
 * @gaps: the first REPORT_GAPS_MAX
 * @gap_count: all
 * @notes: what a reader of the figures should know
 * @whole: of each name, the first figure that has a value for the whole log
 * @busiest: the first section that has a busiest hour, or NULL
 */
struct report {
	struct library library;
	struct log log;
	bool charts;
	struct sieve sieve;
	struct strings files;
	struct section section[LOG_SHEETS_MAX];
	struct clock first, last;
	double start, end, shift;
	u64 intervals;
	double missing;
	struct report_gap gaps[REPORT_GAPS_MAX];
	u64 gap_count;
	struct strings notes;
	struct figures whole;
	const struct section *busiest;
};

void report_take(const struct log *log, void *report);
/* After the last file.  Dies if the sieve has left nothing. */
void report_finish(struct report *report);
void report_free(struct report *report);

/* One of @whole, or NULL */
struct figure *whole_named(const struct report *report, const char *name);
/* The first of each name in several reports, in a list to free */
struct figures whole_figures(const struct report *reports, size_t count);
struct clock gap_start(const struct report_gap *gap);
struct clock busiest_start(const struct report *report);
/* These are to free.  As short as the report allows, and without the date if that is @since's. */
char *report_time(const struct report *report, struct clock clock, const struct clock *since);
/* "day.csv and 2 more" */
char *report_name(const struct report *report);
/* "chip 0" */
char *place_text(const struct sheet *sheet, const char *id);

#endif /* REPORT_REPORT_H */
