/* SPDX-License-Identifier: GPL-2.0 */
/* A file by lines or cells, in a buffer that does not grow. */
#ifndef LOG_INPUT_H
#define LOG_INPUT_H

#include <csv.h>
#include <math.h>

#include "lib/log/log.h"

/**
 * struct input - a file, by lines, cells or JSON records
 * @log: where its readings and faults go
 * @file: the file
 * @buffer: its next part
 * @next: the first byte there that is not yet taken
 * @limit: the end of that part
 * @bytes: read so far
 * @line_end: '\n', or '\r' in a file without any
 * @line: the present line, which has no terminator
 * @len: its length
 * @unfinished: the file ends in it, without a line end
 * @csv: splits it
 * @cell: into these strings, without the empty ones at the end
 * @cells: how many
 * @all_cells: how many with the empty ones
 * @text: holds the cells
 * @used: bytes of @text
 * @cut_off: a note says that the file ends too soon
 * @remark: called for each line that is no row
 * @started: the date of perf's last "# started on"
 */
struct input {
	struct log *log;
	FILE *file;
	char *buffer, *next, *limit;
	u64 bytes;
	char line_end;

	const char *line;
	size_t len;
	bool unfinished;

	struct csv_parser csv;
	char *cell[LOG_COLUMNS_MAX];
	size_t cells, all_cells;
	char *text;
	size_t used;

	bool cut_off;
	void (*remark)(struct input *in);
	struct clock started;
};

struct input *input_open(struct log *log, FILE *file);
void input_close(struct input *in);
/* Keep what is not yet taken, and add to it.  False if there is no more. */
bool input_refill(struct input *in);
bool input_line(struct input *in);
void input_split(struct input *in, char separator);
/* Split the present line like the last.  False if it has no cell or is a comment. */
bool input_is_row(struct input *in);
/* The next line that is a row */
bool input_row(struct input *in);
/* "" if the row has no such cell */
const char *input_cell(const struct input *in, int index);
/* The index of the cell with this text in any letter case, or -1 */
int input_find(const struct input *in, const char *heading);
/* Note that the present line, or what it belongs to, is left out. */
void input_cut_off(struct input *in);
void input_stray(struct input *in);
/* Parse a date and a time, or fail. */
bool input_clock(struct input *in, const char *text, struct clock *clock);

#endif /* LOG_INPUT_H */
