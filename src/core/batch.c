// SPDX-License-Identifier: GPL-2.0
/*
 * Starting and stopping events, a batch at a time.
 *
 * Whenever one event is enabled, perf takes all others off the PMU and puts
 * them back.  So add and del only take note, and the pmu_enable that closes
 * the bracket deals with the events that really started or stopped.
 */
#include <linux/hardirq.h>

#include "internal.h"

/* When an event that starts or stops gets its value */
enum step {
	FETCH_NOW,
	FETCH_LATE,
	FETCH_NEVER,	/* it keeps its baseline */
};

static void leave_batch(struct fwpmu_event *ev)
{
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

	raw_spin_lock_irqsave(&batch->lock, flags);
	ev->counter.valid = false;
	leave_batch(ev);
	raw_spin_unlock_irqrestore(&batch->lock, flags);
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

/* A user disables an event under its own or its leader's child_mutex. */
static bool may_be_disabled(struct perf_event *event)
{
	return mutex_is_locked(&event->child_mutex) ||
	       mutex_is_locked(&event->group_leader->child_mutex);
}

/*
 * perf stops the members of a group one by one as they are closed, and tells
 * a driver nothing of why.  But a closing event has lost its owner.  So has
 * one whose opener has exited, which then stops for other reasons too: it is
 * disabled; its task or cgroup leaves the CPU; the CPU goes down; or its leader
 * has taken its last sample.
 */
static bool is_closing(struct perf_event *event, unsigned int cpu)
{
	return !READ_ONCE(event->owner) && !follows_tasks(event) && cpu_active(cpu) &&
	       !is_sampling_event(event->group_leader) && !may_be_disabled(event);
}

/*
 * Could a context switch be starting or stopping it?  A disable must not pass
 * for one: perf asks no driver at the read that follows.  It leaves a task's
 * context active.  A cgroup's events are in the CPU's, which tells nothing.
 */
static bool may_be_switched(struct fwpmu_event *ev)
{
	struct perf_event *event = ev->event;

	if (!follows_tasks(event) || !in_task())
		return false;
	return ev->wanted || !(event->hw.target ? event->ctx->is_active : may_be_disabled(event));
}

static enum step choose_step(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	/* A user's disable during a migration comes from another task, or by IPI. */
	bool migrating = READ_ONCE(batch->mover) == current && in_task();

	if (ev->wanted ? ev->counter.valid : migrating || is_closing(ev->event, batch->cpu))
		return FETCH_NEVER;

	/*
	 * A context switch holds the run queue's lock.  A level can wait until
	 * that is over, unless the driver switches its source off, or an irq_work
	 * waits for the next tick, as on RHEL 8 for s390.
	 */
	if (fwpmu_is(ev->pmu, FWPMU_GAUGE) && may_be_switched(ev) &&
	    !ev->pmu->driver->stop && arch_irq_work_has_interrupt())
		return FETCH_LATE;
	return FETCH_NOW;
}

static void finish_start(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	ev->running = true;
	ev->read_no = batch->reads - U16_MAX;
	ev->ahead.expected = true;
	if (fwpmu_read_as_group(ev))
		list_add(&ev->running_node, &batch->running);
	else
		list_add_tail(&ev->running_node, &batch->running);
}

static void finish_step(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	bool gauge = fwpmu_is(ev->pmu, FWPMU_GAUGE);

	if (ev->step == FETCH_NOW) {
		/* A gauge needs no baseline, and keeps its level while it is off. */
		if (ev->err && !(gauge && ev->wanted))
			fwpmu_account_gap(ev->pmu);
		if (!gauge && !ev->wanted)
			ev->counter.valid = false;
	} else if (ev->step == FETCH_LATE) {
		ev->err = -EAGAIN;
		fwpmu_gauge_apply(ev);
	}
	ev->ahead.unused = false;
	perf_event_update_userpage(ev->event);

	if (ev->wanted) {
		finish_start(batch, ev);
	} else {
		ev->running = false;
		list_del_init(&ev->running_node);
	}

	if (ev->step == FETCH_LATE) {
		list_move_tail(&ev->pending_node, &batch->late);
		irq_work_queue(&batch->late_work);
	} else if (ev->wanted) {
		list_del_init(&ev->pending_node);
	} else {
		leave_batch(ev);
	}
}

static void fwpmu_enable(struct pmu *pmu)
{
	const struct fwpmu_driver *driver = to_fwpmu_pmu(pmu)->driver;
	struct fwpmu_batch *batch = fwpmu_this_batch(pmu);
	bool starts = false, stops = false;
	struct fwpmu_request request;
	struct fwpmu_event *ev, *next;

	if (list_empty(&batch->pending) || batch->held)
		return;

	fwpmu_batch_lock(batch);
	fwpmu_request_init(&request);
	request.insist = true;

	/* A counter can be read only while it is on: starts, the fetch, then stops. */
	list_for_each_entry(ev, &batch->pending, pending_node) {
		ev->step = choose_step(batch, ev);
		if (ev->step == FETCH_NOW)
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
		finish_step(batch, ev);
	}
	if (stops && driver->commit)
		driver->commit(batch->pmu);

	if (starts && !timer_pending(&batch->checkpoint))
		fwpmu_checkpoint_ensure(batch);
	fwpmu_batch_unlock(batch);
}

static void fetch_late(struct irq_work *work)
{
	struct fwpmu_batch *batch = container_of(work, struct fwpmu_batch, late_work);
	struct fwpmu_request request;
	struct fwpmu_event *ev, *next;
	unsigned long flags;

	/* On a real-time kernel this is a thread. */
	local_irq_save(flags);
	fwpmu_batch_lock(batch);
	fwpmu_request_init(&request);
	request.insist = true;
	list_for_each_entry(ev, &batch->late, pending_node)
		fwpmu_request_add(&request, ev);
	fwpmu_fetch(batch, &request);

	list_for_each_entry_safe(ev, next, &batch->late, pending_node) {
		list_del_init(&ev->pending_node);
		perf_event_update_userpage(ev->event);
		if (ev->running)
			continue;
		if (ev->err)
			fwpmu_account_gap(batch->pmu);
		leave_batch(ev);
	}
	fwpmu_batch_unlock(batch);
	local_irq_restore(flags);
}

void fwpmu_batch_setup(struct fwpmu_instance *inst)
{
	struct pmu *pmu = &inst->pub.pmu;
	int cpu;

	for_each_possible_cpu(cpu) {
		struct fwpmu_batch *batch = per_cpu_ptr(inst->batches, cpu);

		batch->pmu = &inst->pub;
		batch->cpu = cpu;
		raw_spin_lock_init(&batch->lock);
		INIT_LIST_HEAD(&batch->running);
		INIT_LIST_HEAD(&batch->pending);
		INIT_LIST_HEAD(&batch->late);
		init_irq_work(&batch->late_work, fetch_late);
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

/* No event is open. */
void fwpmu_batch_teardown(struct fwpmu_instance *inst)
{
	int cpu;

	for_each_possible_cpu(cpu)
		irq_work_sync(&per_cpu_ptr(inst->batches, cpu)->late_work);
}
