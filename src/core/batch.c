// SPDX-License-Identifier: GPL-2.0
/*
 * The callbacks of struct pmu, which gather events into batches.
 *
 * Whenever one event is enabled, perf takes all others off the PMU and puts
 * them back.  So add and del only take note, and the pmu_enable that closes
 * the bracket deals with the events that really started or stopped.
 */
#include <linux/hardirq.h>

#include "internal.h"

/*
 * After a single failed read() perf stat never shows a group again, so only
 * a fault that lasts for this many reads is reported.
 */
#define LASTING_FAILURES	3

static struct fwpmu_batch *this_batch(struct pmu *pmu)
{
	return this_cpu_ptr(to_instance(to_fwpmu_pmu(pmu))->batches);
}

/* perf calls us with interrupts off. */
static void batch_lock(struct fwpmu_batch *batch)
	__acquires(&batch->lock)
{
	WRITE_ONCE(batch->busy, true);
	barrier();
	raw_spin_lock(&batch->lock);
}

static void batch_unlock(struct fwpmu_batch *batch)
	__releases(&batch->lock)
{
	raw_spin_unlock(&batch->lock);
	barrier();
	WRITE_ONCE(batch->busy, false);
}

static void leave_batch(struct fwpmu_event *ev)
{
	list_del_init(&ev->running_node);
	list_del_init(&ev->pending_node);
	list_del_init(&ev->txn_node);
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

static void take_note(struct perf_event *event, bool wanted)
{
	struct fwpmu_batch *batch = this_batch(event->pmu);
	struct fwpmu_event *ev = event->pmu_private;

	if (unlikely(ev->batch != batch))
		fwpmu_batch_unlink(ev);

	batch_lock(batch);
	ev->batch = batch;
	ev->wanted = wanted;
	if (wanted != ev->running)
		list_move_tail(&ev->pending_node, &batch->pending);
	else if (wanted)
		list_del_init(&ev->pending_node);
	else
		leave_batch(ev);
	batch_unlock(batch);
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

static void fwpmu_nothing_to_do(struct pmu *pmu)
{
}

/* Tell the driver of the events that start, or of those that stop. */
static void switch_events(struct fwpmu_pmu *pmu, struct fwpmu_batch *batch, bool on)
{
	void (*hook)(struct fwpmu_event *ev) = on ? pmu->driver->start : pmu->driver->stop;
	struct fwpmu_event *ev;
	bool any = false;

	list_for_each_entry(ev, &batch->pending, pending_node) {
		if (ev->wanted != on)
			continue;
		if (hook)
			hook(ev);
		any = true;
	}
	if (any && pmu->driver->commit)
		pmu->driver->commit(pmu);
}

/* A gauge, or a counter that migrates, starts from what it has. */
static bool needs_value(const struct fwpmu_event *ev)
{
	return !ev->wanted || !ev->counter.valid;
}

static void finish_switch(struct fwpmu_event *ev, struct fwpmu_batch *batch)
{
	/* A user's disable in the meantime comes from another task, or by IPI. */
	bool migrating = in_task() && READ_ONCE(batch->mover) == current;
	bool gauge = fwpmu_is(ev->pmu, FWPMU_GAUGE);

	if (needs_value(ev)) {
		fwpmu_event_apply(ev);
		/* A gauge needs no start, and a migration is no stop. */
		if (ev->err && !(ev->wanted ? gauge : migrating))
			fwpmu_account_gap(ev->pmu);
	}
	perf_event_update_userpage(ev->event);

	if (ev->wanted) {
		ev->running = true;
		list_del_init(&ev->pending_node);
		list_add_tail(&ev->running_node, &batch->running);
	} else {
		if (!gauge && !migrating)
			ev->counter.valid = false;
		leave_batch(ev);
	}
}

static void fwpmu_enable(struct pmu *perf_pmu)
{
	struct fwpmu_pmu *pmu = to_fwpmu_pmu(perf_pmu);
	struct fwpmu_batch *batch = this_batch(perf_pmu);
	struct fwpmu_request request;
	struct fwpmu_event *ev, *next;

	if (list_empty(&batch->pending))
		return;

	batch_lock(batch);
	fwpmu_request_init(&request);
	list_for_each_entry(ev, &batch->pending, pending_node)
		if (needs_value(ev))
			fwpmu_request_add(&request, ev);

	/* A counter can be read only while it is on. */
	switch_events(pmu, batch, true);
	fwpmu_fetch(pmu, &request, true);
	switch_events(pmu, batch, false);

	list_for_each_entry_safe(ev, next, &batch->pending, pending_node)
		finish_switch(ev, batch);
	batch_unlock(batch);
}

static void read_locked(struct fwpmu_event *ev, struct fwpmu_batch *batch)
{
	struct fwpmu_request request;

	/* Between add and pmu_enable there is nothing to read yet. */
	if (ev->batch != batch || !ev->running)
		return;

	if (batch->reading) {
		list_move_tail(&ev->txn_node, &batch->txn);
		return;
	}

	fwpmu_request_init(&request);
	if (!fwpmu_ahead_hit(ev, &request)) {
		fwpmu_request_add(&request, ev);
		fwpmu_fetch(ev->pmu, &request, false);
	}
	fwpmu_event_apply(ev);
}

/*
 * BPF programs and sampling leaders read from anywhere, even from within our
 * own work on this CPU.  They then get the last count.
 */
static void fwpmu_read(struct perf_event *event)
{
	struct fwpmu_batch *batch = this_batch(event->pmu);
	struct fwpmu_event *ev = event->pmu_private;

	if (READ_ONCE(batch->busy))
		return;

	if (!in_nmi()) {
		batch_lock(batch);
		read_locked(ev, batch);
		batch_unlock(batch);
	} else if (fwpmu_is(ev->pmu, FWPMU_NMI_SAFE) && !batch->reading &&
		   raw_spin_trylock(&batch->lock)) {
		WRITE_ONCE(batch->busy, true);
		read_locked(ev, batch);
		batch_unlock(batch);
	}
}

static void fwpmu_start_txn(struct pmu *pmu, unsigned int flags)
{
	this_batch(pmu)->reading = flags & PERF_PMU_TXN_READ;
}

static int fwpmu_commit_txn(struct pmu *pmu)
{
	struct fwpmu_batch *batch = this_batch(pmu);
	struct fwpmu_request request;
	struct fwpmu_event *ev, *next;
	int err = 0;

	if (!batch->reading)
		return 0;

	batch_lock(batch);
	fwpmu_request_init(&request);
	list_for_each_entry(ev, &batch->txn, txn_node)
		fwpmu_request_add(&request, ev);
	fwpmu_fetch(to_fwpmu_pmu(pmu), &request, false);

	list_for_each_entry_safe(ev, next, &batch->txn, txn_node) {
		list_del_init(&ev->txn_node);
		fwpmu_event_apply(ev);
		if (ev->failures >= LASTING_FAILURES)
			err = -EIO;
	}
	batch->reading = false;
	batch_unlock(batch);
	return err;
}

void fwpmu_batch_setup(struct fwpmu_instance *inst)
{
	struct pmu *pmu = &inst->pub.pmu;
	int cpu;

	for_each_possible_cpu(cpu) {
		struct fwpmu_batch *batch = per_cpu_ptr(inst->batches, cpu);

		raw_spin_lock_init(&batch->lock);
		INIT_LIST_HEAD(&batch->running);
		INIT_LIST_HEAD(&batch->pending);
		INIT_LIST_HEAD(&batch->txn);
	}

	pmu->event_init = fwpmu_event_init;
	pmu->add = fwpmu_add;
	pmu->del = fwpmu_del;
	pmu->start = fwpmu_start_stop;
	pmu->stop = fwpmu_start_stop;
	pmu->read = fwpmu_read;
	pmu->pmu_disable = fwpmu_nothing_to_do;
	pmu->pmu_enable = fwpmu_enable;
	pmu->start_txn = fwpmu_start_txn;
	pmu->commit_txn = fwpmu_commit_txn;
	/* Only an ADD transaction is ever cancelled, and del has undone it. */
	pmu->cancel_txn = fwpmu_nothing_to_do;
}
