// SPDX-License-Identifier: GPL-2.0
/*
 * Healthy firmware gets full calls and no other.  After any trouble, what is
 * still unanswered is asked for in tiers, the most promising first, until the
 * budget is used up.  Every call comes out of that budget, so nothing that
 * firmware answers can keep interrupts off for longer.
 *
 * A place that firmware would not answer for has a miss, and so has one that
 * the budget did not reach because of such places.  Telling the two apart may
 * take a call for each, which is left to probes in process context.
 */
#include "reader.h"

enum tier {
	OVERDUE,	/* the last read's budget did not reach it */
	TRUSTED,
	DOUBTED,	/* firmware has refused its place or partition; the next refusal is final */
};

static void fail(struct hv24x7_counter *const *counters, unsigned int count, int err)
{
	struct hv24x7_counter *const *counter;

	hv24x7_for_each(counter, counters, count)
		if ((*counter)->err == HV24X7_UNANSWERED)
			(*counter)->err = err;
}

static void refuse(struct hv24x7_counter *const *counters, unsigned int count, bool final)
{
	struct hv24x7_counter *const *counter;

	hv24x7_for_each(counter, counters, count)
		(*counter)->tier = DOUBTED;
	if (final)
		fail(counters, count, -ENXIO);
}

/* Virtual CPUs mostly go a partition at a time, so the rest of that one waits too. */
static void refuse_place(struct hv24x7_reader *reader, struct hv24x7_counter *blamed, bool final)
{
	u16 lpar = hv24x7_key_lpar(blamed->key);
	struct hv24x7_counter *const *counter;

	/* That was to be expected, and says nothing about the others. */
	if (READ_ONCE(blamed->bad_offset)) {
		refuse(&blamed, 1, true);
		return;
	}

	hv24x7_for_each(counter, reader->read.set, reader->read.count) {
		if ((*counter)->place == blamed->place)
			refuse(counter, 1, final);
		else if (hv24x7_lpar_literal(lpar) && hv24x7_key_lpar((*counter)->key) == lpar)
			refuse(counter, 1, false);
	}
}

/* Fail all that needs privilege, if the call did. */
static bool deny(struct hv24x7_reader *reader)
{
	const struct hv24x7_call *call = &reader->channel->wire.call;
	struct hv24x7_counter *const *counter;
	bool any = false;

	hv24x7_for_each(counter, call->counters, call->count)
		any |= hv24x7_key_privileged((*counter)->key);
	if (any)
		hv24x7_for_each(counter, reader->read.set, reader->read.count)
			if (hv24x7_key_privileged((*counter)->key))
				fail(counter, 1, -EACCES);
	return any;
}

/* Counters of the latest call that are worth a call of their own at once */
struct follow_up {
	unsigned int first, count;
};

static struct follow_up judge_failure(struct hv24x7_reader *reader, int err, bool final)
{
	struct hv24x7_channel *channel = reader->channel;
	const struct hv24x7_request *blamed = channel->wire.reply.blamed;
	const struct hv24x7_call *call = &channel->wire.call;
	struct follow_up next = {};

	hv24x7_report_failure(channel, err, blamed, channel->why);
	if (err == -EBUSY) {
		fail(reader->read.set, reader->read.count, err);
	} else if (err == -EACCES && deny(reader)) {
		/* What needs none is asked for again. */
	} else if (blamed && err != -EPROTO) {
		reader->read.refusal = true;
		refuse_place(reader, call->counters[blamed->first], final);
		/* Firmware had nothing against the requests before that one. */
		next.count = blamed->first;
	} else {
		reader->read.refusal |= err == -EINVAL;
		fail(call->counters, call->count, err == -EINVAL ? -ENXIO : err);
	}
	return next;
}

/* The call has succeeded, but not for all of its counters. */
static struct follow_up judge_results(struct hv24x7_reader *reader, bool final)
{
	struct hv24x7_channel *channel = reader->channel;
	const struct hv24x7_call *call = &channel->wire.call;
	const struct hv24x7_request *request, *omitted = NULL, *partial = NULL;

