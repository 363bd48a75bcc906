// SPDX-License-Identifier: GPL-2.0
/*
 * Lines in the kernel log.  Failures and resets are met where printk can
 * deadlock, under the scheduler's locks or in an NMI, and are printed later.
 */
#include "internal.h"

static void log_failure(struct irq_work *work)
{
	struct fwpmu_instance *inst = container_of(work, struct fwpmu_instance, log.work);
	struct fwpmu_log *log = &inst->log;
	unsigned long flags;

	if (__ratelimit(&log->failures))
		pr_warn("%s: %s\n", inst->pub.name, log->message);

	raw_spin_lock_irqsave(&log->lock, flags);
	memcpy(log->last, log->message, sizeof(log->last));
	raw_spin_unlock_irqrestore(&log->lock, flags);

	clear_bit_unlock(0, &log->full);
}

/**
 * fwpmu_account_failure() - count a failure and have it logged
 * @pmu: the PMU
 * @err: a negative errno
 * @fmt: the cause, as one line without its newline
 * @...: arguments for @fmt
 *
 * The line is printed once interrupts are on again, since printk can deadlock
 * under the scheduler's locks.  Further failures until then are only counted.
 */
void fwpmu_account_failure(struct fwpmu_pmu *pmu, int err, const char *fmt, ...)
{
	struct fwpmu_log *log = &to_instance(pmu)->log;
	va_list args;
	int len;

	fwpmu_stat_add(pmu, failures, 1);
	if (test_and_set_bit_lock(0, &log->full))
		return;

	va_start(args, fmt);
	len = vscnprintf(log->message, sizeof(log->message), fmt, args);
	va_end(args);
	scnprintf(log->message + len, sizeof(log->message) - len, " (%pe)", ERR_PTR(err));
	irq_work_queue(&log->work);
}
EXPORT_SYMBOL_GPL(fwpmu_account_failure);

/**
 * fwpmu_refuse() - say why an event cannot be opened
 * @pmu: the PMU
 * @err: the errno for perf_event_open(), which alone says little
 * @fmt: the cause, as one line without its newline
 * @...: arguments for @fmt
 *
 * Context: Process context.
 * Return: @err.
 */
int fwpmu_refuse(struct fwpmu_pmu *pmu, int err, const char *fmt, ...)
{
	va_list args;
	struct va_format vaf = { .fmt = fmt, .va = &args };

	if (!__ratelimit(&to_instance(pmu)->log.refusals))
		return err;

	va_start(args, fmt);
	pr_info("%s: %pV\n", pmu->name, &vaf);
	va_end(args);
	return err;
}
EXPORT_SYMBOL_GPL(fwpmu_refuse);

static void log_resets(struct work_struct *work)
{
	struct fwpmu_instance *inst =
		container_of(work, struct fwpmu_instance, log.resets.work.work);
	struct fwpmu_log *log = &inst->log;
	unsigned int events, lost_ms;

	/* In the reverse order of fwpmu_account_lost(), so no time is left out. */
	events = atomic_xchg(&log->resets.events, 0);
	if (!events)
		return;
	lost_ms = atomic_xchg(&log->resets.longest_ms, 0);

	WRITE_ONCE(log->resets.quiet_until, get_jiffies_64() + HZ);
	pr_warn("%s: counters were reset: %u %s lost up to %u ms\n",
		inst->pub.name, events, events == 1 ? "event" : "events", lost_ms);
}

static void schedule_resets(struct irq_work *kick)
{
	struct fwpmu_log *log = container_of(kick, struct fwpmu_log, resets.kick);
	s64 wait = READ_ONCE(log->resets.quiet_until) - get_jiffies_64();

	queue_delayed_work(system_power_efficient_wq, &log->resets.work, max_t(s64, wait, 0));
}

/**
 * fwpmu_account_lost() - count a source reset and have it logged
 * @pmu: the PMU
 * @lost_ms: length of the interval that counted nothing
 *
 * No reset is left out of the log, but those of one second share a line.  The
 * core does this itself for the events that it keeps.
 */
void fwpmu_account_lost(struct fwpmu_pmu *pmu, unsigned int lost_ms)
{
	struct fwpmu_log *log = &to_instance(pmu)->log;
	int longest = atomic_read(&log->resets.longest_ms);

	fwpmu_account_reset(pmu);
	while (lost_ms > longest &&
	       !atomic_try_cmpxchg(&log->resets.longest_ms, &longest, lost_ms))
		;
	if (atomic_inc_return(&log->resets.events) == 1)
		irq_work_queue(&log->resets.kick);
}
EXPORT_SYMBOL_GPL(fwpmu_account_lost);

void fwpmu_log_init(struct fwpmu_log *log)
{
	init_irq_work(&log->work, log_failure);
	raw_spin_lock_init(&log->lock);
	ratelimit_default_init(&log->failures);
	ratelimit_default_init(&log->refusals);
	init_irq_work(&log->resets.kick, schedule_resets);
	INIT_DELAYED_WORK(&log->resets.work, log_resets);
}

/* Print what still waits.  Nothing more is accounted. */
void fwpmu_log_exit(struct fwpmu_log *log)
{
	irq_work_sync(&log->work);
	irq_work_sync(&log->resets.kick);
	flush_delayed_work(&log->resets.work);
}
