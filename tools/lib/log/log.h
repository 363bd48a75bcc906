/* SPDX-License-Identifier: GPL-2.0 */
/* Logs of lshwc, perf stat and fwpmu watch, as a stream of readings. */
#ifndef LOG_LOG_H
#define LOG_LOG_H

#include "lib/base/json.h"
#include "lib/log/notes.h"
#include "lib/log/spelling.h"
#include "lib/model/reading.h"
#include "lib/pmu/family.h"

/* With these, memory has a bound whatever a log holds. */
#define LOG_LINE_MAX	(256 << 10)
#define LOG_COLUMNS_MAX	2048
#define LOG_PLACES_MAX	4096
#define LOG_THREADS_MAX	65536
#define LOG_SHEETS_MAX	64
#define LOG_NAME_MAX	512
#define LOG_SERIES_MAX	250000	/* events, counted once for each place */

/* Whether each row of lshwc is the sum of all totals so far */
enum running_sums { SUMS_UNKNOWN, SUMS_RUNNING, SUMS_PLAIN };

/**
 * struct log - one or more files, read as one
 * @machine: as metrics name it, or NULL.  A log of fwpmu watch may set it
 * @machine_given: the user has named one, though it may make no difference to metrics
 * @processor: the family that counts perf's "cycles" on that machine, or NULL
 * @sums: see there
 * @hex: lshwc wrote hexadecimal, even if no value shows it
 * @dates: the order of day and month
 * @take: called for each interval.  Its readings are the places that are present
 * @progress: if set, called now and then with the bytes read of the file
 * @context: for @take
 * @sheet: what has been named so far.  Columns and places are only ever added
 * @sheet_count: how many
 * @end: of the interval, on a clock that does not jump
 * @clock: the same moment as the log shows it
 * @untimed: how long the interval's counts took is not known, so they give no rate
 * @format: the program that wrote the file
 * @notes: what a reader of the figures should know
 * @intervals: how many were taken
 * @series: private
 * @line: private
 * @fault: private
 */
struct log {
	const char *machine;
	bool machine_given;
	const struct family *processor;
	enum running_sums sums;
	bool hex;
	enum date_order dates;
	void (*take)(const struct log *log, void *context);
	void (*progress)(FILE *file, u64 bytes);
	void *context;

	struct sheet *sheet[LOG_SHEETS_MAX];
	size_t sheet_count;
	double end;
	struct clock clock;
	bool untimed;
	const char *format;
	struct notes notes;
	u64 intervals;

	size_t series;
	u64 line;
	char *fault;
};

void log_free(struct log *log);

/* The index of a column, under any of its spellings; or -1 */
int log_find(const struct sheet *sheet, const char *event);

/* The rest is for the readers.  The first fault is kept and ends the input. */
__printf(3, 4) void log_fault_at(struct log *log, u64 line, const char *fmt, ...);
/* In the present line.  As for a note, line 0 is none. */
#define log_fault(log, ...)	log_fault_at(log, (log)->line, __VA_ARGS__)
/* These make what is new, and fail past a limit. */
struct sheet *log_sheet(struct log *log, const char *pmu, const char *scope, const char *modifiers);
struct reading *log_place(struct log *log, struct sheet *sheet, const char *id);
int log_column(struct log *log, struct sheet *sheet, const char *event);
/* Another name that formulas may use for a column */
void log_alias(struct sheet *sheet, const char *name, int column);
/* The place is present, and this is where its value goes; NULL after a fault. */
double *log_slot(struct log *log, struct reading *place, size_t column);
/* Hand on the interval; @seconds is for the readings that have none of their own. */
void log_emit(struct log *log, double end, double seconds, struct clock clock);
void log_discard(struct log *log);

/* A note about one line of the file, or with 0 about none */
#define log_note(log, line, ...)	notes_add(&(log)->notes, line, __VA_ARGS__)

#endif /* LOG_LOG_H */
