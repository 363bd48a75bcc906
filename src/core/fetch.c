// SPDX-License-Identifier: GPL-2.0
/* Asking a driver for values, within a bound, and turning them into counts. */
#include <linux/delay.h>

#include "internal.h"

#define FETCH_RETRIES		4
#define FIRST_PAUSE_US		50	/* doubles with each retry */

/* Interrupts are off, and no callback fetches twice. */
static_assert(FIRST_PAUSE_US * ((1 << FETCH_RETRIES) - 1) <= 1000);

/* Move what needs no further attempt to @done.  True if firmware was busy. */
static bool sort_out(struct fwpmu_request *request, struct list_head *done, bool insist)
{
	struct fwpmu_event *ev, *next;
	bool busy = false;

	list_for_each_entry_safe(ev, next, &request->events, node) {
		if (ev->err == -EBUSY) {
			busy = true;
		} else if (!ev->err || !insist) {
			list_move_tail(&ev->node, done);
			request->count--;
		}
	}
	return busy;
}

/*
 * Leave a value or an error in each event of @request, which is used up.
 * Busy firmware is asked again.  Other failures are worth a retry only if the
 * caller @insists: the next good read makes up for a failed one, but nothing
 * makes up for a failed start or stop.
 */
void fwpmu_fetch(struct fwpmu_pmu *pmu, struct fwpmu_request *request, bool insist)
{
	struct fwpmu_event *ev;
	unsigned int retry;
	LIST_HEAD(done);
	bool busy;

	for (retry = 0; request->count; retry++) {
		fwpmu_for_each_event(ev, request) {
			ev->err = -EIO;
			ev->ahead_ns = 0;
		}
		pmu->driver->fetch(pmu, request);

		busy = sort_out(request, &done, insist);
		if (retry == FETCH_RETRIES)
			break;
		if (busy) {
			udelay(FIRST_PAUSE_US << retry);
			fwpmu_stat_add(pmu, busy_wait_us, FIRST_PAUSE_US << retry);
		}
	}

	list_for_each_entry(ev, &done, node) {
		if (!ev->err) {
			fwpmu_account_read(pmu);
			break;
		}
	}
}

/* Fold the driver's answer into the count.  A failure changes no count. */
void fwpmu_event_apply(struct fwpmu_event *ev)
{
	u64 delta;

	ev->failures = ev->err ? min(ev->failures + 1, U8_MAX) : 0;

	if (fwpmu_is(ev->pmu, FWPMU_GAUGE)) {
		fwpmu_gauge_apply(ev);
	} else if (!ev->err) {
		if (fwpmu_counter_update(&ev->counter, ev->value, ev->epoch, &delta))
			fwpmu_account_reset(ev->pmu);
		local64_add(delta, &ev->event->count);
	}
}
