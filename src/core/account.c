// SPDX-License-Identifier: GPL-2.0
/*
 * perf has no way to tell a user that a read failed.  So each PMU keeps
 * accounts, in its fwpmu/ directory.
 */
#include <linux/device.h>
#include <linux/slab.h>
#include <linux/timekeeping.h>

#include "internal.h"

#define CREATE_TRACE_POINTS
#include "trace.h"

/* Of the list in unanswered_at */
#define MOST_PLACES	32
#define PLACE_SIZE	32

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
 * fwpmu_account_lost() does this and also has it logged.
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

/**
 * fwpmu_account_behind() - say how late a driver's own background work is
 * @pmu: the PMU
 * @late_ms: holds until the next call; 0 if it keeps up
 */
void fwpmu_account_behind(struct fwpmu_pmu *pmu, unsigned int late_ms)
{
	WRITE_ONCE(to_instance(pmu)->behind_ms, late_ms);
}
EXPORT_SYMBOL_GPL(fwpmu_account_behind);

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

static bool is_unanswered(const struct fwpmu_event *ev)
{
	return READ_ONCE(ev->running) && READ_ONCE(ev->failures);
}

static ssize_t unanswered_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct fwpmu_instance *inst = dev_to_instance(dev);
	struct fwpmu_event *ev;
	unsigned int count = 0;

	mutex_lock(&inst->events_lock);
	list_for_each_entry(ev, &inst->events, open_node)
		count += is_unanswered(ev);
	mutex_unlock(&inst->events_lock);
	return sysfs_emit(buf, "%u\n", count);
}
static DEVICE_ATTR_RO(unanswered);

/* Name the event's place in @places[@count].  True unless it is there already. */
static bool is_new_place(struct fwpmu_event *ev, char (*places)[PLACE_SIZE], unsigned int count)
{
	unsigned int i;

	if (ev->pmu->driver->place)
		ev->pmu->driver->place(ev, places[count], PLACE_SIZE);
	else
		snprintf(places[count], PLACE_SIZE, "CPU %d", READ_ONCE(ev->event->oncpu));

	for (i = 0; i < count; i++)
		if (!strcmp(places[i], places[count]))
			return false;
	return true;
}

static ssize_t unanswered_at_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	char (*places)[PLACE_SIZE] = kcalloc(MOST_PLACES + 1, PLACE_SIZE, GFP_KERNEL);
	struct fwpmu_instance *inst = dev_to_instance(dev);
	unsigned int count = 0, i;
	struct fwpmu_event *ev;
	int len = 0;

	if (!places)
		return -ENOMEM;

	mutex_lock(&inst->events_lock);
	list_for_each_entry(ev, &inst->events, open_node)
		if (is_unanswered(ev) && is_new_place(ev, places, count) && ++count > MOST_PLACES)
			break;
	mutex_unlock(&inst->events_lock);

	for (i = 0; i < count; i++)
		len += sysfs_emit_at(buf, len, "%s%s", i ? ", " : "",
				     i < MOST_PLACES ? places[i] : "...");
	kfree(places);
	return len + sysfs_emit_at(buf, len, "\n");
}
static DEVICE_ATTR_RO(unanswered_at);

static ssize_t behind_ms_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct fwpmu_instance *inst = dev_to_instance(dev);
	unsigned int late_ms = READ_ONCE(inst->behind_ms);
	struct fwpmu_event *ev;

	mutex_lock(&inst->events_lock);
	list_for_each_entry(ev, &inst->events, open_node)
		late_ms = max(late_ms, fwpmu_checkpoint_late_ms(ev));
	mutex_unlock(&inst->events_lock);
	return sysfs_emit(buf, "%u\n", late_ms);
}
static DEVICE_ATTR_RO(behind_ms);

/*
 * An array by perf's event id, which holds still while events come and go.  A
 * read has to begin at an open event, so to cat it is empty and not endless.
 */
static ssize_t event_resets_read(struct file *file, struct kobject *kobj,
				 FWPMU_BIN_READ_CONST struct bin_attribute *attr,
				 char *buf, loff_t pos, size_t size)
{
	struct fwpmu_instance *inst = dev_to_instance(kobj_to_dev(kobj));
	u64 first = (u64)pos / sizeof(u32), count = size / sizeof(u32);
	struct fwpmu_event *ev;
	bool found = false;

	if (!IS_ALIGNED(pos | size, sizeof(u32)))
		return pos ? -EINVAL : 0;

	memset(buf, 0, size);
	mutex_lock(&inst->events_lock);
	list_for_each_entry(ev, &inst->events, open_node) {
		u64 index = ev->event->id - first;

		if (index < count)
			put_unaligned(READ_ONCE(ev->resets), (u32 *)buf + index);
		found |= !index;
	}
	mutex_unlock(&inst->events_lock);
	return found ? size : 0;
}
static BIN_ATTR_RO(event_resets, 0);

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
	&dev_attr_unanswered.attr,
	&dev_attr_unanswered_at.attr,
	&dev_attr_behind_ms.attr,
	NULL
};

static FWPMU_BIN_ATTRS_CONST struct bin_attribute *account_bin_attrs[] = {
	&bin_attr_event_resets,
	NULL
};

const struct attribute_group fwpmu_account_group = {
	.name = "fwpmu",
	.attrs = account_attrs,
	.bin_attrs = account_bin_attrs,
};
