// SPDX-License-Identifier: GPL-2.0
/*
 * What may take any number of calls is done here, in process context.  It comes
 * in short turns, with the rests that the core prescribes.
 */
#include <linux/ktime.h>

#include "driver.h"

#define TURN_NS		NSEC_PER_MSEC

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
	hv24x7_rect_work(hv);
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
