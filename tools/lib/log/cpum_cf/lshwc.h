/* SPDX-License-Identifier: GPL-2.0 */
/* From the rows of lshwc, in any of its forms, to intervals. */
#ifndef LOG_CPUM_CF_LSHWC_H
#define LOG_CPUM_CF_LSHWC_H

#include "lib/log/cpum_cf/sums.h"
#include "lib/log/input.h"
#include "lib/log/timeline.h"

#define LSHWC_CPUS_MAX	1024

/**
 * struct lshwc_cpu - a CPU, or all of them, from read to read
 * @next: in the log's list
 * @place: its place
 * @in_read: the read being gathered has a row for it, which is @now
 * @in_last: so had the one before, which is @last
 * @now: see @in_read
 * @last: see @in_last
 * @counts: room for two rows, which any CPU may come to use
 * @sums: with running sums, its last row as it was written
 */
struct lshwc_cpu {
	struct lshwc_cpu *next;
	struct reading *place;
	bool in_read, in_last;
	struct lshwc_counts *now, *last;
	struct lshwc_counts counts[2];
	u64 sums[Z_COUNTERS];
};

/**
 * struct lshwc - a log's state between rows
 * @in: the file
 * @sheet: cpum_cf by CPU
 * @hex: counts are hexadecimal
 * @column: of each counter number, plus one
 * @cpu: by number; the sum is the last
 * @first: the same as a list
 * @row: the counts of the present row
 * @spare: room for them
 * @rows: CPU rows of the read being gathered
 * @last_rows: those of the one before
 * @is_delta: the present row is a Delta
 * @deltas: rows hold increases, as after -d
 * @new_run: a header came since the last read
 * @after_header: and one came before that read
 * @may_be_old: the header is as the versions with running sums wrote it
 * @reads: finished so far in this run
 * @before: the intervals of earlier files
 * @present: when the present row was read, and its line
 * @read: the same for the read being gathered, or else the last one
 * @timeline: takes the intervals
 * @trend: of their rises
 */
struct lshwc {
	struct input *in;
	struct sheet *sheet;
	bool hex;
	int column[Z_COUNTERS];

	struct lshwc_cpu *cpu[LSHWC_CPUS_MAX + 1];
	struct lshwc_cpu *first;
	struct lshwc_counts *row, spare;
	size_t rows, last_rows;
	bool is_delta, deltas, new_run, after_header, may_be_old;
	u64 reads, before;

	struct moment present, read;
	struct timeline timeline;
	struct trend trend;
};

struct lshwc *lshwc_begin(struct input *in);
/* The column of a counter, or -1 after a fault.  @name is what the log calls it, or "". */
int lshwc_column(struct lshwc *log, u64 number, const char *name);
/* The facility's second version number, if the log has it */
void lshwc_version(struct lshwc *log, const char *text);
/* Begin a row of "CPU3", "3", "Total" or "Delta".  NULL after a fault. */
struct lshwc_cpu *lshwc_row(struct lshwc *log, struct clock clock, const char *cpu, u64 line);
void lshwc_count(struct lshwc *log, int column, const char *text);
void lshwc_row_done(struct lshwc *log, struct lshwc_cpu *cpu);
void lshwc_end(struct lshwc *log);

#endif /* LOG_CPUM_CF_LSHWC_H */
