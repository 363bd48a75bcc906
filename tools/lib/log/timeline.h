/* SPDX-License-Identifier: GPL-2.0 */
/* How long each interval took, in a log that shows only when they ended. */
#ifndef LOG_TIMELINE_H
#define LOG_TIMELINE_H

#include "lib/log/log.h"

/* So many steps tell which length is the usual one. */
#define TIMELINE_STEPS	7

/**
 * struct moment - the end of an interval
 * @clock: as the log shows it
 * @line: where its rows begin
 * @work: an amount that grows with the time that its counts took, or 0
 * @spans: its counts are of all the time since the last moment, even if rows are missing
 * @untimed: the reader knows that the clock says nothing of its counts
 * @last: the run may have ended before the interval was over
 * @step: private
 */
struct moment {
	struct clock clock;
	u64 line;
	double work;
	bool spans, untimed, last;
	double step;
};

/**
 * struct timeline - the intervals of one run of a program.  Set the first three.
 * @log: gets them
 * @steady: the clock is never set, and @work is a time too.  Else it has whole seconds
 * @chained: if set, why no interval may be missing
 * @shown: the last moment that was added, in UTC if the log has a zone
 * @end: the last one that was handed on, on a clock that does not jump
 * @recent: a ring of the last moments
 * @count: of the run's moments
 * @held: the readings of its first intervals, which wait for @recent to fill
 */
struct timeline {
	struct log *log;
	bool steady;
	const char *chained;

	double shown, end;
	struct moment recent[TIMELINE_STEPS];
	u64 count;
	struct held_interval *held;
};

/* These two end the last run, and need the log's places to be empty. */
void timeline_start(struct timeline *timeline, struct clock clock);
void timeline_finish(struct timeline *timeline);
/* Take the log's present readings. */
void timeline_add(struct timeline *timeline, struct moment moment);

#endif /* LOG_TIMELINE_H */
