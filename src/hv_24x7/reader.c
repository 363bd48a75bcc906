// SPDX-License-Identifier: GPL-2.0
/*
 * Healthy firmware gets the planned calls and no other.  After any trouble,
 * what is still unanswered is asked for in tiers, the most promising first,
 * until the budget is used up.  Every call comes out of that budget, so
 * nothing that firmware answers can keep interrupts off for longer.
 *
 * A place that firmware would not answer for gets a strike, and so does one
 * that the budget did not reach because of such places.  Telling the two apart
 * may take a call for each, which is left to probes in process context.
 */
#include "reader.h"

enum tier {
	OWED,		/* the last read's budget did not reach it */
	PLANNED,
	AGAIN,		/* its call went wrong.  From here on, a request has one place */
	DOUBTFUL,	/* its place or its partition has been refused */
	BLAMED,		/* its own request has.  Asked singly, for the last time */
	NO_TIER,
};

/* Then it is the rows that firmware minds, unless it has answered one. */
#define ROW_REFUSALS	4

#define for_each_counter(counter, counters, count) \
	for (counter = (counters); counter < (counters) + (count); counter++)

static void fail(struct hv24x7_counter **counters, unsigned int count, int err)
{
	struct hv24x7_counter **counter;

	for_each_counter(counter, counters, count)
		if ((*counter)->err == HV24X7_UNANSWERED)
			(*counter)->err = err;
}

static void demote(struct hv24x7_counter **counters, unsigned int count, enum tier tier)
{
	struct hv24x7_counter **counter;

	for_each_counter(counter, counters, count)
		(*counter)->tier = max_t(u8, (*counter)->tier, tier);
}

static unsigned int shapes_for(const struct hv24x7_reader *reader, enum tier tier)
{
	unsigned int shapes = hv24x7_usable_shapes(&reader->planner);

	if (tier <= PLANNED)
		return shapes;
	if (tier == BLAMED || (reader->read.rows_refused >= ROW_REFUSALS && !reader->read.rows_work))
		return 0;
	return shapes & HV24X7_OFFSETS;
}

static void give_up_rows(struct hv24x7_reader *reader)
{
	reader->read.rows_refused = ROW_REFUSALS;
	reader->read.rows_work = false;
}

/* Firmware may have changed its way with rectangles.  NULL stands for all of the call. */
static void ask_for_check(struct hv24x7_reader *reader, const struct hv24x7_rect *rect)
{
	const struct hv24x7_call *call = &reader->channel->call;
	unsigned int r;

	if (!hv24x7_check_is_due(&reader->planner))
		return;
	for (r = 0; r < call->nr_rects; r++)
		if (call->rects[r]->shapes && (!rect || rect == call->rects[r]))
			hv24x7_add_corner(&reader->planner.corners, call, call->rects[r]);
}

/* Places mostly go a partition at a time, so the rest of that one waits too. */
static void blame_place(struct hv24x7_reader *reader, const struct hv24x7_rect *rect)
{
	const struct hv24x7_call *call = &reader->channel->call;
	struct hv24x7_counter *first = call->counters[rect->first], **counter;
	bool final = first->tier == BLAMED || (call->nr_rects == 1 && !rect->shapes);

	for_each_counter(counter, reader->planner.order, reader->read.count) {
		if ((*counter)->place != first->place) {
			if (hv24x7_key_lpar((*counter)->key) == rect->lpar)
				demote(counter, 1, DOUBTFUL);
		} else if (final) {
			fail(counter, 1, -ENXIO);
		} else {
			demote(counter, 1, BLAMED);
		}
	}
}

/* Fail all that needs privilege, if the call did. */
static bool deny(struct hv24x7_reader *reader)
{
	const struct hv24x7_call *call = &reader->channel->call;
	struct hv24x7_counter **counter;
	bool any = false;

	for_each_counter(counter, call->counters, call->count)
		any |= hv24x7_key_privileged((*counter)->key);
	if (any)
		for_each_counter(counter, reader->planner.order, reader->read.count)
			if (hv24x7_key_privileged((*counter)->key))
				fail(counter, 1, -EACCES);
	return any;
}

/* Returns the request that firmware has refused, if it names one. */
static const struct hv24x7_rect *judge_failure(struct hv24x7_reader *reader, int err)
{
	struct hv24x7_channel *channel = reader->channel;
	const struct hv24x7_rect *blamed = channel->wire.reply.blamed;
	const struct hv24x7_call *call = &channel->call;
	bool rows = call->shapes && call->counters[0]->tier >= AGAIN;

	demote(call->counters, call->count, AGAIN);
	if (err == -ESTALE)
		return NULL;
	hv24x7_report_failure(channel, err, blamed, channel->why);

	if (err == -EBUSY) {
		fail(reader->planner.order, reader->read.count, err);
	} else if (err == -EACCES && deny(reader)) {
		/* What needs none is asked for again. */
	} else if (blamed && err != -EPROTO) {
		reader->read.refusal = true;
		reader->read.rows_refused += rows && blamed->shapes;
		ask_for_check(reader, blamed);
		if (hv24x7_one_place(blamed))
			blame_place(reader, blamed);
		return blamed;
	} else if (call->shapes && (err == -EINVAL || err == -EPROTO)) {
		reader->read.refusal |= err == -EINVAL;
		give_up_rows(reader);
		ask_for_check(reader, blamed);
	} else {
		reader->read.refusal |= err == -EINVAL;
		fail(call->counters, call->count, err == -EINVAL ? -ENXIO : err);
	}
	return NULL;
}

