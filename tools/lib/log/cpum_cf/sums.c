// SPDX-License-Identifier: GPL-2.0
/*
 * lshwc 2.17 to 2.23 add each read's totals to those of all reads before it.
 * Nothing in a log names the version.  The rises between such rows are totals,
 * which only grow; so do those of a load that only grows, so the user decides.
 */
#include "lib/log/cpum_cf/sums.h"

/* By chance, a load grows in all of so many steps in one of 40,320 logs. */
#define STEPS_SURE	7
#define STEPS_LIKELY	3

void trend_add(struct trend *trend, const struct lshwc_counts *last, const struct lshwc_counts *now,
	       size_t width, double step)
{
	bool alike = trend->known && fabs(step - trend->step) <= 1 + step / 20;
	bool grew = false, shrank = false;
	double all = 0;

	for (size_t i = 0; i < width; i++) {
		u64 rise = now->known[i] && last->known[i] ? now->value[i] - last->value[i] : 0;

		grew |= rise > trend->rise[i];
		shrank |= rise < trend->rise[i] || rise >= BIT_ULL(63);
		trend->rise[i] = rise;
		all += rise;
	}
	trend->first = trend->known ? trend->first : all;
	trend->doubled |= all >= 2 * trend->first;
	trend->steps += alike;
	trend->growing += alike && grew && !shrank;
	trend->step = step;
	trend->known = true;
}

void trend_judge(const struct trend *trend, struct log *log)
{
	u64 misses = trend->steps - trend->growing;

	/* Without -a, a CPU that leaves makes one rise shrink. */
	if (!trend->steps || misses > trend->steps / 10 + (trend->steps >= STEPS_SURE - 1))
		return;
	if (trend->growing >= STEPS_SURE + misses ||
	    (!misses && trend->steps >= STEPS_LIKELY && trend->doubled))
		log_fault_at(log, 0, "interval after interval has more counts than the one before, as in the running sums of lshwc 2.17 to 2.23: give --running-sums yes for such a version, or else --running-sums no");
	else
		log_note(log, 0, "If this log is from lshwc 2.17 to 2.23, its figures are too high: give --running-sums yes");
}

bool sums_undo(struct lshwc_counts *row, u64 *sums, size_t width, bool may_begin)
{
	bool fell = false;

	for (size_t i = 0; i < width; i++)
		fell |= row->known[i] && row->value[i] < sums[i];
	for (size_t i = 0; i < width; i++) {
		u64 sum = row->known[i] ? row->value[i] : sums[i];

		row->value[i] = sum - (fell ? 0 : sums[i]);
		sums[i] = sum;
	}
	return !fell || may_begin;
}
