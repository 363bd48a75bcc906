// SPDX-License-Identifier: GPL-2.0
/*
 * Reads of a group that come without a transaction: under another PMU's leader,
 * and for each sample.  perf then reads the members one by one, in their order
 * and in one stretch, so the first read fetches for all that follow.
 *
 * What tells this from the read of a single member is the time stamp that perf
 * gives each event that a system call is about to read.  Being wrong costs
 * calls and no count: a value is counted as soon as it is fetched, and an event
 * that is stamped after that gets a new one.
 */
#include <linux/hardirq.h>

#include "internal.h"

/* The leader's list head makes a ring of all members. */
#define next_member(event)	list_next_entry(event, sibling_list)

static bool is_sampled(struct perf_event *event)
{
	struct perf_event *member;

	for (member = next_member(event); member != event; member = next_member(member))
		if (is_sampling_event(member) && member->attr.sample_type & PERF_SAMPLE_READ &&
		    member->attr.read_format & PERF_FORMAT_GROUP)
			return true;
	return false;
}

/* Our state for a member, if it runs in this batch. */
static struct fwpmu_event *running_in(struct fwpmu_batch *batch, struct perf_event *member)
{
	struct fwpmu_event *ev = member->pmu_private;

	return member->pmu == &batch->pmu->pmu && ev->batch == batch && ev->running ? ev : NULL;
}

/* False if @ev is read by itself, and still needs its value. */
bool fwpmu_read_with_siblings(struct fwpmu_batch *batch, struct fwpmu_event *ev)
{
	struct perf_event *event = ev->event, *member;
	bool stamped = event->tstamp != ev->tstamp;
	bool along = ev->along && !stamped;
	struct fwpmu_request request;
	struct fwpmu_event *sibling;

	/* If the CPU was held up for longer, the rest of the group is still to come. */
	if (along && jiffies - ev->asked <= 1) {
		ev->along = false;
		return true;
	}
	/* An NMI may have interrupted a change of the ring. */
	if (in_nmi() || (!stamped && !along && !is_sampled(event)))
		return false;

	fwpmu_request_init(&request);
	for (member = next_member(event); member != event && member != event->group_leader;
	     member = next_member(member)) {
		sibling = running_in(batch, member);
		if (!sibling)
			continue;
		if (stamped && member->tstamp != event->tstamp)
			break;
		fwpmu_request_add(&request, sibling);
		sibling->along = true;
		sibling->tstamp = member->tstamp;
	}
	if (!request.count)
		return false;

	fwpmu_request_add(&request, ev);
	fwpmu_fetch(batch, &request);
	return true;
}
