// SPDX-License-Identifier: GPL-2.0
/* The simulated machine's time, from which all moving counters follow. */
#include <linux/ktime.h>

#include "sim.h"

static DEFINE_RAW_SPINLOCK(clock_lock);	/* guards the three below; innermost */
static bool clock_frozen = true;
static u64 clock_ns;			/* simulated time at ... */
static u64 clock_since;			/* ... this real time */

static u64 clock_advance(void)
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
	ns = clock_advance();
	raw_spin_unlock_irqrestore(&clock_lock, flags);
	return ns;
}

void sim_clock_freeze(bool frozen)
{
	raw_spin_lock_irq(&clock_lock);
	clock_advance();
	WRITE_ONCE(clock_frozen, frozen);
	raw_spin_unlock_irq(&clock_lock);
}

bool sim_clock_frozen(void)
{
	return READ_ONCE(clock_frozen);
}

static int frozen_get(void *data, u64 *value)
{
	*value = sim_clock_frozen();
	return 0;
}

static int frozen_set(void *data, u64 value)
{
	if (value > 1)
		return -EINVAL;
	sim_clock_freeze(value);
	return 0;
}

DEFINE_DEBUGFS_ATTRIBUTE(frozen_fops, frozen_get, frozen_set, "%llu\n");

void sim_clock_create_file(struct dentry *dir)
{
	debugfs_create_file_unsafe("frozen", 0600, dir, NULL, &frozen_fops);
}
