/* SPDX-License-Identifier: GPL-2.0 */
/* Delta arithmetic for free-running 64-bit counters. */
#ifndef FWPMU_COUNTER_H
#define FWPMU_COUNTER_H

#include <fwpmu/pure.h>

/**
 * struct fwpmu_counter - the baseline of one counter
 * @prev: the last good value
 * @epoch: the life of the source that @prev belongs to
 * @valid: there is a baseline; all zeroes is a counter without one
 */
struct fwpmu_counter {
	u64 prev;
	u64 epoch;
	bool valid;
};

/**
 * fwpmu_counter_update() - move the baseline to a newly read value
 * @counter: the baseline
 * @value: a good value; a failed read must not come here
 * @epoch: any number that changes when the source restarts
 * @delta: receives the increase since the baseline, modulo 2^64
 *
 * The first value only makes the baseline.  So does a value from a source
 * that was reset, since nobody knows how far it got before.  Where the epoch
 * does not tell, a difference of 2^63 or more does: no counter runs that far
 * between two reads, so it must have fallen.
 *
 * Return: true if the source was reset.
 */
static inline bool fwpmu_counter_update(struct fwpmu_counter *counter,
					u64 value, u64 epoch, u64 *delta)
{
	u64 diff = value - counter->prev;
	bool reset = counter->valid &&
		     (epoch != counter->epoch || diff >= BIT_ULL(63));

	*delta = counter->valid && !reset ? diff : 0;
	counter->prev = value;
	counter->epoch = epoch;
	counter->valid = true;
	return reset;
}

#endif /* FWPMU_COUNTER_H */
