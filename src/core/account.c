// SPDX-License-Identifier: GPL-2.0
/*
 * perf has no way to tell a user that a read failed.  So each PMU keeps
 * accounts, in its fwpmu/ directory, and logs failures at a limited rate.
 */
#include <linux/device.h>
#include <linux/timekeeping.h>

#include "internal.h"

#define CREATE_TRACE_POINTS
#include "trace.h"

/**
 * fwpmu_account_call() - count and trace one firmware call
 * @pmu: the PMU it was made for
 * @call: its name
 * @status: firmware's own status
 * @counters: how many counters it asked for
 */
void fwpmu_account_call(struct fwpmu_pmu *pmu, const char *call, long status,
			unsigned int counters)
{
	fwpmu_stat_add(pmu, calls, 1);
	trace_fwpmu_call(pmu->name, call, status, counters);
}
EXPORT_SYMBOL_GPL(fwpmu_account_call);

/**
 * fwpmu_account_reset() - count an interval that was lost to a source reset
 * @pmu: the PMU
 *
 * The core does this itself for the events that it keeps.
 */
void fwpmu_account_reset(struct fwpmu_pmu *pmu)
{
	fwpmu_stat_add(pmu, resets, 1);
}
EXPORT_SYMBOL_GPL(fwpmu_account_reset);

/**
 * fwpmu_account_gap() - count a start or stop whose read was given up
 * @pmu: the PMU
 *
 * The core does this itself for the events that it keeps.
 */
void fwpmu_account_gap(struct fwpmu_pmu *pmu)
{
	fwpmu_stat_add(pmu, gaps, 1);
}
EXPORT_SYMBOL_GPL(fwpmu_account_gap);

/**
 * fwpmu_account_read() - note the time of a good read
 * @pmu: the PMU
 *
 * The core does this itself for the events that it keeps.
 */
void fwpmu_account_read(struct fwpmu_pmu *pmu)
{
	this_cpu_write(to_instance(pmu)->stats->last_read, ktime_get_real_seconds());
}
EXPORT_SYMBOL_GPL(fwpmu_account_read);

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

void fwpmu_log_init(struct fwpmu_log *log)
{
	init_irq_work(&log->work, log_failure);
	raw_spin_lock_init(&log->lock);
	ratelimit_default_init(&log->failures);
	ratelimit_default_init(&log->refusals);
}

#define SUM_ATTR(field)								\
static ssize_t field##_show(struct device *dev, struct device_attribute *attr,	\
			    char *buf)						\
{										\
	return show_sum(&dev_to_instance(dev)->stats->field, buf);		\
}										\
static DEVICE_ATTR_RO(field)

static ssize_t show_sum(u64 __percpu *stat, char *buf)
{
	u64 sum = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		sum += READ_ONCE(*per_cpu_ptr(stat, cpu));
	return sysfs_emit(buf, "%llu\n", sum);
}

SUM_ATTR(calls);
SUM_ATTR(failures);
SUM_ATTR(resets);
SUM_ATTR(gaps);
SUM_ATTR(busy_wait_us);

static ssize_t last_read_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct fwpmu_stats __percpu *stats = dev_to_instance(dev)->stats;
	u64 last = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		last = max(last, READ_ONCE(per_cpu_ptr(stats, cpu)->last_read));
	return sysfs_emit(buf, "%llu\n", last);
}
static DEVICE_ATTR_RO(last_read);

static ssize_t last_error_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct fwpmu_log *log = &dev_to_instance(dev)->log;
	ssize_t len;

	raw_spin_lock_irq(&log->lock);
	len = sysfs_emit(buf, "%s\n", log->last);
	raw_spin_unlock_irq(&log->lock);
	return len;
}
static DEVICE_ATTR_RO(last_error);

static ssize_t driver_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", module_name(dev_to_instance(dev)->pub.driver->module));
}
static DEVICE_ATTR_RO(driver);

static ssize_t backend_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%s\n", dev_to_instance(dev)->pub.backend->name);
}
static DEVICE_ATTR_RO(backend);

static struct attribute *account_attrs[] = {
	&dev_attr_driver.attr,
	&dev_attr_backend.attr,
	&dev_attr_calls.attr,
	&dev_attr_failures.attr,
	&dev_attr_resets.attr,
	&dev_attr_gaps.attr,
	&dev_attr_busy_wait_us.attr,
	&dev_attr_last_error.attr,
	&dev_attr_last_read.attr,
	NULL
};

const struct attribute_group fwpmu_account_group = {
	.name = "fwpmu",
	.attrs = account_attrs,
};
