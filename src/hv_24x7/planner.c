// SPDX-License-Identifier: GPL-2.0
/*
 * Tools read the same sets again and again, and planning costs more than all
 * the rest.  Nothing can be allocated with interrupts off, so a plan is kept in
 * its own counters: each knows the plan's number and its rank there, and the
 * first of each request holds that request's bytes.
 */
#include "planner.h"

/*
 * Plan and encode the calls for the set in @planner->order, and note which of
 * the @untried shapes they use.  If a check is due, it gets corners of those:
 * each time others, in case the last found only idle counters.
 */
static struct hv24x7_plan prepare_calls(struct hv24x7_planner *planner, unsigned int count,
					unsigned int untried)
{
	struct hv24x7_channel *channel = planner->channel;
	const struct hv24x7_call *call = &channel->call;
	unsigned int shapes = hv24x7_usable_shapes(planner) | untried;
	unsigned int seen = 0, skip = planner->skip, i, r;
	struct hv24x7_plan plan = { .count = count };
	bool due = hv24x7_check_is_due(planner);

	if (count > 1)
		hv24x7_arrange(&channel->wire.layout, shapes, planner->order, planner->spare, count);
	for (i = 0; i < count; i += call->count) {
		hv24x7_prepare(channel, shapes, planner->order + i, count - i);
		plan.calls++;
		plan.untried |= call->shapes & untried;

		for (r = 0; due && call->shapes & untried && r < call->nr_rects; r++)
			if (call->rects[r]->shapes & untried && ++seen > skip)
				planner->skip += hv24x7_add_corner(&planner->corners, call,
								   call->rects[r]);
	}
	if (seen && planner->skip >= seen)
		planner->skip = 0;
	return plan;
}

/**
 * hv24x7_take_verdict() - use the outcome of checking the planner's corners
 * @planner: the planner
 * @checked: the channel that made the check
 * @proven: shapes that have passed
 * @fault: firmware has failed, which rules rectangles out for good
 */
void hv24x7_take_verdict(struct hv24x7_planner *planner, const struct hv24x7_channel *checked,
			 unsigned int proven, bool fault)
{
	struct hv24x7_channel *channel = planner->channel;
	bool same = hv24x7_same_identity(&checked->identity, &channel->identity);

	if (fault)
		planner->allowed = 0;

	/* After news, the shapes that are still untried need not wait. */
	planner->next_check = checked->second + !(same && proven & ~channel->proven);
	planner->corners.count = 0;
	planner->corners.shapes = 0;
	if (same)
		channel->proven |= proven;
}

static noinline void make_plan(struct hv24x7_planner *planner,
			       struct hv24x7_counter *const *counters, unsigned int count)
{
	unsigned int untried = planner->allowed & ~planner->channel->wire.odd &
			       ~hv24x7_usable_shapes(planner), i;
	struct hv24x7_counter **order = planner->order;
	struct hv24x7_plan plan;

	memcpy(order, counters, count * sizeof(*order));
	plan = prepare_calls(planner, count, untried);
	/* That plan serves, unless it has a shape that we lack. */
	if (plan.untried)
		plan.calls = prepare_calls(planner, count, 0).calls;

	planner->plans++;
	for (i = 0; i < count; i++) {
		order[i]->plan_id = planner->plans;
		order[i]->rank = i;
	}
	order[0]->plan = plan;
}

static bool recall_plan(struct hv24x7_planner *planner, struct hv24x7_counter *const *counters,
			unsigned int count)
{
	const struct hv24x7_wire *wire = &planner->channel->wire;
	u32 terms = wire->layout.version | wire->layout.smt8 << 4 | wire->layout.groups << 8 |
		    hv24x7_usable_shapes(planner) << 16;
	u64 id = counters[0]->plan_id;
	const struct hv24x7_plan *plan;
	unsigned int i;

	if (unlikely(terms != planner->terms)) {
		planner->terms = terms;
		planner->stale = planner->plans;
	}
	if (id <= planner->stale)
		return false;

	for (i = 0; i < count; i++) {
		if (counters[i]->plan_id != id || counters[i]->rank >= count)
			return false;
		planner->order[counters[i]->rank] = counters[i];
	}
	plan = &planner->order[0]->plan;
	return plan->count == count &&
	       !(plan->untried & planner->allowed && hv24x7_check_is_due(planner));
}

/**
 * hv24x7_plan_set() - plan and encode the calls for a set, unless that is done
 * @planner: receives the set in its order
 * @counters: the set, in any order; no pointer twice
 * @count: its size, from 1 to HV24X7_MAX_SET
 *
 * Return: what the plan costs.
 */
const struct hv24x7_plan *hv24x7_plan_set(struct hv24x7_planner *planner,
					  struct hv24x7_counter *const *counters,
					  unsigned int count)
{
	if (unlikely(!recall_plan(planner, counters, count)))
		make_plan(planner, counters, count);
	return &planner->order[0]->plan;
}

/* With @more to follow, a second call that would not be full is left to the next run. */
static unsigned int size_run(struct hv24x7_planner *planner, struct hv24x7_counter *const *counters,
			     unsigned int count, bool more)
{
	unsigned int fit[HV24X7_RUN_CALLS];

	hv24x7_fit(&planner->channel->wire.layout, hv24x7_usable_shapes(planner), counters,
		   planner->spare, count, fit);
	return more && fit[1] == count ? fit[0] : fit[1];
}

/**
 * hv24x7_plan_run() - how many counters should a read-ahead take?
 * @planner: the planner
 * @counters: the one that is wanted, then those that will be read next
 * @count: how many of them the reader can just get through in time
 * @more: others follow them, so a call that is not full would be wasted
 *
 * The reader's pace is never quite the same.  The last answer stands while it
 * roughly fits, or no plan would ever be used twice.
 *
 * Return: the number, from 1 on.
 */
unsigned int hv24x7_plan_run(struct hv24x7_planner *planner,
			     struct hv24x7_counter *const *counters, unsigned int count,
			     bool more)
{
	struct hv24x7_counter *first = counters[0];
	bool same = more ? count >= first->run.taken && 2 * count <= 3U * first->run.offered :
			   count == first->run.offered;

	if (!same || more != first->run.more || !recall_plan(planner, counters, first->run.taken)) {
		first->run.offered = count;
		first->run.more = more;
		first->run.taken = size_run(planner, counters, more ? count - count / 9 : count,
					    more);
		hv24x7_plan_set(planner, counters, first->run.taken);
	}
	return first->run.taken;
}
