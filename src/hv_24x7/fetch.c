// SPDX-License-Identifier: GPL-2.0
/* Answering the core's requests, with interrupts off. */
#include "driver.h"

static struct fwpmu_event *event_of(struct hv24x7_counter *counter)
{
	return &container_of(counter, struct hv24x7_open_event, counter)->base;
}

static void answer(struct hv24x7_counter *counter)
{
	if (unlikely(counter->err))
		fwpmu_event_error(event_of(counter), counter->err);
	else
		fwpmu_event_value(event_of(counter), counter->value, counter->epoch);
}

/* False if there is nothing to read ahead. */
static bool fetch_run(struct hv24x7 *hv, struct fwpmu_request *request)
{
	struct fwpmu_event *first = list_first_entry(&request->events, struct fwpmu_event, node);
	unsigned int left = min_t(u32, request->reach + request->reach / 8, HV24X7_MAX_RUN - 1);
	struct hv24x7_reader *reader = &hv->fetch.reader;
	struct hv24x7_counter **set = hv->fetch.set;
	struct fwpmu_event *ev = first;
	unsigned int count = 1, i;

	set[0] = &to_open_event(first)->counter;
	if (!hv24x7_is_trusted(set[0]))
		return false;

	while ((ev = fwpmu_next_ahead(ev)) && left--)
		if (hv24x7_is_trusted(&to_open_event(ev)->counter))
			set[count++] = &to_open_event(ev)->counter;
	if (count == 1)
		return false;

	count = hv24x7_size_run(reader, set, count, ev);
	fwpmu_ahead_restart(first);
	hv24x7_read_run(reader, set, count);

	answer(set[0]);
	for (i = 1; i < count; i++)
		if (!set[i]->err)
			fwpmu_event_ahead(event_of(set[i]), set[i]->value, set[i]->epoch);
	return true;
}

static void fetch_all(struct hv24x7 *hv, struct fwpmu_request *request)
{
	bool earns = !request->attempt && !request->background;
	struct hv24x7_counter **set = hv->fetch.set;
	unsigned int count = 0;
	struct fwpmu_event *ev;

	fwpmu_for_each_event(ev, request) {
		struct hv24x7_counter *counter = &to_open_event(ev)->counter;

		if (unlikely(hv24x7_is_set_aside(counter)) && !request->insist) {
			hv24x7_note_absence(&hv->fetch.caller.channel, counter);
			fwpmu_event_error(ev, -ENODATA);
		} else {
			set[count++] = counter;
		}

		if (count == HV24X7_MAX_SET || (count && list_is_last(&ev->node, &request->events))) {
			hv24x7_read(&hv->fetch.reader, set, count, earns);
			while (count)
				answer(set[--count]);
		}
	}
}

void hv24x7_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct hv24x7 *hv = pmu->priv;
	struct hv24x7_channel *channel = &hv->fetch.caller.channel;
	struct hv24x7_reader *reader = &hv->fetch.reader;
	unsigned int changes;

	raw_spin_lock(&hv->fetch.lock);
	changes = channel->changes;
	channel->second = hv24x7_second();
	/* A read finds out about a migration from its call. */
	if (request->insist)
		hv24x7_look_at_machine(&hv->fetch.caller);
	if (request->attempt)
		reader->budget = request->budget;
	else
		hv24x7_begin_callback(reader);
	if (unlikely(request->background))
		reader->budget = HV24X7_BACKGROUND_CALLS;

	if (!request->ahead || request->attempt || !fetch_run(hv, request))
		fetch_all(hv, request);

	request->budget = reader->budget;
	if (unlikely(channel->changes != changes) && changes)
		atomic_inc(&hv->generation);
	if (unlikely(reader->wants_worker)) {
		reader->wants_worker = false;
		irq_work_queue(&hv->worker.kick);
	}
	raw_spin_unlock(&hv->fetch.lock);
}