	hv24x7_for_each(request, call->requests, call->nr_requests) {
		struct hv24x7_counter *const *counters = call->counters + request->first;

		if (!counters[0]->err)
			continue;
		if (counters[0]->elements && !request->stray) {
			partial = request;
		} else if (request->complete || request->stray) {
			fail(counters, request->count, request->stray ? -ENXIO : -ENODATA);
			omitted = request;
		}
	}

	if (omitted) {
		reader->read.refusal = true;
		hv24x7_report_failure(channel, -ENODATA, omitted, "no data");
	}

	/* It has elements, but not the number that we expect. */
	if (partial && !reader->read.sampled) {
		reader->read.sampled = true;
		return (struct follow_up) { partial->first, 1 };
	}

	/* What is left found no room, unless the call has brought nothing at all. */
	if (!omitted && channel->missing == call->count) {
		reader->read.refusal = true;
		hv24x7_report_failure(channel, -EIO, call->requests, "no result");
		refuse(call->counters, call->count, final);
	}
	return (struct follow_up) {};
}

static struct follow_up judge(struct hv24x7_reader *reader, int err, enum tier tier)
{
	bool final = tier == DOUBTED || reader->channel->wire.call.count == 1;

	if (err == -EAGAIN || (!err && !reader->channel->missing))
		return (struct follow_up) {};
	return err ? judge_failure(reader, err, final) : judge_results(reader, final);
}

/* One call, for the first of @counters.  Needs a budget. */
static int ask(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
	       unsigned int count, enum tier tier)
{
	reader->budget--;
	if (reader->read.by_shortcut && tier != DOUBTED)
		return reader->shortcut->ask(reader, counters, count);
	return hv24x7_ask(reader->channel, counters, count);
}

/* Deal with the outcome of a call, which may take one more. */
static void settle(struct hv24x7_reader *reader, int err, enum tier tier)
{
	struct hv24x7_counter *const *counters = reader->channel->wire.call.counters;
	struct follow_up next = judge(reader, err, tier);

	if (next.count && reader->budget)
		judge(reader, ask(reader, counters + next.first, next.count, tier), tier);
}

/* Queue those of @counters that wait in a tier; they may be in the queue already. */
static unsigned int gather(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
			   unsigned int count, enum tier tier)
{
	struct hv24x7_counter *const *counter;
	unsigned int found = 0;

	hv24x7_for_each(counter, counters, count)
		if ((*counter)->err == HV24X7_UNANSWERED && (*counter)->tier == tier)
			reader->queue[found++] = *counter;
	return found;
}

/* Ask once for each counter that waits in a tier.  False if none does. */
static bool read_tier(struct hv24x7_reader *reader, enum tier tier)
{
	unsigned int left = gather(reader, reader->read.set, reader->read.count, tier);

	if (!left)
		return false;

	while (left && reader->budget) {
		int err = ask(reader, reader->queue, left, tier);
		unsigned int asked = reader->channel->wire.call.count;

		settle(reader, err, tier);
		left = gather(reader, reader->queue + asked, left - asked, tier);
	}
	return true;
}

static void note_miss(struct hv24x7_reader *reader, struct hv24x7_counter *counter)
{
	struct hv24x7_place *place = counter->place;

	hv24x7_note_absence(reader->channel, counter);
	if (place->missed_in == reader->callbacks)
		return;

	/* No news, and not worth the retries of a start or a stop. */
	if (hv24x7_is_set_aside(counter)) {
		counter->err = -ENODATA;
		return;
	}
	place->missed_in = reader->callbacks;
	WRITE_ONCE(place->state, hv24x7_answers(place) ? HV24X7_MISSED : HV24X7_ABSENT);
	reader->wants_worker = true;
}

static void update_places(struct hv24x7_reader *reader)
{
	struct hv24x7_counter *const *counter;

	hv24x7_for_each(counter, reader->read.set, reader->read.count)
		if (!(*counter)->err && !hv24x7_answers((*counter)->place))
			WRITE_ONCE((*counter)->place->state, HV24X7_BACK);

	hv24x7_for_each(counter, reader->read.set, reader->read.count) {
		int err = (*counter)->err;

		if (err == -ENODATA || err == -ENXIO || (err == -ETIME && reader->read.refusal))
			note_miss(reader, *counter);
	}
}

