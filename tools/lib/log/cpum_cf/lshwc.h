/* SPDX-License-Identifier: GPL-2.0 */
/* From the rows of lshwc, in any of its forms, to intervals. */
#ifndef LOG_CPUM_CF_LSHWC_H
#define LOG_CPUM_CF_LSHWC_H

#include "lib/log/input.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"

#define LSHWC_CPUS_MAX	1024

/* The counts of one CPU, or of the row that sums them; by column */
struct lshwc_counts {
	u64 value[Z_COUNTERS];
	bool known[Z_COUNTERS];
};

/**
 * struct lshwc_cpu - a CPU, or all of them, from read to read
 * @place: its place
 * @in_read: the read being gathered has a row for it, which is @now
 * @in_last: so had the one before, which is @last
 * @now: see @in_read
 * @last: see @in_last
 * @counts: where both are kept
 */
struct lshwc_cpu {
	struct reading *place;
	bool in_read, in_last;
	struct lshwc_counts *now, *last;
	struct lshwc_counts counts[2];
};

/**
 * struct lshwc - a log's state between rows
 * @in: the file
 * @sheet: cpum_cf by CPU
 * @hex: counts are hexadecimal
 * @column: of each counter number, plus one
 * @cpu: by number; the sum is the last
 * @cpu_count: one more than the highest number so far
 * @rows: CPU rows of the read being gathered
 * @last_rows: those of the one before
 * @is_delta: the present row is a Delta
 * @deltas: rows hold increases, as after -d
 * @new_run: a header came since the last read
 * @reads: finished so far
 * @clock: of the read being gathered
 * @end: of the last read, on a clock that does not jump
 * @step: the last interval's length, or 0
 * @shift: what daylight saving time has added to @clock
 */
struct lshwc {
	struct input *in;
	struct sheet *sheet;
	bool hex;
	int column[Z_COUNTERS];

	struct lshwc_cpu *cpu[LSHWC_CPUS_MAX + 1];
	size_t cpu_count, rows, last_rows;
	bool is_delta, deltas, new_run;
	u64 reads;

	struct clock clock;
	double end, step, shift;
};

struct lshwc *lshwc_begin(struct input *in);
/* The column of a counter, or -1 after a fault.  @name is what the log calls it, or "". */
int lshwc_column(struct lshwc *log, u64 number, const char *name);
/* Begin a row of "CPU3", "3", "Total" or "Delta".  NULL after a fault. */
struct lshwc_cpu *lshwc_row(struct lshwc *log, struct clock clock, const char *cpu);
void lshwc_count(struct lshwc *log, struct lshwc_cpu *cpu, int column, const char *text);
void lshwc_row_done(struct lshwc *log, struct lshwc_cpu *cpu);
void lshwc_end(struct lshwc *log);

#endif /* LOG_CPUM_CF_LSHWC_H */
