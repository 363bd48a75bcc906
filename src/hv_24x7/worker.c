// SPDX-License-Identifier: GPL-2.0
/*
 * What may take any number of calls is done here, in process context: checking
 * the rectangles that the planner wants, and probing places that have strikes.
 * It comes in short turns, with the rests that the core prescribes.
 */
#include <linux/ktime.h>
#include <linux/module.h>

#include "driver.h"

#define TURN_NS		NSEC_PER_MSEC

static bool rectangles = true;
module_param(rectangles, bool, 0444);
MODULE_PARM_DESC(rectangles, "Ask for several counters in one request, if firmware can (default Y)");

static void check_rectangles(struct hv24x7 *hv)
{
	struct hv24x7_planner *planner = &hv->fetch.reader.planner;
	struct hv24x7_check *check = &hv->worker.check;
	struct hv24x7_channel *channel;
	unsigned long flags;

	flags = fwpmu_lock(&hv->fetch.lock);
	check->corners = planner->corners;
	fwpmu_unlock(&hv->fetch.lock, flags);
	if (!check->corners.count)
		return;

	channel = hv24x7_slow_begin(hv);
	hv24x7_check_rectangles(channel, check);
	hv24x7_slow_end(hv);

	flags = fwpmu_lock(&hv->fetch.lock);
	hv24x7_take_verdict(planner, channel, check->proven, check->fault);
	fwpmu_unlock(&hv->fetch.lock, flags);

	if (!check->fault)
		return;
	WRITE_ONCE(rectangles, false);
	pr_warn("%s: firmware %s requests for several counters; asking for each singly from now on\n",
		hv->pmu->name, check->fault);
}

static unsigned long rest_left(struct hv24x7 *hv)
{
	return max_t(long, READ_ONCE(hv->worker.rest_until) - jiffies, 0);
}

static void take_turn(struct hv24x7 *hv)
{
	bool more;
	u64 began;

	mutex_lock(&hv->slow.lock);
	began = ktime_get_ns();
	check_rectangles(hv);
	do
		more = hv24x7_probe_next(hv);
	while (more && ktime_get_ns() - began < TURN_NS);
	WRITE_ONCE(hv->worker.rest_until, fwpmu_background_rest(ktime_get_ns() - began));
	mutex_unlock(&hv->slow.lock);

	if (more || READ_ONCE(hv->worker.probes.again))
		queue_delayed_work(hv->worker.queue, &hv->worker.work,
				   more ? rest_left(hv) : HV24X7_FIRST_PATIENCE);
}

static void work(struct work_struct *work)
{
	struct hv24x7 *hv = container_of(work, struct hv24x7, worker.work.work);

	if (rest_left(hv))
		queue_delayed_work(hv->worker.queue, &hv->worker.work, rest_left(hv));
	else
		take_turn(hv);
}

/* A fetch may run under the scheduler's locks, and cannot wake a thread itself. */
static void kick(struct irq_work *kick)
{
	struct hv24x7 *hv = container_of(kick, struct hv24x7, worker.kick);

	/* A round that is under way may have passed the place. */
	WRITE_ONCE(hv->worker.probes.again, true);
	mod_delayed_work(hv->worker.queue, &hv->worker.work, rest_left(hv));
}

int hv24x7_worker_init(struct hv24x7 *hv)
{
	hv->fetch.reader.planner.allowed = rectangles ? HV24X7_ALL_SHAPES : 0;
	hv->fetch.reader.planner.next_check = hv24x7_second();
	hv->worker.rest_until = jiffies;
	init_irq_work(&hv->worker.kick, kick);
	INIT_DELAYED_WORK(&hv->worker.work, work);

	/* Unbound, so that it does not compete with a reader on the owner CPU. */
	hv->worker.queue = alloc_ordered_workqueue("fwpmu_24x7", 0);
	return hv->worker.queue ? 0 : -ENOMEM;
}

/* No event is open.  Also undoes an init that failed, or never ran. */
void hv24x7_worker_exit(struct hv24x7 *hv)
{
	if (!hv->worker.queue)
		return;
	irq_work_sync(&hv->worker.kick);
	cancel_delayed_work_sync(&hv->worker.work);
	destroy_workqueue(hv->worker.queue);
}
