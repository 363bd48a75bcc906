// SPDX-License-Identifier: GPL-2.0
/*
 * When a source is reset, its counters lose what they counted since their last
 * read, and perf stat without -I reads only at the end.  So a timer on each CPU
 * that has events reads those that nobody else does.
 *
 * It goes through them in a round of short turns, each from where the last one
 * ended, and rests after each as background.c says.
 *
 * A CPU's own counters hardly move while it is idle, and its timer is
 * deferrable: it neither wakes the CPU nor brings a stopped tick back.
 */
#include <linux/cpu.h>
#include <linux/ktime.h>
#include <linux/moduleparam.h>

#include "internal.h"

/* A turn looks at so many events, and fetches about a hypercall's worth of them. */
#define TURN_VISITS	1024
#define TURN_EVENTS	120
/* After a failure.  It doubles with each further one. */
#define FIRST_RETRY_MS	10

static unsigned int checkpoint_ms = 10000;

static LIST_HEAD(pmus);
static DEFINE_MUTEX(pmus_lock);		/* guards pmus, and restarting their timers */

/* In jiffies, or 0 */
static unsigned long period(void)
{
	return msecs_to_jiffies(min_t(u32, READ_ONCE(checkpoint_ms), INT_MAX));
}

/* When an event is due.  The rest of the period is for a late timer, the round and retries. */
static unsigned long age_limit(void)
{
	unsigned long whole = period();

	return whole - whole / 3;
}

/*
 * Have a turn at @when or before.  On the batch's CPU, and not under its lock:
 * a read can come under the timer's.
 */
static void arm(struct fwpmu_batch *batch, unsigned long when)
{
	if (READ_ONCE(checkpoint_ms) && !fwpmu_is(batch->pmu, FWPMU_GAUGE))
		timer_reduce(&batch->checkpoint, when);
}

/* Events have started; @soon if one of them has got no value for that. */
void fwpmu_checkpoint_ensure(struct fwpmu_batch *batch, bool soon)
{
	unsigned long when;

	if (likely(!soon && timer_pending(&batch->checkpoint)))
		return;
	when = jiffies + (soon ? msecs_to_jiffies(FIRST_RETRY_MS) : age_limit());
	if (time_before(when, batch->round.due))
		batch->round.due = when;
	arm(batch, when);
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
	fwpmu_checkpoint_ensure(fwpmu_this_batch(&pmu->pmu), false);
}
EXPORT_SYMBOL_GPL(fwpmu_checkpoint_arm);

/**
 * fwpmu_checkpoint_continue() - have it called again soon
 * @pmu: a PMU with FWPMU_OWN_CALLBACKS
 *
 * Context: A &fwpmu_driver.checkpoint that has more to do than fits a short turn.
 */
void fwpmu_checkpoint_continue(struct fwpmu_pmu *pmu)
{
	arm(fwpmu_this_batch(&pmu->pmu), jiffies);
}
EXPORT_SYMBOL_GPL(fwpmu_checkpoint_continue);

/* How long after its last fetch an event is due */
static unsigned long patience(const struct fwpmu_event *ev, unsigned long limit)
{
	if (likely(!ev->failures) || ev->err == -ENODATA)
		return limit;
	return min(limit, msecs_to_jiffies(FIRST_RETRY_MS) << min_t(u8, ev->misses, 16));
}

/* Once an event is due, those that are half due come along, and so stay together. */
static void choose_events(struct fwpmu_batch *batch, struct fwpmu_request *request,
			  unsigned long limit)
{
	unsigned int visits = TURN_VISITS;
	unsigned long now = jiffies;

	while (batch->round.next != &batch->running && visits-- && request->count < TURN_EVENTS) {
		struct fwpmu_event *ev = list_entry(batch->round.next, struct fwpmu_event,
						    running_node);

		if (now - ev->asked >= patience(ev, limit) >> batch->round.needed) {
			batch->round.needed = true;
			fwpmu_request_add(request, ev);
		}
		batch->round.next = batch->round.next->next;
	}
}