static noinline void read_in_tiers(struct hv24x7_reader *reader)
{
	enum tier tier = OVERDUE;

	/* A counter only ever moves to a later tier. */
	while (tier <= DOUBTED && reader->budget)
		if (!read_tier(reader, tier))
			tier++;

	fail(reader->read.set, reader->read.count, -ETIME);
	update_places(reader);
}

static void assign_tiers(struct hv24x7_read *read)
{
	struct hv24x7_counter *const *counter;
	bool troubled = false;

	hv24x7_for_each(counter, read->set, read->count) {
		enum tier tier = TRUSTED;

		if (unlikely(!hv24x7_is_trusted(*counter)))
			tier = DOUBTED;
		else if (unlikely((*counter)->err == -ETIME))
			tier = OVERDUE;
		troubled |= tier != TRUSTED;
		(*counter)->tier = tier;
		(*counter)->err = HV24X7_UNANSWERED;
	}
	read->troubled = troubled;
}

/* The calls that the read takes if all is well */
static unsigned int plan(struct hv24x7_reader *reader)
{
	struct hv24x7_read *read = &reader->read;
	unsigned int calls, done;

	if (read->count == 1)
		return 1;

	calls = reader->shortcut ? reader->shortcut->plan(reader) : 0;
	read->by_shortcut = calls;
	for (done = 0; !read->by_shortcut && done < read->count; calls++)
		done += hv24x7_fit(&reader->channel->wire.layout, read->set + done, read->count - done);
	return calls;
}

/**
 * hv24x7_read() - read a set of counters
 * @reader: the reader, with what its callback has left of the budget
 * @counters: the set; no pointer twice
 * @count: its size, from 1 to HV24X7_MAX_SET
 * @earns: add twice the calls that it needs to the budget.  False where the
 *	callback asks for these counters a second time
 *
 * Each counter gets a value and an epoch, or an error: -ENODATA if firmware
 * has nothing for it, -ENXIO if it refused it, -ETIME if the budget ran out,
 * or that of its call.
 */
void hv24x7_read(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
		 unsigned int count, bool earns)
{
	struct hv24x7_read *read = &reader->read;
	unsigned int done = 0, calls;

	*read = (struct hv24x7_read) { .set = counters, .count = count };
	calls = plan(reader);
	if (earns)
		reader->budget += 2 * calls;
	assign_tiers(read);

	while (!read->troubled && reader->budget) {
		int err = ask(reader, read->set + done, count - done, TRUSTED);

		done += reader->channel->wire.call.count;
		read->troubled = err || reader->channel->missing;
		if (unlikely(read->troubled))
			settle(reader, err, TRUSTED);
		else if (done == count)
			return;
	}
	read_in_tiers(reader);
}

/**
 * hv24x7_size_run() - how many counters should a read-ahead take?
 * @reader: the reader
 * @counters: the one that is wanted, then those that will be read next
 * @count: how many of them the tool can just get through in time
 * @more: others follow them, so a second call that is not full is left to those
 *
 * Return: the number, from 1 on.
 */
unsigned int hv24x7_size_run(struct hv24x7_reader *reader, struct hv24x7_counter *const *counters,
			     unsigned int count, bool more)
{
	const struct hv24x7_layout *layout = &reader->channel->wire.layout;
	unsigned int one, two;

	if (reader->shortcut)
		return reader->shortcut->size_run(reader, counters, count, more);

	count = hv24x7_safe_reach(count, more);
	one = hv24x7_fit(layout, counters, count);
	two = one + hv24x7_fit(layout, counters + one, count - one);
	return more && two == count ? one : two;
}

/**
 * hv24x7_read_run() - read one counter, and read others ahead
 * @reader: the reader, at the beginning of a callback
 * @counters: the one that is wanted, then the others
 * @count: from hv24x7_size_run()
 *
 * The others get the calls that they need, and none to make up for trouble.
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
