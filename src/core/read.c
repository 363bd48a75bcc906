// SPDX-License-Identifier: GPL-2.0
/*
 * From a read to a count: ask the driver, within a bound, and add what it says.
 *
 * A failed fetch changes no count and no baseline, so the next good one
 * recovers the whole interval.
 */
#include <linux/hardirq.h>
#include <linux/sched/clock.h>

#include "internal.h"

#define FETCH_RETRIES		4

/*
 * After a single failed read() perf stat never shows a group again, so a group
 * read fails only when each member has failed this many times in a row.
 */
#define LASTING_FAILURES	3

DEFINE_PER_CPU(unsigned int, fwpmu_busy);
EXPORT_PER_CPU_SYMBOL_GPL(fwpmu_busy);

static noinline void count_reset(struct fwpmu_event *ev, unsigned long now)
{
	WRITE_ONCE(ev->resets, ev->resets + 1);
	/* Whoever sees the PMU's total rise finds the event's own. */
	smp_wmb();
	/* The interval began up to a jiffy before its stamp says. */
	fwpmu_account_lost(ev->pmu, jiffies_to_msecs(now - ev->counted + 1));
}

static __always_inline void count_value(struct fwpmu_event *ev, bool gauge, unsigned long now)
{
	u64 delta;

	if (gauge) {
		fwpmu_gauge_apply(ev);
	} else {
		if (unlikely(fwpmu_counter_update(&ev->counter, ev->value, ev->epoch, &delta)))
			count_reset(ev, now);
		local64_add(delta, &ev->event->count);
	}
	ev->failures = 0;
	ev->misses = 0;
	ev->asked = now;
	ev->counted = now;
}

/* Checkpoints try again within moments, and must not make a short outage a lasting one. */
static void count_failure(struct fwpmu_event *ev, bool background)
{
	if (fwpmu_is(ev->pmu, FWPMU_GAUGE))
		fwpmu_gauge_apply(ev);
	if (!background || !ev->failures)
		ev->failures = min_t(int, ev->failures + 1, U8_MAX);
	ev->misses = min_t(int, ev->misses + background, U8_MAX);
	ev->asked = jiffies;
}

/* Ask the driver once, and count its values.  Returns how many there were. */
static __always_inline unsigned int attempt(struct fwpmu_batch *batch,
					    struct fwpmu_request *request)
{
	struct fwpmu_pmu *pmu = batch->pmu;
	bool gauge = fwpmu_is(pmu, FWPMU_GAUGE);
	unsigned int values = 0;
	struct fwpmu_event *ev;
	unsigned long now;

	pmu->driver->fetch(pmu, request);

	now = jiffies;
	fwpmu_for_each_event(ev, request) {
		if (likely(!ev->err)) {
			count_value(ev, gauge, now);
			values++;
		}
	}
	if (unlikely(READ_ONCE(to_instance(pmu)->stays_busy)) && values)
		WRITE_ONCE(to_instance(pmu)->stays_busy, 0);
	if (unlikely(batch->stamped != now) && values) {
		batch->stamped = now;
		fwpmu_account_read(pmu);
	}
	return values;
}

/*
 * Busy firmware is asked again after a pause; other failures only if no later
 * read makes up for them.  That is also worth one repeat without a pause.
 */
static bool worth_retry(const struct fwpmu_request *request, int err, bool may_pause)
{
	if (!err || err == -ENODATA || request->background || request->attempt == FETCH_RETRIES)
		return false;
	if (err == -EBUSY)
		return may_pause || (request->insist && !request->attempt);
	return request->insist;
}

/* Go on from a first attempt that left some event without a value. */
static noinline bool retry(struct fwpmu_batch *batch, struct fwpmu_request *request)
{
	bool alive = false, gone = false;
	struct fwpmu_event *ev, *next;
	u64 since_ns = 0;

	for (;;) {
		bool may_pause = fwpmu_may_pause(batch->pmu), busy = false;

		list_for_each_entry_safe(ev, next, &request->events, node) {
			busy |= ev->err == -EBUSY;
			if (worth_retry(request, ev->err, may_pause)) {
				ev->err = -EIO;
				continue;
			}
			if (ev->err)
				count_failure(ev, request->background);
			gone |= ev->err == -ENODATA;
			alive |= ev->failures < LASTING_FAILURES;
			list_del(&ev->node);
			request->count--;
		}
		if (!request->count) {
			if (busy && !request->background)
				fwpmu_give_up_waiting(batch->pmu);
			break;
		}

		if (busy && may_pause)
			fwpmu_pause(batch->pmu, &since_ns);
		request->attempt++;
		attempt(batch, request);
	}

	if (gone)
		fwpmu_stat_add(batch->pmu, failures, 1);
	return alive;
}

