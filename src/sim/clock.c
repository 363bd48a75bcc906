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

	raw_spin_lock_irqsave(&clock_lock, flags);
	ns = clock_update();
	raw_spin_unlock_irqrestore(&clock_lock, flags);
	return ns;
}

void sim_clock_freeze(bool frozen)
{
	raw_spin_lock_irq(&clock_lock);
	clock_update();
	WRITE_ONCE(clock_frozen, frozen);
	raw_spin_unlock_irq(&clock_lock);
}

bool sim_clock_frozen(void)
{
	return READ_ONCE(clock_frozen);
}

/* Let time pass at once.  Half of the clock's range is kept for it to run on. */
int sim_clock_step(u64 ns)
{
	int err = -ERANGE;

	raw_spin_lock_irq(&clock_lock);
	if (ns <= S64_MAX && clock_ns + ns <= S64_MAX) {
		clock_ns += ns;
		err = 0;
	}
	raw_spin_unlock_irq(&clock_lock);
	return err;
}
