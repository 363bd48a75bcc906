// SPDX-License-Identifier: GPL-2.0
/*
 * Measures the longest time with interrupts off on the CPU that loads it, as the
 * longest gap between two interrupts of a quick timer.  That is too long by
 * PERIOD_NS at most, whoever has switched them off.
 */
#include <linux/hrtimer.h>
#include <linux/module.h>

#define PERIOD_NS	(25 * NSEC_PER_USEC)

static unsigned long longest_ns;
module_param(longest_ns, ulong, 0644);
MODULE_PARM_DESC(longest_ns, "The longest gap so far; write 0 to begin anew");

static struct hrtimer timer;
static u64 last_ns;

static enum hrtimer_restart tick(struct hrtimer *unused)
{
	u64 now = ktime_get_ns();

	longest_ns = max_t(u64, longest_ns, now - last_ns);
	last_ns = now;
	hrtimer_set_expires(&timer, ns_to_ktime(now + PERIOD_NS));
	return HRTIMER_RESTART;
}

static int __init irq_watch_init(void)
{
#ifndef HAVE_HRTIMER_SETUP
	hrtimer_init(&timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer.function = tick;
#else
	hrtimer_setup(&timer, tick, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
#endif
	last_ns = ktime_get_ns();
	hrtimer_start(&timer, ns_to_ktime(PERIOD_NS), HRTIMER_MODE_REL_PINNED_HARD);
	return 0;
}

static void __exit irq_watch_exit(void)
{
	hrtimer_cancel(&timer);
}

module_init(irq_watch_init);
module_exit(irq_watch_exit);

MODULE_DESCRIPTION("Longest time with interrupts off, for benchmarks");
MODULE_LICENSE("GPL");
