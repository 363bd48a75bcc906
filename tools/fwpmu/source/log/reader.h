/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the reader of each format is given, and what it fills.  The first fault
 * is kept and ends the input, so that readers need to check little.
 */
#ifndef SOURCE_LOG_READER_H
#define SOURCE_LOG_READER_H

#include <csv.h>
#include <math.h>

#include "source/log/log.h"

/**
 * struct input - a file, by lines, cells or JSON records
 * @log: where its readings and faults go
 * @file: the file
 * @buffer: its next part
 * @next: the first byte there that is not yet taken
 * @limit: the end of that part
 * @bytes: read so far
 * @line_end: '\n', or '\r' in a file without any
 * @number: of the present line
 * @line: its text, which has no terminator
 * @len: its length
 * @unfinished: the file ends in it, without a line end
 * @csv: splits it
 * @cell: into these strings, without the empty ones at the end
 * @cells: how many
 * @all_cells: how many with the empty ones
 * @text: holds the cells, or the present JSON record
 * @used: bytes of @text
 * @strays: lines that were left out
 * @started: the date of perf's last "# started on"
 */
struct input {
	struct log *log;
	FILE *file;
	char *buffer, *next, *limit;
	u64 bytes;
	char line_end;

	u64 number;
	const char *line;
	size_t len;
	bool unfinished;

	struct csv_parser csv;
	char *cell[LOG_COLUMNS_MAX];
	size_t cells, all_cells;
	char *text;
	size_t used;

	u64 strays;
	struct clock started;
};

/* input.c */
struct input *input_open(struct log *log, FILE *file);
void input_close(struct input *in);
bool input_line(struct input *in);
void input_split(struct input *in, char separator);
/* The next line that has a cell and is no comment, split like the last. */
bool input_row(struct input *in);
/* "" if the row has no such cell */
const char *input_cell(const struct input *in, int index);
/* The index of the cell with this text in any letter case, or -1 */
int input_find(const struct input *in, const char *heading);
/*
 * The next JSON object, with every value as a string, or NULL.  Of an object
 * with the list "measurements" or "readings", first comes what stands before
 * that list, if anything can be made of it, and then each item.
 */
json_t *input_record(struct input *in);
__printf(2, 3) void input_fault(struct input *in, const char *fmt, ...);
/* Note that the present line, or what it belongs to, is left out. */
void input_cut_off(struct input *in);
void input_stray(struct input *in);
/* Parse a date and a time, or fail. */
bool input_clock(struct input *in, const char *text, struct clock *clock);

/* sheets.c: the first three make what is new, and fail past a limit. */
struct log_sheet *log_sheet(struct input *in, const char *pmu, const char *scope);
struct log_place *log_place(struct input *in, struct log_sheet *sheet, const char *id);
int log_column(struct input *in, struct log_sheet *sheet, const char *event);
/* The place is present, and this is where its value goes; NULL after a fault. */
double *log_slot(struct input *in, struct log_place *place, size_t column);
/* Hand on the interval; @seconds is for the readings that have none of their own. */
void log_emit(struct log *log, double end, double seconds, struct clock clock);
void log_discard(struct log *log);
/* Each is kept once, and only so many. */
__printf(2, 3) void log_note(struct log *log, const char *fmt, ...);

/* Each of these reads the rest of the file if it begins here, or else returns false. */
bool lshwc_read_csv(struct input *in);
bool lshwc_read_json(struct input *in, json_t *first);
bool lshwc_read_pairs(struct input *in);
bool perf_read_csv(struct input *in);
bool perf_read_json(struct input *in, json_t *first);
bool watch_read_csv(struct input *in);
bool watch_read_json(struct input *in, json_t *first);

/* Take the date from perf's "# started on", if the line is that. */
void perf_read_start(struct input *in);

#endif /* SOURCE_LOG_READER_H */
