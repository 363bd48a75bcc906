// SPDX-License-Identifier: GPL-2.0
/*
 * Starting and stopping events, a batch at a time.
 *
 * Whenever one event is enabled, perf takes all others off the PMU and puts
 * them back.  So add and del only take note, and the pmu_enable that closes
 * the bracket deals with the events that really started or stopped.
 *
 * perf does not say why it stops an event.  A close looks like a disable, a
 * context switch or another event's start, so each stop gets its value at once.
 */
#include <linux/hardirq.h>

#include "internal.h"

static void leave_batch(struct fwpmu_event *ev)
{
	struct fwpmu_batch *batch = ev->batch;

	if (batch->round.next == &ev->running_node)
		batch->round.next = ev->running_node.next;
	list_del_init(&ev->running_node);
	list_del_init(&ev->pending_node);
	ev->running = false;
	/* Pairs with fwpmu_batch_unlink(), whose caller may free the event. */
	smp_store_release(&ev->batch, NULL);
}

/*
 * The closing pmu_enable has normally done this.  perf skips it for good in
 * some error paths, and no list may keep an event that is freed or moves on.
 */
void fwpmu_batch_unlink(struct fwpmu_event *ev)
{
	/* Pairs with leave_batch(). */
	struct fwpmu_batch *batch = smp_load_acquire(&ev->batch);
	unsigned long flags;

	if (!batch)
		return;

	flags = fwpmu_lock(&batch->lock);
	if (ev->batch == batch) {
		ev->counter.valid = false;
		leave_batch(ev);
	}
	fwpmu_unlock(&batch->lock, flags);
}

/*
 * Where software PMUs share a context, each event has a bracket of its own.
 * But perf always starts a group whole, and stops it whole when its context
 * leaves the CPU, so the last member's bracket can serve for all.  If another
 * PMU's member fails to start, ours get a del, which ends the wait too.
 */
static bool sibling_follows(struct perf_event *event, bool starting)
{
	enum perf_event_state next = starting ? PERF_EVENT_STATE_INACTIVE : PERF_EVENT_STATE_ACTIVE;
	struct perf_event *sibling = event;

	if (!FWPMU_SHARED_SW_CONTEXT || (!starting && event->ctx->is_active))
		return false;
	list_for_each_entry_continue(sibling, &event->group_leader->sibling_list, sibling_list)
		if (sibling->pmu == event->pmu && sibling->state == next)
			return true;
	return false;
}

static void take_note(struct perf_event *event, bool wanted)
{
	struct fwpmu_batch *batch = fwpmu_this_batch(event->pmu);
	struct fwpmu_event *ev = event->pmu_private;
	/* Pairs with leave_batch(), which may have run on another CPU just now. */
	struct fwpmu_batch *old = smp_load_acquire(&ev->batch);

	if (unlikely(old && old != batch))
		fwpmu_batch_unlink(ev);

	fwpmu_batch_lock(batch);
	ev->batch = batch;
	batch->held = sibling_follows(event, wanted);
	ev->wanted = wanted;
	ev->tstamp = event->tstamp;
	if (wanted != ev->running)
		list_move_tail(&ev->pending_node, &batch->pending);
	else if (wanted)
		list_del_init(&ev->pending_node);
	else
		leave_batch(ev);
	fwpmu_batch_unlock(batch);
}

/* Never fails: perf can leave the PMU disabled for good after a failed add. */
static int fwpmu_add(struct perf_event *event, int flags)
{
	take_note(event, true);
	return 0;
}

static void fwpmu_del(struct perf_event *event, int flags)
{
	take_note(event, false);
}

/* Only throttling of a sampling leader comes here.  Counting just goes on. */
static void fwpmu_start_stop(struct perf_event *event, int flags)
{
}

static void fwpmu_disable(struct pmu *pmu)
{
}

static bool follows_tasks(const struct perf_event *event)
{
#ifdef CONFIG_CGROUP_PERF
	if (event->cgrp)
		return true;
#endif
	return event->hw.target;
}

