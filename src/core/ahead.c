// SPDX-License-Identifier: GPL-2.0
/*
 * Read-ahead for ungrouped events.  Most tools read them one by one, in the
 * order they enabled them, so the fetch for one event can bring the next along.
 *
 * Totals stay exact because a value that was read ahead is used at most once,
 * never at a stop, and is dropped by any other fetch of its event.  Only the
 * split between two intervals moves, by the age limit at most.
 *
 * Other tools must not pay for it.  So an event is read ahead only while it is
 * "expected": it was last read right after its predecessor, and no value has
 * been fetched for it in vain since.  A reader that is going through the list
 * also gets unexpected ones, twice as many each time.
 */
#include <linux/math64.h>
#include <linux/sched/clock.h>

#include "internal.h"

#define FIRST_REACH	256
#define LONGEST_REACH	4096
/* So many tools can take turns at reading, each in its own order. */
#define INTERLEAVED	4U

void fwpmu_ahead_init(struct fwpmu_batch *batch)
{
	batch->ahead.reach = FIRST_REACH;
}

/* The predecessor of @ev, if that has just been read. */
static struct fwpmu_event *just_read_before(struct fwpmu_event *ev)
{
	struct fwpmu_batch *batch = ev->batch;
	struct fwpmu_event *prev;

	if (ev->running_node.prev == &batch->running)
		return NULL;
	prev = list_prev_entry(ev, running_node);
	return batch->reads - prev->read_no < min(batch->reads - ev->read_no, INTERLEAVED) ?
	       prev : NULL;
}

/* What the reader gets through in 7/8 of the age limit, at its pace up to @prev */
static unsigned int estimate_reach(const struct fwpmu_event *prev, u64 now, u64 limit_ns)
{
	u64 pace_ns = div_u64(now - prev->ahead.fetched_ns, prev->ahead.rank + 1);

	return min_t(u64, div64_u64(limit_ns - limit_ns / 8, pace_ns + 1), LONGEST_REACH);
}

/* Make @request read ahead from @ev, which has no value.  Needs the batch's lock. */
void fwpmu_ahead_begin(struct fwpmu_event *ev, struct fwpmu_request *request, u64 limit_ns)
{
	struct fwpmu_event *prev = just_read_before(ev);
	struct fwpmu_batch *batch = ev->batch;
	u64 now = local_clock();

	if (prev && !prev->failures)
		batch->ahead.reach = estimate_reach(prev, now, limit_ns);
	batch->ahead.guesses = prev ? 2 * prev->ahead.rank + 1 : 0;
	batch->ahead.overtaken_ns = prev ? ev->ahead.fetched_ns : 0;
	batch->ahead.began_ns = now;
	batch->ahead.limit_ns = limit_ns;
	batch->ahead.taken = 0;

	ev->ahead.expected = prev;
	ev->ahead.fetched_ns = now;
	ev->ahead.rank = 0;

	request->ahead = true;
	request->reach = batch->ahead.reach;
}

/**
 * fwpmu_next_ahead() - the event that is likely to be read after this one
 * @ev: the event of a request with &fwpmu_request.ahead, or an earlier result
 *
 * Return: the event, or NULL after the last one.
 */
struct fwpmu_event *fwpmu_next_ahead(struct fwpmu_event *ev)
{
	struct fwpmu_batch *batch = ev->batch;

	if (list_is_last(&ev->running_node, &batch->running))
		return NULL;
	ev = list_next_entry(ev, running_node);
	if (!ev->wanted || fwpmu_read_as_group(ev))
		return NULL;

	if (unlikely(ev->ahead.unused)) {
		if (batch->ahead.began_ns - ev->ahead.fetched_ns < batch->ahead.limit_ns)
			return NULL;
		/* That is no waste if the reader is on its way here, only slowly. */
		if (ev->ahead.fetched_ns != batch->ahead.overtaken_ns)
			ev->ahead.expected = false;
	}
	if (likely(ev->ahead.expected))
		return ev;
	if (!batch->ahead.guesses)
		return NULL;
	batch->ahead.guesses--;
	return ev;
}
EXPORT_SYMBOL_GPL(fwpmu_next_ahead);

/**
 * fwpmu_ahead_restart() - let the age of values count from now
 * @ev: the event of a request with &fwpmu_request.ahead
 *
 * For a driver that has spent long on a plan, and has not asked firmware yet.
 */
void fwpmu_ahead_restart(struct fwpmu_event *ev)
{
	ev->batch->ahead.began_ns = local_clock();
	ev->ahead.fetched_ns = ev->batch->ahead.began_ns;
}
EXPORT_SYMBOL_GPL(fwpmu_ahead_restart);

/**
 * fwpmu_event_ahead() - keep a value for an event's next read
 * @ev: an event from fwpmu_next_ahead(), in that order
 * @value: as for fwpmu_event_value()
 * @epoch: likewise
 */
void fwpmu_event_ahead(struct fwpmu_event *ev, u64 value, u64 epoch)
{
	struct fwpmu_batch *batch = ev->batch;

	fwpmu_event_value(ev, value, epoch);
	ev->ahead.fetched_ns = batch->ahead.began_ns;
	ev->ahead.rank = ++batch->ahead.taken;
	ev->ahead.unused = true;
	ev->ahead.expected = true;
}
EXPORT_SYMBOL_GPL(fwpmu_event_ahead);
