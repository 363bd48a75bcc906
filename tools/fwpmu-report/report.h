/* SPDX-License-Identifier: GPL-2.0 */
/* All that a report says of a log, gathered in one pass. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "fwpmu-report/tally.h"
#include "lib/log/log.h"
#include "lib/model/panel.h"

#define REPORT_GAPS_MAX	100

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
	double hour, lead, busiest_hour, busiest_cycles;
};

/**
 * struct report - a log so far.  Set the first three.  Every string is fit for a terminal.
 * @library: gains a metric for each event that no other uses
 * @log: with report_take() as its take()
 * @charts: keep series
 * @files: the log's, by name
 * @section: by the log's sheets
 * @first: the clock at the earliest start
 * @last: that at the latest end
 * @start: the first on the clock that does not jump
 * @end: likewise
 * @shift: from that clock to the one that charts show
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
	struct strings files;
	struct section section[LOG_SHEETS_MAX];
	struct clock first, last;
	double start, end, shift;
	struct report_gap gaps[REPORT_GAPS_MAX];
	u64 gap_count;
	struct strings notes;
	struct figures whole;
	const struct section *busiest;
};

void report_take(const struct log *log, void *report);
/* After the last file */
void report_finish(struct report *report);
void report_free(struct report *report);

/* The figure that a view's places are ranked by */
const struct figure *ranked_by(const struct section *section, const struct panel *panel);
struct clock gap_start(const struct report_gap *gap);
struct clock busiest_start(const struct report *report);
/* As strftime() gives it, to free; "+H:MM:SS" in a log without dates */
char *clock_text(struct clock clock, const char *format);

/* One metric in two reports.  A figure is NULL, and a number NAN, where there is none. */
struct change {
	const struct figure *figure[2];
	double value[2], amount, percent;
};

/* A change for each metric that either has, as an array to free.  Returns how many. */
size_t report_compare(const struct report *pair, struct change **changes);

#endif /* REPORT_REPORT_H */
