// SPDX-License-Identifier: GPL-2.0
/*
 * All work that nobody has asked for shares a small part of one CPU's time.
 *
 * Each job takes a short turn, and then rests until the time that this was worth
 * has passed, behind that of the turns before it.  So jobs take turns, however
 * many they are and whatever their calls cost.
 */
#include <linux/ktime.h>

#include "internal.h"

/* 3%, which leaves room below the promised 5% for what a job cannot measure */
#define SHARE		32
/* What it takes to wake for a turn, generously */
#define WAKE_NS		(50 * NSEC_PER_USEC)
/* A longer turn means that the whole partition has stood still. */
#define LONGEST_NS	NSEC_PER_SEC

static atomic64_t paid_until;	/* by ktime_get_ns() */

/**
 * fwpmu_background_rest() - account a turn of background work
 * @spent_ns: how long it took.  Others wait for it, so keep it near a millisecond
 *
 * Context: Any but a fetch or an NMI.
 * Return: the value of jiffies before which the caller must take no other turn.
 */
unsigned long fwpmu_background_rest(u64 spent_ns)
{
	s64 worth = SHARE * (min_t(u64, spent_ns, LONGEST_NS) + WAKE_NS);
	s64 now = ktime_get_ns(), old = atomic64_read(&paid_until), until;

	do
		until = max(old, now) + worth;
	while (!atomic64_try_cmpxchg(&paid_until, &old, until));

	/* What is rounded off here is still owed at the next turn. */
	return jiffies + nsecs_to_jiffies(until - now);
}
EXPORT_SYMBOL_GPL(fwpmu_background_rest);