/* Firmware has had its say on @rect, and left some of it out. */
static void judge_omission(struct hv24x7_reader *reader, const struct hv24x7_rect *rect)
{
	struct hv24x7_counter **counters = reader->channel->call.counters + rect->first;

	reader->read.refusal = true;
	if (hv24x7_one_place(rect)) {
		fail(counters, rect->count, rect->stray ? -ENXIO : -ENODATA);
	} else {
		/* One absent place may have cost the others their answer. */
		demote(counters, rect->count, DOUBTFUL);
		ask_for_check(reader, rect);
	}
}

/* Returns a counter that has elements, but not the number that we expect. */
static struct hv24x7_counter *judge_results(struct hv24x7_reader *reader)
{
	struct hv24x7_channel *channel = reader->channel;
	const struct hv24x7_call *call = &channel->call;
	struct hv24x7_counter **counter, *partial = NULL;
	bool retry = call->counters[0]->tier >= AGAIN;
	const struct hv24x7_rect *omitted = NULL;
	unsigned int r;

	for (r = 0; r < call->nr_rects; r++) {
		const struct hv24x7_rect *rect = call->rects[r];
		bool empty = false;

		for_each_counter(counter, call->counters + rect->first, rect->count) {
			if (!(*counter)->err)
				continue;
			if ((*counter)->elements && !rect->stray)
				partial = *counter;
			else
				empty = true;
		}
		if (empty && (rect->complete || rect->stray)) {
			judge_omission(reader, rect);
			omitted = rect;
		}
	}

	if (omitted)
		hv24x7_report_failure(channel, -ENODATA, omitted, "no data");
	if (partial && !reader->read.sampled)
		return partial;

	/* What is left found no room, unless the call has brought nothing at all. */
	if (omitted || channel->missing < call->count)
		return NULL;
	hv24x7_report_failure(channel, -EIO, call->rects[0], "no result");
	reader->read.refusal = true;
	demote(call->counters, call->count, AGAIN);
	if (!call->shapes)
		fail(call->counters, call->count, -ENXIO);
	else if (retry)
		give_up_rows(reader);
	return NULL;
}

/* Make the prepared call that begins at @counters.  Returns what hv24x7_exchange() does. */
static int ask(struct hv24x7_reader *reader, struct hv24x7_counter **counters)
{
	reader->budget--;
	return hv24x7_exchange(reader->channel, counters);
}

static void ask_and_judge(struct hv24x7_reader *reader, struct hv24x7_counter **counters)
{
	int err = ask(reader, counters);

	if (err)
		judge_failure(reader, err);
	else if (reader->channel->missing)
		judge_results(reader);
}

/* Deal with the outcome of a call, which may take one more. */
static void follow_up(struct hv24x7_reader *reader, int err)
{
	struct hv24x7_channel *channel = reader->channel;
	struct hv24x7_counter **counters = channel->call.counters;
	const struct hv24x7_rect *blamed = NULL;
	struct hv24x7_counter *partial = NULL;
	unsigned int shapes = channel->call.shapes;

	if (err)
		blamed = judge_failure(reader, err);
	else if (channel->missing)
		partial = judge_results(reader);
	reader->read.rows_work |= !err && shapes && channel->missing < channel->call.count;
	if (!reader->budget)
		return;

	if (blamed && blamed->first) {
		/* Firmware had nothing against the requests before that one. */
		hv24x7_prepare(channel, shapes, counters, blamed->first);
		ask_and_judge(reader, counters);
		reader->read.rows_work |= channel->call.shapes && !counters[0]->err;
	} else if (partial) {
		reader->read.sampled = true;
		hv24x7_prepare(channel, 0, &partial, 1);
		ask_and_judge(reader, &partial);
	}
}

/* Move the unanswered counters of a tier to the front, in their order.  Returns how many. */
static unsigned int gather(struct hv24x7_counter **counters, unsigned int count, enum tier tier)
{
	unsigned int found = 0, i;

	for (i = 0; i < count; i++) {
		struct hv24x7_counter *counter = counters[i];

		if (counter->err != HV24X7_UNANSWERED || counter->tier != tier)
			continue;
		counters[i] = counters[found];
		counters[found++] = counter;
	}
	return found;
}

