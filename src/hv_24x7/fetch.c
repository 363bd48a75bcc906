// SPDX-License-Identifier: GPL-2.0
/* Answering the core's requests, with interrupts off. */
#include "driver.h"

static struct fwpmu_event *event_of(struct hv24x7_counter *counter)
{
	return &container_of(counter, struct hv24x7_open_event, counter)->base;
}

static void report_failure(struct hv24x7_reader *reader, int err,
			   const struct hv24x7_rect *rect, const char *why)
{
	struct hv24x7_channel *channel = to_channel(reader);
	struct hv24x7 *hv = channel->hv;
	char request[64] = "";

	if (err != -EBUSY)
		atomic_inc(&hv->doubts);

	if (rect)
		snprintf(request, sizeof(request), " for domain %u offset %#x index %u lpar %#x",
			 rect->domain, rect->offset, rect->index, rect->lpar);
	if (why)
		fwpmu_account_failure(hv->pmu, err, "H_GET_24X7_DATA gave %s%s", why, request);
	else
		fwpmu_account_failure(hv->pmu, err,
				      "H_GET_24X7_DATA failed with status %ld, detail %#x%s",
				      channel->status, reader->reply.detail, request);
}

static void log_fallback(struct irq_work *work)
{
	struct hv24x7 *hv = container_of(work, struct hv24x7, fetch.fallback);

	pr_warn("%s: firmware %s requests for several counters; asking for each singly from now on\n",
		hv->pmu->name, hv->fetch.fallback_why);
}

static void report_fallback(struct hv24x7_reader *reader, const char *why)
{
	struct hv24x7 *hv = to_channel(reader)->hv;

	WRITE_ONCE(hv24x7_rectangles, false);
	hv->fetch.fallback_why = why;
	irq_work_queue(&hv->fetch.fallback);
}

static struct hv24x7_counter *next_counter(struct hv24x7_counter *counter)
{
	struct fwpmu_event *ev = fwpmu_next_ahead(event_of(counter));

	return ev ? counter_of(ev) : NULL;
}

static const struct hv24x7_reader_ops fetch_ops = {
	.call = hv24x7_channel_call,
	.failed = report_failure,
	.fell_back = report_fallback,
	.now_ms = hv24x7_channel_now_ms,
	.next = next_counter,
};

static void answer(struct hv24x7_counter *counter)
{
	if (counter->err)
		fwpmu_event_error(event_of(counter), counter->err);
	else
		fwpmu_event_value(event_of(counter), counter->value, counter->epoch);
}

static void fetch_ahead(struct hv24x7 *hv, struct hv24x7_counter *wanted)
{
	struct hv24x7_reader *reader = &hv->fetch.channel.reader;
	unsigned int count = hv24x7_read_ahead(reader, wanted), i;

	answer(wanted);
	for (i = 1; i < count; i++) {
		struct hv24x7_counter *counter = reader->window[i];

		if (!counter->err)
			fwpmu_event_ahead(event_of(counter), counter->value, counter->epoch);
	}
}

static void fetch_batch(struct hv24x7 *hv, struct fwpmu_request *request)
{
	struct hv24x7_counter **batch = hv->fetch.batch;
	struct fwpmu_event *ev;
	unsigned int count = 0;

	fwpmu_for_each_event(ev, request) {
		batch[count++] = counter_of(ev);
		if (count < HV24X7_BATCH && !list_is_last(&ev->node, &request->events))
			continue;

		hv24x7_read(&hv->fetch.channel.reader, batch, count);
		while (count)
			answer(batch[--count]);
	}
}

void hv24x7_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request)
{
	struct fwpmu_event *first = list_first_entry(&request->events, struct fwpmu_event, node);
	struct hv24x7 *hv = pmu->priv;

	raw_spin_lock(&hv->fetch.lock);
	hv24x7_channel_begin(&hv->fetch.channel);
	if (request->ahead)
		fetch_ahead(hv, counter_of(first));
	else
		fetch_batch(hv, request);
	hv24x7_channel_end(&hv->fetch.channel);
	raw_spin_unlock(&hv->fetch.lock);
}

int hv24x7_fetch_init(struct hv24x7 *hv)
{
	raw_spin_lock_init(&hv->fetch.lock);
	init_irq_work(&hv->fetch.fallback, log_fallback);
	hv->fetch.channel.reader.trust.off = !hv24x7_rectangles;
	return hv24x7_channel_init(&hv->fetch.channel, hv, &fetch_ops);
}

/* No event is open.  Also undoes an init that failed, or never ran. */
void hv24x7_fetch_exit(struct hv24x7 *hv)
{
	if (hv->fetch.fallback_why)
		irq_work_sync(&hv->fetch.fallback);
	hv24x7_channel_free(&hv->fetch.channel);
}
