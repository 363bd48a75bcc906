// SPDX-License-Identifier: GPL-2.0
/*
 * What may take any number of calls is done here, in process context: checking
 * the rectangles that the planner wants, and probing places that have strikes.
 *
 * A probe asks for one counter of a place, each time another.  If that is
 * answered, the place is back, except for offsets that firmware still refuses.
 */
#include <linux/module.h>
#include <linux/sched.h>

#include "driver.h"

/* The time between two probes of a place doubles from the first to the last. */
#define FIRST_PATIENCE	(HZ / 4)
#define LAST_PATIENCE	(4UL * HZ)

static bool rectangles = true;
module_param(rectangles, bool, 0444);
MODULE_PARM_DESC(rectangles, "Ask for several counters in one request, if firmware can (default Y)");

static void check_rectangles(struct hv24x7 *hv)
{
	struct hv24x7_planner *planner = &hv->fetch.reader.planner;
	struct hv24x7_check *check = &hv->worker.check;
	struct hv24x7_channel *channel;

	raw_spin_lock_irq(&hv->fetch.lock);
	check->corners = planner->corners;
	raw_spin_unlock_irq(&hv->fetch.lock);
	if (!check->corners.count)
		return;

	mutex_lock(&hv->slow.lock);
	channel = hv24x7_slow_begin(hv);
	hv24x7_check_rectangles(channel, check);
	hv24x7_slow_end(hv);

	raw_spin_lock_irq(&hv->fetch.lock);
	hv24x7_take_verdict(planner, channel, check->proven, check->fault);
	raw_spin_unlock_irq(&hv->fetch.lock);
	mutex_unlock(&hv->slow.lock);

	if (!check->fault)
		return;
	WRITE_ONCE(rectangles, false);
	pr_warn("%s: firmware %s requests for several counters; asking for each singly from now on\n",
		hv->pmu->name, check->fault);
}

/* True if there is room for another. */
static bool add_probe(struct hv24x7_probes *probes, struct hv24x7_open_event *event)
{
	unsigned int i = probes->count++;

	probes->counters[i] = (struct hv24x7_counter) { .key = event->counter.key };
	probes->list[i] = &probes->counters[i];
	probes->events[i] = event;
	return probes->count < HV24X7_PROBES;
}

/* Set aside the offsets that firmware refuses, and bring the others back. */
static void probe_offsets(struct hv24x7_channel *channel, struct hv24x7_probes *probes)
{
	unsigned int i;

	hv24x7_probe(channel, probes->list, probes->count);
	for (i = 0; i < probes->count; i++) {
		struct hv24x7_open_event *event = probes->events[i];
		int err = probes->counters[i].err;
		bool refused = err == -ENODATA || err == -EINVAL;

		WRITE_ONCE(event->counter.refused, refused);
		place_of(event)->has_refused |= refused;
	}
	probes->count = 0;
}

static void bring_back(struct hv24x7 *hv, struct hv24x7_channel *channel,
		       struct hv24x7_open_place *place)
{
	struct hv24x7_open_event *event;

	place->has_refused = false;
	list_for_each_entry(event, &place->events, node)
		if (!add_probe(&hv->worker.offsets, event))
			probe_offsets(channel, &hv->worker.offsets);
	probe_offsets(channel, &hv->worker.offsets);

	WRITE_ONCE(place->base.strikes, 0);
	if (!place->has_refused)
		place->patience = 0;
}

static bool needs_probes(const struct hv24x7_open_place *place)
{
	return READ_ONCE(place->base.strikes) || place->has_refused;
}

/* The event to probe a place with, if it is time for that. */
static struct hv24x7_open_event *take_turn(struct hv24x7_open_place *place)
{
	if (!needs_probes(place)) {
		place->patience = 0;
		return NULL;
	}
	if (jiffies - place->probed < place->patience)
		return NULL;

	place->probed = jiffies;
	place->patience = clamp_val(2 * place->patience, FIRST_PATIENCE, LAST_PATIENCE);
	list_rotate_left(&place->events);
	return list_last_entry(&place->events, struct hv24x7_open_event, node);
}

/*
 * Visit up to *@left places, and probe one call's worth of them.  Each goes to
 * the end of the list, so the walk can go on after the lock was dropped.  True
 * if any of them needs a later visit.
 */
static bool probe_some_places(struct hv24x7 *hv, unsigned int *left)
{
	struct hv24x7_channel *channel = hv24x7_slow_begin(hv);
	struct hv24x7_probes *probes = &hv->worker.places;
	bool room = true, again = false;
	unsigned int i;

	probes->count = 0;
	for (*left = min(*left, hv->slow.nr_places); *left && room; --*left) {
		struct hv24x7_open_place *place =
			list_first_entry(&hv->slow.places, struct hv24x7_open_place, node);
		struct hv24x7_open_event *event = take_turn(place);

		list_rotate_left(&hv->slow.places);
		again |= needs_probes(place);
		if (event)
			room = add_probe(probes, event);
	}

	hv24x7_probe(channel, probes->list, probes->count);
	for (i = 0; i < probes->count; i++)
		if (!probes->counters[i].err)
			bring_back(hv, channel, place_of(probes->events[i]));
	hv24x7_slow_end(hv);
	return again;
}

static void work(struct work_struct *work)
{
	struct hv24x7 *hv = container_of(work, struct hv24x7, worker.work.work);
	unsigned int left = UINT_MAX;
	bool again = false;

	check_rectangles(hv);
	while (left) {
		mutex_lock(&hv->slow.lock);
		again |= probe_some_places(hv, &left);
		mutex_unlock(&hv->slow.lock);
		cond_resched();
	}
	if (again)
		queue_delayed_work(hv->worker.queue, &hv->worker.work, FIRST_PATIENCE);
}

/* A fetch may run under the scheduler's locks, and cannot wake a thread itself. */
static void kick(struct irq_work *kick)
{
	struct hv24x7 *hv = container_of(kick, struct hv24x7, worker.kick);

	mod_delayed_work(hv->worker.queue, &hv->worker.work, 0);
}

int hv24x7_worker_init(struct hv24x7 *hv)
{
	hv->fetch.reader.planner.allowed = rectangles ? HV24X7_ALL_SHAPES : 0;
	hv->fetch.reader.planner.next_check = hv24x7_second();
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
