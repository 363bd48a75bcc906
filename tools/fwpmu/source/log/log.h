/* SPDX-License-Identifier: GPL-2.0 */
/* Logs of lshwc, perf stat and fwpmu watch, as a stream of readings. */
#ifndef SOURCE_LOG_LOG_H
#define SOURCE_LOG_LOG_H

#include "source/log/spelling.h"
#include "source/reading.h"
#include "system/json.h"

/* With these, memory has a bound whatever a log holds. */
#define LOG_LINE_MAX	(256 << 10)
#define LOG_COLUMNS_MAX	2048
#define LOG_PLACES_MAX	4096
#define LOG_SHEETS_MAX	16
#define LOG_SERIES_MAX	250000	/* events, counted once for each place */

/**
 * struct log_place - a chip, core, CPU, partition or pool that a log has named
 * @present: the interval has a reading for it
 * @reading: that one
 * @value: its values, which may be fewer than the columns; see log_value()
 * @width: how many there are
 */
struct log_place {
	bool present;
	struct reading reading;
	double *value;
	size_t width;
};

/* Columns and places are only ever added, so their indexes last. */
struct log_sheet {
	struct sheet sheet;
	const char *family;
	struct log_place **place;
	size_t place_count;
	json_t *column_index, *place_index;
};

/**
 * struct log - one or more files, read as one
 * @machine: a Z model, or NULL.  A log of fwpmu watch may set it
 * @hex: lshwc wrote hexadecimal, even if no value shows it
 * @dates: the order of day and month
 * @take: called for each interval.  Its readings are the places that are present
 * @progress: if set, called now and then with the bytes read of the file
 * @context: for @take
 * @sheet: what has been named so far
 * @sheet_count: how many
 * @end: of the interval, on a clock that does not jump
 * @clock: the same moment as the log shows it
 * @format: the program that wrote the file
 * @notes: what a reader of the figures should know
 * @intervals: how many were taken
 * @series: private
 * @fault: private
 */
struct log {
	const char *machine;
	bool hex;
	enum date_order dates;
	void (*take)(const struct log *log, void *context);
	void (*progress)(FILE *file, u64 bytes);
	void *context;

	struct log_sheet *sheet[LOG_SHEETS_MAX];
	size_t sheet_count;
	double end;
	struct clock clock;
	const char *format;
	struct strings notes;
	u64 intervals;

	size_t series;
	char *fault;
};

/* Returns NULL, or the line and cause of a fault as a string to free. */
char *log_read(struct log *log, FILE *file);
void log_free(struct log *log);

/* The index of a column, or -1.  A counter of Z is found by its name or as "event=N". */
int log_find(const struct log *log, const struct log_sheet *sheet, const char *event);

static inline double log_value(const struct log_place *place, size_t column)
{
	return column < place->width ? place->value[column] : __builtin_nan("");
}

#endif /* SOURCE_LOG_LOG_H */
