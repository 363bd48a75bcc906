/* SPDX-License-Identifier: GPL-2.0 */
/* All that a report says of a log, gathered in one pass. */
#ifndef METRIC_SUMMARY_H
#define METRIC_SUMMARY_H

#include "metric/tally.h"

#define SUMMARY_GAPS_MAX	100

/* Intervals in a row with the same @cause, in the same places of one sheet */
struct summary_gap {
	double from, to;
	struct clock clock;	/* at @to */
	const char *cause;
	char *where;
};

/**
 * struct section - the metrics of one sheet
 * @tally: in the library's order, then the events that none of them uses
 * @count: how many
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
	struct tally **tally;
	size_t count, columns;
	double *total;

	u64 intervals;
	double end;
	struct summary_gap gap;
	double hour, lead, busiest_hour, busiest_cycles;
};

/**
 * struct summary - a log so far
 * @library: gains a metric for each event that no other uses
 * @charts: keep series
 * @section: by the log's sheets
 * @first: the clock at the earliest start
 * @last: that at the latest end
 * @start: the first on the clock that does not jump
 * @end: likewise
 * @shift: from that clock to the one that charts show
 * @overlap: an interval came before the end of an earlier one
 * @gaps: the first SUMMARY_GAPS_MAX, as JSON
 * @gap_count: all
 */
struct summary {
	struct library *library;
	bool charts;

	struct section section[LOG_SHEETS_MAX];
	struct clock first, last;
	double start, end, shift;
	bool overlap;
	json_t *gaps;
	u64 gap_count;
};

/* For the log's take() */
void summary_take(const struct log *log, void *summary);
/* After the last file: close the last hour and the last gaps. */
void summary_finish(struct summary *summary, const struct log *log);
void summary_free(struct summary *summary);
struct tally *section_tally(const struct section *section, const char *name);

/* ISO 8601, with a zone only if the log has one; "+H:MM:SS" in a log without dates */
json_t *clock_json(struct clock clock);

#endif /* METRIC_SUMMARY_H */
