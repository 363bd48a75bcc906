// SPDX-License-Identifier: GPL-2.0
/* The simulated machine's time, from which all moving counters follow. */
#include <linux/ktime.h>

#include "sim.h"

static DEFINE_RAW_SPINLOCK(clock_lock);	/* guards the three below; innermost */
static bool clock_frozen = true;
static u64 clock_ns;			/* simulated time at ... */
static u64 clock_since;			/* ... this real time */

static u64 clock_update(void)
{
	u64 now = ktime_get_mono_fast_ns();

	/* The fast clock can step back a little between CPUs. */
	if (now > clock_since) {
		if (!clock_frozen)
			clock_ns += now - clock_since;
		clock_since = now;
	}
	return clock_ns;
}

u64 sim_clock_ns(void)
{
	unsigned long flags;
	u64 ns;

	flags = fwpmu_lock(&clock_lock);
	ns = clock_update();
	fwpmu_unlock(&clock_lock, flags);
	return ns;
}

void sim_clock_freeze(bool frozen)
{
	unsigned long flags;

	flags = fwpmu_lock(&clock_lock);
	clock_update();
	WRITE_ONCE(clock_frozen, frozen);
	fwpmu_unlock(&clock_lock, flags);
}

bool sim_clock_frozen(void)
{
	return READ_ONCE(clock_frozen);
}

/* Let time pass at once.  Half of the clock's range is kept for it to run on. */
int sim_clock_step(u64 ns)
{
	unsigned long flags;
	int err = -ERANGE;

	flags = fwpmu_lock(&clock_lock);
	if (ns <= S64_MAX && clock_ns + ns <= S64_MAX) {
		clock_ns += ns;
		err = 0;
	}
	fwpmu_unlock(&clock_lock, flags);
	return err;
}
