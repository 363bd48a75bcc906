// SPDX-License-Identifier: GPL-2.0
/*
 * A gauge's count is its level.
 *
 * perf adds the counts of inherited events to their parent's, so the level
 * is kept in the parent and the children stay at 0.  But perf takes the
 * parent's count before it reads the children, and does not read a parent
 * that is off the CPU.  So that the sum is fresh all the same, one running
 * child, the stand-in, shows how far the level has moved from the parent's.
 */
#include "internal.h"

int fwpmu_gauge_init(struct fwpmu_event *ev)
{
	/* perf would swap levels between tasks, and report each child's. */
	if (ev->event->attr.inherit_stat)
		return fwpmu_refuse(ev->pmu, -EINVAL, "a level has no inherit_stat");

	/* A child starts without a fetch: its parent has the level. */
	ev->counter.valid = !!ev->event->parent;
	return 0;
}

static void apply_to_child(struct fwpmu_event *ev, struct perf_event *parent)
{
	struct fwpmu_event *family = parent->pmu_private;
	struct fwpmu_event *stand_in;
	u64 moved = 0;

	if (!ev->wanted) {
		local64_set(&ev->event->count, 0);
		if (!ev->err)
			local64_set(&parent->count, ev->value);
		cmpxchg(&family->stand_in, ev, NULL);
		return;
	}

	stand_in = cmpxchg(&family->stand_in, NULL, ev);
	if (!ev->err && (!stand_in || stand_in == ev))
		moved = ev->value - local64_read(&parent->count);
	local64_set(&ev->event->count, moved);
}

void fwpmu_gauge_apply(struct fwpmu_event *ev)
{
	struct perf_event *event = ev->event;

	if (event->parent) {
		apply_to_child(ev, event->parent);
	} else if (!ev->err) {
		local64_set(&event->count, ev->value);
		ev->counter.valid = true;
	}
}
