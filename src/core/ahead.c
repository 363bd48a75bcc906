// SPDX-License-Identifier: GPL-2.0
/*
 * Read-ahead for ungrouped events.  Tools read them one by one, in the order
 * they enabled them, so the call for one event can bring the next ones along.
 *
 * Totals stay exact because a value that was read ahead is used at most once,
 * never at a stop, and is dropped by any other fetch of its event.  Only the
 * split between two intervals moves, by the age limit at most.
 */
#include <linux/ktime.h>

#include "internal.h"

/*
 * Return true if @ev holds a value that is young enough.  If not, make
 * @request read ahead where the driver wants that.
 */
bool fwpmu_ahead_hit(struct fwpmu_event *ev, struct fwpmu_request *request)
{
	const unsigned int *limit_ms = ev->pmu->driver->ahead_ms;
	u64 limit = limit_ms ? (u64)READ_ONCE(*limit_ms) * NSEC_PER_MSEC : 0;
	u64 now;

	if (!limit)
		return false;

	now = ktime_get_mono_fast_ns();
	if (ev->ahead_ns && now - ev->ahead_ns <= limit) {
		ev->ahead_ns = 0;
		return true;
	}

	ev->batch->fetch_ns = now;
	request->ahead = true;
	return false;
}

/* A group is read in a transaction, which takes fresh values. */
static bool worth_reading_ahead(const struct fwpmu_event *ev)
{
	return ev->wanted && ev->counter.valid &&
	       !(ev->event->group_leader->attr.read_format & PERF_FORMAT_GROUP);
}

/**
 * fwpmu_next_ahead() - the event that is likely to be read after this one
 * @ev: the event of a request with &fwpmu_request.ahead, or an earlier result
 *
 * Return: the event, or NULL after the last one.
 */
struct fwpmu_event *fwpmu_next_ahead(struct fwpmu_event *ev)
{
	struct list_head *running = &ev->batch->running;

	list_for_each_entry_continue(ev, running, running_node)
		if (worth_reading_ahead(ev))
			return ev;
	return NULL;
}
EXPORT_SYMBOL_GPL(fwpmu_next_ahead);

/**
 * fwpmu_event_ahead() - keep a value for an event's next read
 * @ev: an event from fwpmu_next_ahead()
 * @value: as for fwpmu_event_value()
 * @epoch: likewise
 */
void fwpmu_event_ahead(struct fwpmu_event *ev, u64 value, u64 epoch)
{
	fwpmu_event_value(ev, value, epoch);
	ev->ahead_ns = ev->batch->fetch_ns;
}
EXPORT_SYMBOL_GPL(fwpmu_event_ahead);
