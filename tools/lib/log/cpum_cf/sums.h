/* SPDX-License-Identifier: GPL-2.0 */
/* The running sums that lshwc 2.17 to 2.23 wrote in place of totals. */
#ifndef LOG_CPUM_CF_SUMS_H
#define LOG_CPUM_CF_SUMS_H

#include "lib/log/log.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"

/* The counts of one CPU, or of the row that sums them; by column */
struct lshwc_counts {
	u64 value[Z_COUNTERS];
	bool known[Z_COUNTERS];
};

/**
 * struct trend - how the rises between one CPU's rows change
 * @known: the run has had an interval, whose rises are @rise
 * @rise: by column
 * @step: how long that took
 * @first: the sum of the run's first rises
 * @doubled: a later one was twice that
 * @steps: from one interval to the next of the same length
 * @growing: those in which some rise grew, and none shrank
 */
struct trend {
	bool known;
	u64 rise[Z_COUNTERS];
	double step, first;
	bool doubled;
	u64 steps, growing;
};

void trend_add(struct trend *trend, const struct lshwc_counts *last, const struct lshwc_counts *now,
	       size_t width, double step);
/* Refuse a log that looks like running sums, or add a note if it is too short to tell. */
void trend_judge(const struct trend *trend, struct log *log);
/*
 * Make totals of a row.  @sums is the last one as it was written, and becomes
 * this one.  False if a sum fell, though no run may begin here.
 */
bool sums_undo(struct lshwc_counts *row, u64 *sums, size_t width, bool may_begin);

#endif /* LOG_CPUM_CF_SUMS_H */