static void take_turn(struct fwpmu_batch *batch, unsigned long limit)
{
	struct fwpmu_request request;
	struct list_head *node;
	bool any;

	fwpmu_batch_lock(batch);
	if (!batch->round.next) {
		batch->round.next = batch->running.next;
		batch->round.due = jiffies + limit;
		batch->round.needed = false;
	}

	node = batch->round.next;
	fwpmu_request_init(&request);
	request.background = true;
	choose_events(batch, &request, limit);
	fwpmu_fetch(batch, &request);

	for (; node != batch->round.next; node = node->next) {
		struct fwpmu_event *ev = list_entry(node, struct fwpmu_event, running_node);
		unsigned long due = ev->asked + patience(ev, limit);

		if (time_before(due, batch->round.due))
			batch->round.due = due;
	}
	if (node == &batch->running)
		WRITE_ONCE(batch->round.next, NULL);
	any = !list_empty(&batch->running);
	fwpmu_batch_unlock(batch);

	if (any)
		arm(batch, node == &batch->running ? batch->round.due : jiffies);
}

static void checkpoint(struct timer_list *timer)
{
	struct fwpmu_batch *batch = container_of(timer, struct fwpmu_batch, checkpoint);
	const struct fwpmu_driver *driver = batch->pmu->driver;
	unsigned long limit = age_limit(), flags;
	u64 began = ktime_get_ns();

	/* The timer moves when its CPU goes offline, and starts anew when that is back. */
	if (!limit || batch != fwpmu_this_batch(&batch->pmu->pmu))
		return;
	if (time_before(jiffies, batch->rest_until)) {
		arm(batch, batch->rest_until);
		return;
	}

	local_irq_save(flags);
	if (driver->checkpoint)
		driver->checkpoint(batch->pmu);
	else
		take_turn(batch, limit);
	local_irq_restore(flags);
	batch->rest_until = fwpmu_background_rest(ktime_get_ns() - began);
}

/* By how much an event has waited longer than the period.  From any CPU. */
unsigned int fwpmu_checkpoint_late_ms(const struct fwpmu_event *ev)
{
	const struct fwpmu_batch *batch = READ_ONCE(ev->batch);
	unsigned long whole = period();
	long late = jiffies - READ_ONCE(ev->asked) - whole;

	if (!batch || !READ_ONCE(ev->running) || !whole || late <= 0 ||
	    fwpmu_is(ev->pmu, FWPMU_GAUGE))
		return 0;
	/* Between two rounds, a deferrable timer is late because its CPU is idle. */
	if (fwpmu_is(ev->pmu, FWPMU_CPU_LOCAL) && !READ_ONCE(batch->round.next))
		return 0;
	return jiffies_to_msecs(late);
}

void fwpmu_checkpoints_add(struct fwpmu_instance *inst)
{
	bool local = fwpmu_is(&inst->pub, FWPMU_CPU_LOCAL | FWPMU_OWN_CALLBACKS);
	int cpu;

	for_each_possible_cpu(cpu) {
		struct fwpmu_batch *batch = per_cpu_ptr(inst->batches, cpu);

		batch->rest_until = jiffies;
		timer_setup(&batch->checkpoint, checkpoint,
			    TIMER_PINNED | (local ? TIMER_DEFERRABLE : 0));
	}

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

/* The caller on another CPU holds pmus_lock. */
static void restart_here(void *unused)
{
	struct fwpmu_instance *inst;

	list_for_each_entry(inst, &pmus, checkpoint_node) {
		struct fwpmu_batch *batch = this_cpu_ptr(inst->batches);

		batch->round.due = jiffies;
		if (!list_empty(&batch->running) || inst->pub.driver->checkpoint)
			arm(batch, jiffies);
	}
}

/* For a new period, or a CPU that has come back.  It cannot go offline meanwhile. */
void fwpmu_checkpoints_restart(unsigned int cpu)
{
	struct fwpmu_instance *inst;

	mutex_lock(&pmus_lock);
	list_for_each_entry(inst, &pmus, checkpoint_node)
		timer_delete_sync(&per_cpu_ptr(inst->batches, cpu)->checkpoint);
	smp_call_function_single(cpu, restart_here, NULL, true);
	mutex_unlock(&pmus_lock);
}

/* A new period holds for the events that already run, too. */
static int checkpoint_ms_set(const char *text, const struct kernel_param *param)
{
	int err = param_set_uint(text, param), cpu;

	if (err)
		return err;

	cpus_read_lock();
	for_each_online_cpu(cpu)
		fwpmu_checkpoints_restart(cpu);
	cpus_read_unlock();
	return 0;
}

static const struct kernel_param_ops checkpoint_ms_ops = {
	.set = checkpoint_ms_set,
	.get = param_get_uint,
};
module_param_cb(checkpoint_ms, &checkpoint_ms_ops, &checkpoint_ms, 0644);
MODULE_PARM_DESC(checkpoint_ms, "Read counters that nobody has read for this long; 0 is off (default 10000)");
