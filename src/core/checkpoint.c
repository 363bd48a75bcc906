// SPDX-License-Identifier: GPL-2.0
/*
 * When a source is reset, its counters lose what they counted since their last
 * read, and perf stat without -I reads only at the end.  So a timer on each CPU
 * that has events reads those that nobody else does.
 *
 * A CPU's own counters hardly move while it is idle, and its timer is
 * deferrable: it neither wakes the CPU nor brings a stopped tick back.
 */
#include <linux/cpu.h>
#include <linux/moduleparam.h>

#include "internal.h"

/* More wait for the next jiffy, so that interrupts are not off for long. */
#define MOST_EVENTS	4096

static unsigned int checkpoint_ms = 10000;

static LIST_HEAD(pmus);
static DEFINE_MUTEX(pmus_lock);		/* guards pmus, and restarting their timers */

/* In jiffies, or 0.  The timer wheel may be an eighth late. */
static unsigned long period(void)
{
	unsigned long whole = msecs_to_jiffies(min_t(u32, READ_ONCE(checkpoint_ms), INT_MAX));

	return whole - whole / 8;
}

static void arm(struct fwpmu_batch *batch, unsigned long delay)
{
	lockdep_assert_held(&batch->lock);

	if (!delay || fwpmu_is(batch->pmu, FWPMU_GAUGE) || timer_pending(&batch->checkpoint))
		return;
	batch->checkpoint.expires = jiffies + delay;
	add_timer_on(&batch->checkpoint, batch->cpu);
}

/* An event has started.  Needs the batch's lock. */
void fwpmu_checkpoint_ensure(struct fwpmu_batch *batch)
{
	arm(batch, period());
}

/**
 * fwpmu_checkpoint_arm() - have &fwpmu_driver.checkpoint called on this CPU
 * @pmu: a PMU with FWPMU_OWN_CALLBACKS
 *
 * It is called once, within checkpoint_ms or when the CPU next has work.  It
 * may also be called unasked.
 *
 * Context: Interrupts off, but no NMI.
 */
void fwpmu_checkpoint_arm(struct fwpmu_pmu *pmu)
{
	struct fwpmu_batch *batch = fwpmu_this_batch(&pmu->pmu);

	if (timer_pending(&batch->checkpoint))
		return;
	raw_spin_lock(&batch->lock);
	arm(batch, period());
	raw_spin_unlock(&batch->lock);
}
EXPORT_SYMBOL_GPL(fwpmu_checkpoint_arm);

/* Jiffies until an event is due: 0 if one is, ULONG_MAX if there is none. */
static unsigned long time_left(struct fwpmu_batch *batch, unsigned long limit)
{
	unsigned long now = jiffies, left = ULONG_MAX;
	struct fwpmu_event *ev;

	list_for_each_entry(ev, &batch->running, running_node)
		left = min(left, limit - min(now - ev->asked, limit));
	return left;
}

/* Those that are half due come along, so that they stay in one batch. */
static void read_due(struct fwpmu_batch *batch, unsigned long limit)
{
	struct fwpmu_request request;
	unsigned long now = jiffies;
	struct fwpmu_event *ev;

	fwpmu_request_init(&request);
	list_for_each_entry(ev, &batch->running, running_node) {
		if (now - ev->asked > limit / 2)
			fwpmu_request_add(&request, ev);
		if (request.count == MOST_EVENTS)
			break;
	}
	fwpmu_fetch(batch, &request);
}

static void checkpoint_events(struct fwpmu_batch *batch, unsigned long limit)
{
	unsigned long left;

	fwpmu_batch_lock(batch);
	left = time_left(batch, limit);
	if (!left) {
		read_due(batch, limit);
		left = time_left(batch, limit);
	}
	if (left != ULONG_MAX)
		arm(batch, left ?: 1);
	fwpmu_batch_unlock(batch);
}

static void checkpoint(struct timer_list *timer)
{
	struct fwpmu_batch *batch = container_of(timer, struct fwpmu_batch, checkpoint);
	const struct fwpmu_driver *driver = batch->pmu->driver;
	unsigned long limit = period(), flags;

	if (!limit)
		return;

	local_irq_save(flags);
	if (batch->cpu != smp_processor_id()) {
		/* The timer moved when its CPU went offline; that may be back. */
		raw_spin_lock(&batch->lock);
		if (cpu_active(batch->cpu))
			arm(batch, 1);
		raw_spin_unlock(&batch->lock);
	} else if (driver->checkpoint) {
		driver->checkpoint(batch->pmu);
	} else {
		checkpoint_events(batch, limit);
	}
	local_irq_restore(flags);
}

void fwpmu_checkpoints_add(struct fwpmu_instance *inst)
{
	bool local = fwpmu_is(&inst->pub, FWPMU_CPU_LOCAL | FWPMU_OWN_CALLBACKS);
	int cpu;

	for_each_possible_cpu(cpu)
		timer_setup(&per_cpu_ptr(inst->batches, cpu)->checkpoint, checkpoint,
			    TIMER_PINNED | (local ? TIMER_DEFERRABLE : 0));

	mutex_lock(&pmus_lock);
	list_add_tail(&inst->checkpoint_node, &pmus);
	mutex_unlock(&pmus_lock);
}

/* No event is open. */
void fwpmu_checkpoints_remove(struct fwpmu_instance *inst)
{
	int cpu;

	mutex_lock(&pmus_lock);
	list_del(&inst->checkpoint_node);
	mutex_unlock(&pmus_lock);

	for_each_possible_cpu(cpu)
		timer_delete_sync(&per_cpu_ptr(inst->batches, cpu)->checkpoint);
}

static void restart_timers(struct fwpmu_instance *inst)
{
	int cpu;

	for_each_online_cpu(cpu) {
		struct fwpmu_batch *batch = per_cpu_ptr(inst->batches, cpu);

		timer_delete_sync(&batch->checkpoint);
		raw_spin_lock_irq(&batch->lock);
		if (!list_empty(&batch->running) || inst->pub.driver->checkpoint)
			arm(batch, 1);
		raw_spin_unlock_irq(&batch->lock);
	}
}

/* A new period holds for the events that already run, too. */
static int checkpoint_ms_set(const char *text, const struct kernel_param *param)
{
	int err = param_set_uint(text, param);
	struct fwpmu_instance *inst;

	if (err)
		return err;

	cpus_read_lock();
	mutex_lock(&pmus_lock);
	list_for_each_entry(inst, &pmus, checkpoint_node)
		restart_timers(inst);
	mutex_unlock(&pmus_lock);
	cpus_read_unlock();
	return 0;
}

static const struct kernel_param_ops checkpoint_ms_ops = {
	.set = checkpoint_ms_set,
	.get = param_get_uint,
};
module_param_cb(checkpoint_ms, &checkpoint_ms_ops, &checkpoint_ms, 0644);
MODULE_PARM_DESC(checkpoint_ms, "Read counters that nobody has read for this long; 0 is off (default 10000)");