/*
 * We know of one stop, because we cause it: the move to another owner.  The
 * event is sure to start there at once, unless it waits for a task or a cgroup.
 * A user's disable meanwhile comes from another task, or by IPI.
 */
static bool is_moving(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	return READ_ONCE(batch->mover) == current && in_task() && !follows_tasks(ev->event);
}

/* An event that has moved still has its baseline, and a gauge its level. */
static bool needs_value(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	return ev->wanted ? !ev->counter.valid : !is_moving(batch, ev);
}

static void finish_start(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	ev->running = true;
	ev->read_no = batch->reads - U16_MAX;
	ev->ahead.expected = true;
	list_del_init(&ev->pending_node);
	if (fwpmu_read_as_group(ev))
		list_add(&ev->running_node, &batch->running);
	else
		list_add_tail(&ev->running_node, &batch->running);
}

static void finish_step(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	bool gauge = fwpmu_is(ev->pmu, FWPMU_GAUGE);

	if (ev->fetching) {
		/* A gauge needs no baseline, and keeps its level while it is off. */
		if (ev->err && !(gauge && ev->wanted))
			fwpmu_account_gap(ev->pmu);
		if (!gauge && !ev->wanted)
			ev->counter.valid = false;
	}
	ev->ahead.unused = false;
	perf_event_update_userpage(ev->event);

	if (ev->wanted)
		finish_start(batch, ev);
	else
		leave_batch(ev);
}

static void fwpmu_enable(struct pmu *pmu)
{
	const struct fwpmu_driver *driver = to_fwpmu_pmu(pmu)->driver;
	struct fwpmu_batch *batch = fwpmu_this_batch(pmu);
	bool starts = false, stops = false, soon = false;
	struct fwpmu_request request;
	struct fwpmu_event *ev, *next;

	if (list_empty(&batch->pending) || batch->held)
		return;

	fwpmu_batch_lock(batch);
	fwpmu_request_init(&request);
	request.insist = true;

	/* A counter can be read only while it is on: starts, the fetch, then stops. */
	list_for_each_entry(ev, &batch->pending, pending_node) {
		ev->fetching = needs_value(batch, ev);
		if (ev->fetching)
			fwpmu_request_add(&request, ev);
		if (ev->wanted && driver->start)
			driver->start(ev);
		starts |= ev->wanted;
	}
	if (starts && driver->commit)
		driver->commit(batch->pmu);

	fwpmu_fetch(batch, &request);

	list_for_each_entry_safe(ev, next, &batch->pending, pending_node) {
		if (!ev->wanted && driver->stop)
			driver->stop(ev);
		stops |= !ev->wanted;
		soon |= ev->wanted && (!ev->fetching || ev->err);
		finish_step(batch, ev);
	}
	if (stops && driver->commit)
		driver->commit(batch->pmu);
	fwpmu_batch_unlock(batch);

	if (starts)
		fwpmu_checkpoint_ensure(batch, soon);
}

void fwpmu_batch_setup(struct fwpmu_instance *inst)
{
	struct pmu *pmu = &inst->pub.pmu;
	int cpu;

	for_each_possible_cpu(cpu) {
		struct fwpmu_batch *batch = per_cpu_ptr(inst->batches, cpu);

		batch->pmu = &inst->pub;
		raw_spin_lock_init(&batch->lock);
		INIT_LIST_HEAD(&batch->running);
		INIT_LIST_HEAD(&batch->pending);
		fwpmu_ahead_init(batch);
	}
	if (fwpmu_is(&inst->pub, FWPMU_OWN_CALLBACKS))
		return;

	pmu->add = fwpmu_add;
	pmu->del = fwpmu_del;
	pmu->start = fwpmu_start_stop;
	pmu->stop = fwpmu_start_stop;
	pmu->pmu_disable = fwpmu_disable;
	pmu->pmu_enable = fwpmu_enable;
}
