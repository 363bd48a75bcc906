// SPDX-License-Identifier: GPL-2.0
/*
 * The reader's hooks.  A read follows its plan until the first trouble, and goes
 * on in rows, so that a refusal points at one place.
 *
 * Tools read the same sets again and again, and planning costs more than all
 * the rest.  Nothing can be allocated with interrupts off, so a plan is kept in
 * its own counters: each knows the plan's number and its rank there, and the
 * first of each request holds that request.
 */
#include "rect.h"

/* Then it is the rows that firmware minds, unless it has answered some. */
#define ROW_REFUSALS	4

static bool check_is_due(const struct hv24x7_rects *rects)
{
	return !rects->corners.count && (s32)(rects->reader->channel->second - rects->next_check) >= 0;
}

static bool want_checked(struct hv24x7_rects *rects, const struct hv24x7_request *rect)
{
	rects->reader->wants_worker = true;
	return hv24x7_add_corner(&rects->corners, &rects->reader->channel->wire.call, rect);
}

/* Use the outcome of a check of @rects->corners, made through the channel @checked. */
void hv24x7_take_verdict(struct hv24x7_rects *rects, const struct hv24x7_channel *checked,
			 const struct hv24x7_check *check)
{
	const struct hv24x7_channel *channel = rects->reader->channel;
	unsigned int before = hv24x7_proven_shapes(rects);

	rects->proven = before;
	rects->proven_on = channel->firmware;
	if (hv24x7_same_identity(&checked->identity, &channel->identity))
		rects->proven |= check->proven;
	if (check->fault)
		rects->reader->shortcut = NULL;

	/* After news, the shapes that are still untried need not wait. */
	rects->next_check = checked->second + (rects->proven == before);
	rects->corners.count = 0;
	rects->corners.shapes = 0;
}

/* All that a plan depends on besides its counters */
static u32 terms(const struct hv24x7_rects *rects)
{
	const struct hv24x7_layout *layout = &rects->reader->channel->wire.layout;

	return layout->version | layout->smt8 << 4 | layout->groups << 8 |
	       hv24x7_usable_shapes(rects) << 16;
}

/*
 * Plan the calls for the set in @rects->order, with the usable and the @untried
 * shapes.  If a check is due, it gets corners of the latter: each time others,
 * in case the last found only idle counters.
 */
static struct hv24x7_plan plan_calls(struct hv24x7_rects *rects, unsigned int count,
				     unsigned int untried)
{
	unsigned int shapes = hv24x7_usable_shapes(rects) | untried;
	struct hv24x7_wire *wire = &rects->reader->channel->wire;
	unsigned int seen = 0, skip = rects->skip, i;
	const struct hv24x7_call *call = &wire->call;
	struct hv24x7_plan plan = { .count = count, .terms = terms(rects) };
	const struct hv24x7_request *rect;
	bool due = check_is_due(rects);

	hv24x7_arrange(&wire->layout, shapes, rects->order, rects->reader->queue, count);
	for (i = 0; i < count; i += call->count) {
		hv24x7_merge(wire, shapes, rects->order + i, count - i);
		plan.calls++;

		hv24x7_for_each(rect, call->requests, call->nr_requests) {
			struct hv24x7_memo *memo = call->counters[rect->first]->memo;

			memo->request = *rect;
			memo->ends_call = rect->first + rect->count == call->count;
			plan.untried |= hv24x7_shapes_of(rect) & untried;
			if (due && hv24x7_shapes_of(rect) & untried && ++seen > skip)
				rects->skip += want_checked(rects, rect);
		}
	}
	if (seen && rects->skip >= seen)
		rects->skip = 0;
	return plan;
}

static noinline void make_plan(struct hv24x7_rects *rects, struct hv24x7_counter *const *counters,
			       unsigned int count)
{
	unsigned int untried = hv24x7_possible_shapes(&rects->reader->channel->wire) &
			       ~hv24x7_proven_shapes(rects), i;
	struct hv24x7_counter **order = rects->order;
	struct hv24x7_plan plan;

	memcpy(order, counters, count * sizeof(*order));
	plan = plan_calls(rects, count, untried);
	/* That plan serves, unless it has a shape that we lack. */
	if (plan.untried)
		plan.calls = plan_calls(rects, count, 0).calls;

	rects->plans++;
	for (i = 0; i < count; i++) {
		order[i]->memo->plan_id = rects->plans;
		order[i]->memo->rank = i;
	}
	order[0]->memo->plan = plan;
}

static bool recall_plan(struct hv24x7_rects *rects, struct hv24x7_counter *const *counters,
			unsigned int count)
{
	u64 id = counters[0]->memo->plan_id;
	const struct hv24x7_plan *plan;
	unsigned int i;

	for (i = 0; i < count; i++) {
		const struct hv24x7_memo *memo = counters[i]->memo;

		if (!id || memo->plan_id != id || memo->rank >= count)
			return false;
		rects->order[memo->rank] = counters[i];
	}
	plan = &rects->order[0]->memo->plan;
	return plan->count == count && plan->terms == terms(rects) &&
	       !(plan->untried && check_is_due(rects));
}