static __always_inline bool fetch(struct fwpmu_batch *batch, struct fwpmu_request *request)
{
	return likely(attempt(batch, request) == request->count) || retry(batch, request);
}

/*
 * Bring the count of each event of @request up to date, or leave an error in
 * it.  The request is used up.  Returns false if all have a lasting failure.
 */
bool fwpmu_fetch(struct fwpmu_batch *batch, struct fwpmu_request *request)
{
	return !request->count || fetch(batch, request);
}

static noinline void read_one(struct fwpmu_batch *batch, struct fwpmu_event *ev, u64 limit_ns)
{
	struct fwpmu_request request;

	fwpmu_request_init(&request);
	fwpmu_request_add(&request, ev);
	if (!limit_ns || list_is_singular(&batch->running) || in_nmi()) {
		fetch(batch, &request);
		return;
	}

	raw_spin_lock(&batch->lock);
	fwpmu_ahead_begin(ev, &request, limit_ns);
	fwpmu_fetch(batch, &request);
	raw_spin_unlock(&batch->lock);
}

static void read_alone(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	const unsigned int *limit_ms = ev->pmu->driver->ahead_ms;
	u64 limit_ns = 0;

	/* A group's member comes here for a RESET, or under another PMU's leader. */
	if (limit_ms && !fwpmu_read_as_group(ev))
		limit_ns = (u64)READ_ONCE(*limit_ms) * NSEC_PER_MSEC;

	if (ev->ahead.unused && local_clock() - ev->ahead.fetched_ns < limit_ns) {
		ev->ahead.unused = false;
		count_value(ev, fwpmu_is(ev->pmu, FWPMU_GAUGE), jiffies);
	} else {
		read_one(batch, ev, limit_ns);
	}
}

static __always_inline void read_event(struct perf_event *event)
{
	struct fwpmu_batch *batch = fwpmu_this_batch(event->pmu);
	struct fwpmu_event *ev = event->pmu_private;

	/*
	 * BPF programs and sampling leaders read from anywhere: from within our
	 * own work on this CPU, or from an NMI that interrupts the holder of a
	 * driver's lock.  They then get the last count.
	 */
	if (raw_cpu_read(fwpmu_busy))
		return;
	if (in_nmi() && (!fwpmu_is(ev->pmu, FWPMU_NMI_SAFE) || batch->reading))
		return;

	/* Between add and pmu_enable there is nothing to read yet. */
	if (ev->batch != batch || !ev->running)
		return;

	fwpmu_enter();
	if (batch->reading) {
		if (ev->read_no != batch->reads)
			fwpmu_request_add(&batch->group, ev);
	} else {
		if (list_empty(&event->sibling_list) || !fwpmu_read_with_siblings(batch, ev))
			read_alone(batch, ev);
		batch->reads++;
	}
	ev->read_no = batch->reads;
	ev->tstamp = event->tstamp;
	fwpmu_exit();
}

/* Before Linux 6.0, a tracepoint's sample may come with interrupts on. */
static void fwpmu_read(struct perf_event *event)
{
	unsigned long flags;

	local_irq_save(flags);
	read_event(event);
	local_irq_restore(flags);
}

/* A group is read in a transaction, which counts as one read. */
static void fwpmu_start_txn(struct pmu *pmu, unsigned int flags)
{
	struct fwpmu_batch *batch = fwpmu_this_batch(pmu);

	if (!(flags & PERF_PMU_TXN_READ))
		return;

	fwpmu_enter();
	fwpmu_request_init(&batch->group);
	batch->reads++;
	batch->reading = true;
	fwpmu_exit();
}

static int fwpmu_commit_txn(struct pmu *pmu)
{
	struct fwpmu_batch *batch = fwpmu_this_batch(pmu);
	bool alive;

	if (!batch->reading)
		return 0;

	fwpmu_enter();
	alive = fwpmu_fetch(batch, &batch->group);
	batch->reading = false;
	fwpmu_exit();
	return alive ? 0 : -EIO;
}

/* Only an ADD transaction is ever cancelled, and del has undone it. */
static void fwpmu_cancel_txn(struct pmu *pmu)
{
}

void fwpmu_read_setup(struct pmu *pmu)
{
	pmu->read = fwpmu_read;
	pmu->start_txn = fwpmu_start_txn;
	pmu->commit_txn = fwpmu_commit_txn;
	pmu->cancel_txn = fwpmu_cancel_txn;
}
