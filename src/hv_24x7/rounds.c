// SPDX-License-Identifier: GPL-2.0
/*
 * Rounds of probes, over the places that are not PRESENT.
 *
 * A probe asks for one counter of a place, each time another.  If that is
 * answered, the place is BACK, and its next visit finds the offsets that
 * firmware still refuses.  It is PRESENT once there are none.
 *
 * A round goes in steps of one question to firmware, between which the slow lock
 * may be dropped.  So a visited place goes to the end of the list.
 */
#include "driver.h"

void hv24x7_start(struct fwpmu_event *ev)
{
	struct hv24x7_open_event *event = to_open_event(ev);
	struct hv24x7 *hv = ev->pmu->priv;

	atomic_inc(&place_of(event)->running);
	if (unlikely(!hv24x7_is_trusted(&event->counter)))
		irq_work_queue(&hv->worker.kick);
}

void hv24x7_stop(struct fwpmu_event *ev)
{
	atomic_dec(&place_of(to_open_event(ev))->running);
}

static void add_probe(struct hv24x7_probes *probes, struct hv24x7_open_place *place, bool is_offset)
{
	struct hv24x7_open_event *event =
		list_first_entry(&place->events, struct hv24x7_open_event, node);
	unsigned int i = probes->count++;

	list_rotate_left(&place->events);
	probes->counters[i] = (struct hv24x7_counter) { .key = event->counter.key };
	probes->list[i] = &probes->counters[i];
	probes->events[i] = event;
	probes->is_offset[i] = is_offset;
	probes->again = true;
}

static bool has_bad_offset(const struct hv24x7_open_place *place)
{
	const struct hv24x7_open_event *event;

	list_for_each_entry(event, &place->events, node)
		if (event->counter.bad_offset)
			return true;
	return false;
}

/* False if the place has more than the call has room for. */
static bool visit(struct hv24x7_probes *probes, struct hv24x7_open_place *place)
{
	if (place->unchecked) {
		for (; place->unchecked && probes->count < HV24X7_PROBES; place->unchecked--)
			add_probe(probes, place, true);
		return !place->unchecked;
	}
	if (hv24x7_state(&place->base) == HV24X7_BACK && !has_bad_offset(place))
		WRITE_ONCE(place->base.state, HV24X7_PRESENT);
	if (hv24x7_state(&place->base) == HV24X7_PRESENT) {
		place->patience = 0;
		return true;
	}

	/* Without running events, one probe will do: a start asks for itself. */
	if (place->patience && !atomic_read(&place->running))
		return true;
	probes->again = true;
	if (jiffies - place->probed >= place->patience) {
		place->probed = jiffies;
		place->patience = clamp_val(2 * place->patience, HV24X7_FIRST_PATIENCE,
					    HV24X7_LAST_PATIENCE);
		add_probe(probes, place, false);
	}
	return true;
}

static void gather_probes(struct hv24x7 *hv)
{
	struct hv24x7_probes *probes = &hv->worker.probes;

	probes->count = 0;
	probes->settled = 0;
	probes->left = min(probes->left, hv->slow.nr_places);
	while (probes->left && probes->count < HV24X7_PROBES &&
	       visit(probes, list_first_entry(&hv->slow.places, struct hv24x7_open_place, node))) {
		list_rotate_left(&hv->slow.places);
		probes->left--;
	}
}

static void settle(struct hv24x7_open_event *event, bool is_offset, int err)
{
	struct hv24x7_open_place *place = place_of(event);

	if (is_offset) {
		WRITE_ONCE(event->counter.bad_offset, err == -ENODATA || err == -EINVAL);
	} else if (!err) {
		WRITE_ONCE(place->base.state, HV24X7_BACK);
		place->unchecked = place->nr_events;
	}
}

/* Ask for the first probe that the shared call has left open, or else make the next such call. */
static void ask(struct hv24x7 *hv)
{
	struct hv24x7_channel *channel = hv24x7_slow_begin(hv);
	struct hv24x7_probes *probes = &hv->worker.probes;
	struct hv24x7_counter *counter;
	unsigned int i;

	if (probes->settled < probes->count) {
		counter = &probes->counters[probes->settled];
		if (probes->events[probes->settled])
			counter->err = hv24x7_try(channel, counter->key);
	} else {
		gather_probes(hv);
		if (probes->count)
			hv24x7_probe(channel, probes->list, probes->count);
	}
	hv24x7_slow_end(hv);

	for (i = probes->settled; i < probes->count; i++) {
		if (!probes->events[i])
			continue;
		if (probes->counters[i].err == HV24X7_UNANSWERED)
			break;
		settle(probes->events[i], probes->is_offset[i], probes->counters[i].err);
	}
	probes->settled = i;
}

static bool round_goes_on(const struct hv24x7_probes *probes)
{
	return probes->left || probes->settled < probes->count;
}

/* Take a step, of a new round if need be.  False if that was its last. */
bool hv24x7_probe_next(struct hv24x7 *hv)
{
	struct hv24x7_probes *probes = &hv->worker.probes;
	unsigned long longest;

	if (!round_goes_on(probes)) {
		probes->left = hv->slow.nr_places;
		probes->began = jiffies;
		WRITE_ONCE(probes->again, false);
	}
	ask(hv);

	if (!round_goes_on(probes))
		probes->took = probes->again ? jiffies - probes->began : 0;
	longest = round_goes_on(probes) ? max(probes->took, jiffies - probes->began) : probes->took;
	fwpmu_account_behind(hv->pmu, jiffies_to_msecs(longest - min(longest, HV24X7_LAST_PATIENCE)));
	return round_goes_on(probes);
}

/* The event is being closed. */
void hv24x7_forget_probes(struct hv24x7 *hv, struct hv24x7_open_event *event)
{
	struct hv24x7_probes *probes = &hv->worker.probes;
	unsigned int i;

	for (i = probes->settled; i < probes->count; i++)
		if (probes->events[i] == event)
			probes->events[i] = NULL;
}