/* Ask for each counter of a tier once.  False if it has none. */
static bool read_tier(struct hv24x7_reader *reader, enum tier tier)
{
	struct hv24x7_counter **counters = reader->planner.order;
	unsigned int left = gather(counters, reader->read.count, tier);
	struct hv24x7_channel *channel = reader->channel;

	if (!left)
		return false;

	hv24x7_arrange(&channel->wire.layout, shapes_for(reader, tier), counters,
		       reader->planner.spare, left);
	while (left && reader->budget) {
		unsigned int count;

		hv24x7_prepare(channel, shapes_for(reader, tier), counters, left);
		count = channel->call.count;
		follow_up(reader, ask(reader, counters));
		counters += count;
		left = gather(counters, left - count, tier);
	}
	return true;
}

static void strike(struct hv24x7_reader *reader, struct hv24x7_counter *counter)
{
	struct hv24x7_place *place = counter->place;
	u8 strikes = READ_ONCE(place->strikes);

	if (place->struck_in == reader->callbacks || strikes >= HV24X7_STRIKES)
		return;
	place->struck_in = reader->callbacks;
	WRITE_ONCE(place->strikes, strikes + 1);
	reader->struck = true;
}

static void keep_score(struct hv24x7_reader *reader)
{
	struct hv24x7_counter **counter;

	for_each_counter(counter, reader->planner.order, reader->read.count)
		if (!(*counter)->err)
			WRITE_ONCE((*counter)->place->strikes, 0);

	for_each_counter(counter, reader->planner.order, reader->read.count) {
		int err = (*counter)->err;

		if (err != -ENODATA && err != -ENXIO && !(err == -ETIME && reader->read.refusal))
			continue;
		hv24x7_note_absence(reader->channel, *counter);
		/* No news, and not worth the retries of a start or a stop. */
		if (hv24x7_is_set_aside(*counter) && (*counter)->place->struck_in != reader->callbacks)
			(*counter)->err = -ENODATA;
		else
			strike(reader, *counter);
	}
}

static noinline void read_in_tiers(struct hv24x7_reader *reader)
{
	enum tier tier = OWED;

	/* A counter only ever moves to a later tier. */
	while (tier < NO_TIER && reader->budget)
		if (!read_tier(reader, tier))
			tier++;

	fail(reader->planner.order, reader->read.count, -ETIME);
	keep_score(reader);
}

/* True if all are in the tier PLANNED. */
static bool assign_tiers(struct hv24x7_counter **counters, unsigned int count)
{
	struct hv24x7_counter **counter;
	bool planned = true;

	for_each_counter(counter, counters, count) {
		enum tier tier = PLANNED;

		if (unlikely(!hv24x7_is_sound(*counter)))
			tier = READ_ONCE((*counter)->refused) ? BLAMED : DOUBTFUL;
		else if (unlikely((*counter)->err == -ETIME))
			tier = OWED;
		planned &= tier == PLANNED;
		(*counter)->tier = tier;
		(*counter)->err = HV24X7_UNANSWERED;
	}
	return planned;
}

/**
 * hv24x7_read() - read a set of counters
 * @reader: the reader, with what its callback has left of the budget
 * @counters: the set
 * @count: its size, from 1 to HV24X7_MAX_SET
 * @earns: add twice the calls of its plan to the budget.  False where the
 *	callback asks for these counters a second time
 *
 * Each counter gets a value and an epoch, or an error: -ENODATA if firmware
 * has nothing for it, -ENXIO if it refused it, -ETIME if the budget ran out,
 * or that of its call.
 */
void hv24x7_read(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		 unsigned int count, bool earns)
{
	const struct hv24x7_plan *plan = hv24x7_plan_set(&reader->planner, counters, count);
	struct hv24x7_counter **order = reader->planner.order;
	struct hv24x7_channel *channel = reader->channel;
	unsigned int done = 0;
	bool troubled = false;
	int err = 0;

	if (earns)
		reader->budget += 2 * plan->calls;

	if (likely(assign_tiers(order, count) && plan->calls <= reader->budget)) {
		do {
			err = ask(reader, order + done);
			troubled = err || channel->missing;
			done += channel->call.count;
		} while (!troubled && done < count);
		if (likely(!troubled))
			return;
	}

	memset(&reader->read, 0, sizeof(reader->read));
	reader->read.count = count;
	if (troubled)
		follow_up(reader, err);
	read_in_tiers(reader);
}

/**
 * hv24x7_read_run() - read one counter, and read others ahead
 * @reader: the reader, at the beginning of a callback
 * @counters: the one that is wanted, then the others
 * @count: from hv24x7_plan_run()
 *
 * The others get the calls of their plan, and none to make up for trouble.
 */
void hv24x7_read_run(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		     unsigned int count)
{
	unsigned int kept = reader->budget;

	reader->budget = HV24X7_RUN_CALLS;
	hv24x7_read(reader, counters, count, false);
	reader->budget += kept;
	if (counters[0]->err == -ETIME)
		hv24x7_read(reader, counters, 1, false);
}
