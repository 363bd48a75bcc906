// SPDX-License-Identifier: GPL-2.0
/*
 * Waiting for busy firmware with interrupts off.
 *
 * perf may make any number of callbacks, of several PMUs, before it lets
 * interrupts in again.  So the pauses belong to the CPU, and an irq_work gives
 * it new ones when that stretch is over.
 *
 * One system call may also have a stretch for each of thousands of events.  So
 * firmware that has outlasted the pauses is not waited for again until it
 * answers, or has been left alone for a while.
 */
#include <linux/delay.h>
#include <linux/sched/clock.h>

#include "internal.h"

#define PAUSES		4
#define FIRST_PAUSE_US	40	/* doubles with each */
#define LEFT_ALONE_MS	10

/* With the first call and the last, that stays below a millisecond. */
static_assert(FIRST_PAUSE_US * ((1 << PAUSES) - 1) <= 600);

struct stretch {
	unsigned int pauses;	/* so far */
	struct irq_work end;
};

static DEFINE_PER_CPU(struct stretch, stretches);

static void end_stretch(struct irq_work *work)
{
	WRITE_ONCE(container_of(work, struct stretch, end)->pauses, 0);
}

bool fwpmu_may_pause(struct fwpmu_pmu *pmu)
{
	unsigned long until = READ_ONCE(to_instance(pmu)->stays_busy);

	return this_cpu_read(stretches.pauses) < PAUSES && (!until || time_after(jiffies, until));
}

/*
 * Only after fwpmu_may_pause().  *@since_ns is 0 at first, and then makes the
 * time of each repeated call a part of the pause that follows it.
 */
void fwpmu_pause(struct fwpmu_pmu *pmu, u64 *since_ns)
{
	struct stretch *stretch = this_cpu_ptr(&stretches);
	unsigned int us = FIRST_PAUSE_US << stretch->pauses++;
	u64 now = local_clock();

	irq_work_queue(&stretch->end);
	fwpmu_stat_add(pmu, busy_wait_us, us);

	*since_ns = min(*since_ns ?: now, now) + us * NSEC_PER_USEC;
	if (*since_ns > now)
		udelay((u32)(*since_ns - now) / NSEC_PER_USEC);
}

/* The next value from this PMU ends that. */
void fwpmu_give_up_waiting(struct fwpmu_pmu *pmu)
{
	WRITE_ONCE(to_instance(pmu)->stays_busy, jiffies + msecs_to_jiffies(LEFT_ALONE_MS));
}

void fwpmu_pauses_init(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		init_irq_work(&per_cpu(stretches, cpu).end, end_stretch);
}

void fwpmu_pauses_exit(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		irq_work_sync(&per_cpu(stretches, cpu).end);
}