static unsigned int plan(struct hv24x7_reader *reader)
{
	struct hv24x7_rects *rects = reader->shortcut_data;
	struct hv24x7_read *read = &reader->read;

	if (unlikely(!recall_plan(rects, read->set, read->count)))
		make_plan(rects, read->set, read->count);
	if (!hv24x7_usable_shapes(rects))
		return 0;
	read->set = rects->order;
	rects->rows_refused = 0;
	return rects->order[0]->memo->plan.calls;
}

/* The tool's pace varies.  The last answer stands while it roughly fits, or no plan would last. */
static unsigned int size_run(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
			     unsigned int count, bool more)
{
	struct hv24x7_rects *rects = reader->shortcut_data;
	unsigned int reach = hv24x7_safe_reach(count, more), fit[HV24X7_RUN_CALLS];
	struct hv24x7_memo *memo = counters[0]->memo;
	bool same = more ? count >= memo->run.taken && 2 * count <= 3U * memo->run.offered :
			   count == memo->run.offered;

	if (same && more == memo->run.more && recall_plan(rects, counters, memo->run.taken))
		return memo->run.taken;

	hv24x7_fit_rows(&reader->channel->wire.layout, hv24x7_usable_shapes(rects), counters,
			reader->queue, reach, fit);
	memo->run.offered = count;
	memo->run.more = more;
	memo->run.taken = more && fit[1] == reach ? fit[0] : fit[1];
	if (!recall_plan(rects, counters, memo->run.taken))
		make_plan(rects, counters, memo->run.taken);
	return memo->run.taken;
}

static void pack_as_planned(struct hv24x7_call *call, struct hv24x7_counter *const *counters)
{
	struct hv24x7_request *rect = call->requests;
	const struct hv24x7_memo *memo;
	unsigned int count = 0;

	do {
		memo = counters[count]->memo;
		*rect++ = memo->request;
		count += memo->request.count;
	} while (!memo->ends_call);

	call->counters = counters;
	call->count = count;
	call->nr_requests = rect - call->requests;
	call->scatter = hv24x7_scatter;
}

/* Has firmware had its say on @rect, and stopped short of its last place? */
static bool is_clipped(const struct hv24x7_call *call, const struct hv24x7_request *rect)
{
	return hv24x7_shapes_of(rect) & HV24X7_PLACES && (rect->complete || rect->stray) &&
	       call->counters[rect->first + rect->count - 1]->err;
}

/*
 * Keep from the reader the trouble that may be with a request's shape rather than
 * with a place.  Firmware may also have changed its way, which a check will show.
 */
static noinline int screen_trouble(struct hv24x7_reader *reader, int err)
{
	struct hv24x7_rects *rects = reader->shortcut_data;
	struct hv24x7_channel *channel = reader->channel;
	const struct hv24x7_request *rect, *blamed = channel->wire.reply.blamed;
	const struct hv24x7_call *call = &channel->wire.call;
	bool due = check_is_due(rects);
	unsigned int shapes = 0;

	if (err == -EBUSY || err == -EACCES || (err && err != -EINVAL && err != -EPROTO && !blamed))
		return err;

	hv24x7_for_each(rect, call->requests, call->nr_requests) {
		shapes |= hv24x7_shapes_of(rect);
		if (due && hv24x7_shapes_of(rect) &&
		    (err ? !blamed || rect == blamed : is_clipped(call, rect)))
			want_checked(rects, rect);
	}

	if (shapes && err && (!blamed || err == -EPROTO)) {
		reader->read.by_shortcut = false;
	} else if (!(shapes & HV24X7_PLACES)) {
		if (shapes && err && rects->rows_refused >= 0 && ++rects->rows_refused == ROW_REFUSALS)
			reader->read.by_shortcut = false;
		return err;
	}

	if (err)
		hv24x7_report_failure(channel, err, blamed, channel->why);
	/* The places of a partition go together, so let them be asked for together. */
	if (!reader->read.troubled)
		hv24x7_arrange(&channel->wire.layout, 0, rects->order, reader->queue, reader->read.count);
	return -EAGAIN;
}

static int ask(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
	       unsigned int count)
{
	struct hv24x7_rects *rects = reader->shortcut_data;
	struct hv24x7_channel *channel = reader->channel;
	int err;

	if (unlikely(reader->read.troubled))
		hv24x7_merge(&channel->wire, (hv24x7_usable_shapes(rects) & HV24X7_OFFSETS) |
			     HV24X7_SHORT_ROWS, counters, count);
	else
		pack_as_planned(&channel->wire.call, counters);

	err = hv24x7_exchange(channel);
	if (unlikely(err))
		return screen_trouble(reader, err);

	/* These values may be from other firmware, which has passed no check. */
	if (unlikely(channel->firmware != rects->proven_on)) {
		reader->read.by_shortcut = false;
		return -EAGAIN;
	}
	hv24x7_take_values(channel);
	rects->rows_refused = -1;
	return unlikely(channel->missing) ? screen_trouble(reader, 0) : 0;
}

void hv24x7_use_rectangles(struct hv24x7_rects *rects, struct hv24x7_reader *reader)
{
	static const struct hv24x7_shortcut hooks = { .plan = plan, .ask = ask, .size_run = size_run };

	rects->reader = reader;
	rects->next_check = reader->channel->second;
	reader->shortcut = &hooks;
	reader->shortcut_data = rects;
}
