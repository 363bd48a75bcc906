// SPDX-License-Identifier: GPL-2.0
/*
 * A call that leaves counters unanswered is followed by a narrower one, never
 * by the same again: rectangles give way to single requests, and a single
 * request that is at fault gets a call of its own.  So one bad counter cannot
 * starve the others, and a read of N counters ends within 2 N + 1 calls, not
 * counting those that the check of rectangles brings.
 */
#include "reader.h"

#define UNANSWERED	(-EINPROGRESS)

static u64 mix(u64 hash, u64 word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
	return hash ^ hash >> 32;
}

/* True if the reply comes from other firmware, which has to prove itself anew. */
static bool machine_changed(struct hv24x7_reader *reader)
{
	u64 old = reader->machine;

	reader->machine = mix(mix(mix(1, reader->moves), reader->reply.config_id),
			      reader->reply.catalog_version);
	if (!old || reader->machine == old)
		return false;

	reader->trust.proven = 0;
	reader->trust.tried = 0;
	return true;
}

/* Does the counter hold all its thread groups?  Half a sum is no answer. */
static bool whole(struct hv24x7_reader *reader, const struct hv24x7_rect *rect,
		  const struct hv24x7_counter *counter)
{
	unsigned int expected = hv24x7_elements(&reader->layout, rect->domain);
	unsigned int groups = 0, seen;

	/* Our number of groups is only the last one seen: more may have been cut off. */
	if (hv24x7_summed(&reader->layout, rect->domain) && !rect->complete)
		return false;

	for (seen = counter->seen; seen; seen &= seen - 1)
		groups++;
	if (groups == expected)
		return true;

	/* Fewer may be for want of room, unless the counter had all of it. */
	if (!groups || (groups < expected && reader->call.count > 1))
		return false;
	reader->layout.groups = groups;
	return true;
}

/**
 * hv24x7_exchange() - make the call that is planned, and take its answers
 * @reader: the reader
 * @why: receives what was wrong with the results, or NULL
 *
 * Return: 0; -ESTALE if its rectangles went to firmware that has not been
 * checked; or another negative errno.  A counter has an answer if its err is 0.
 */
int hv24x7_exchange(struct hv24x7_reader *reader, const char **why)
{
	struct hv24x7_call *call = &reader->call;
	const struct hv24x7_rect *rect;
	unsigned int i;
	int err;

	*why = NULL;
	for (i = 0; i < call->count; i++)
		call->counters[i]->err = UNANSWERED;

	hv24x7_encode(&reader->layout, call, reader->request, reader->result);
	err = reader->ops->call(reader);
	if (err) {
		hv24x7_decode_failure(call, reader->result, &reader->reply);
		return err;
	}
	*why = hv24x7_decode(&reader->layout, call, reader->result, &reader->reply);
	if (*why)
		return -EPROTO;
	if (machine_changed(reader) && call->shapes)
		return -ESTALE;

	for (rect = call->rects; rect < call->rects + call->nr_rects; rect++) {
		for (i = rect->first; i < rect->first + rect->count; i++) {
			struct hv24x7_counter *counter = call->counters[i];

			if (!whole(reader, rect, counter))
				continue;
			counter->epoch = mix(reader->machine, counter->epoch << 8 | counter->seen);
			counter->err = 0;
		}
	}
	return 0;
}

static void set_suspect(struct hv24x7_counter *counter, bool suspect)
{
	if (counter->suspect != suspect)
		counter->order = 0;
	counter->suspect = suspect;
}

static void fail(struct hv24x7_counter **counters, unsigned int count, int err)
{
	while (count--)
		counters[count]->err = err;
}

/* See to it that the next call asks for less than @rect did. */
static void narrow(struct hv24x7_reader *reader, const struct hv24x7_rect *rect,
		   int err)
{
	struct hv24x7_counter **counters = reader->call.counters + rect->first;
	unsigned int shapes = hv24x7_rect_shapes(rect), i;

	if (shapes) {
		reader->trust.proven &= ~shapes;
		reader->shapes = 0;
		return;
	}

	for (i = 0; i < rect->count; i++)
		set_suspect(counters[i], true);
	if (reader->call.count == 1)
		counters[0]->err = err;
}

/* What a successful call left out is asked for again. */
static void judge_success(struct hv24x7_reader *reader)
{
	const struct hv24x7_call *call = &reader->call;
	const struct hv24x7_rect *rect, *short_rect = NULL;
	bool progress = false;
	unsigned int i;

	for (rect = call->rects; rect < call->rects + call->nr_rects; rect++) {
		bool missing = false;

		for (i = rect->first; i < rect->first + rect->count; i++) {
			if (call->counters[i]->err) {
				missing = true;
			} else {
				set_suspect(call->counters[i], false);
				progress = true;
			}
		}
		if (missing && rect->complete) {
			narrow(reader, rect, -ENODATA);
			short_rect = rect;
		}
	}

	if (short_rect) {
		reader->ops->failed(reader, -ENODATA, short_rect, "no data");
	} else if (!progress) {
		narrow(reader, call->rects, -EIO);
		reader->ops->failed(reader, -EIO, call->rects, "no result");
	}
}

static bool deny(struct hv24x7_counter **counters, unsigned int count)
{
	bool any = false;

	while (count--) {
		if (hv24x7_key_privileged(counters[count]->key)) {
			counters[count]->err = -EACCES;
			any = true;
		}
	}
	return any;
}

/*
 * Make the planned call.  Its counters are the first of @left.  Returns how
 * many of those it may have answered or failed.
 */
static unsigned int ask(struct hv24x7_reader *reader, unsigned int left)
{
	struct hv24x7_call *call = &reader->call;
	const struct hv24x7_rect *blamed;
	const char *why;
	int err = hv24x7_exchange(reader, &why);

	if (!err)
		judge_success(reader);
	if (!err || err == -ESTALE)
		return call->count;

	blamed = reader->reply.blamed;
	reader->ops->failed(reader, err, blamed, why);
	if (err == -EBUSY) {
		fail(call->counters, left, err);
		return left;
	}
	if (err == -EACCES && deny(call->counters, call->count)) {
		deny(call->counters, left);
		return left;
	}

	if (blamed) {
		narrow(reader, blamed, err);
	} else if (call->shapes && (err == -EINVAL || why)) {
		reader->trust.proven &= ~call->shapes;
		reader->shapes = 0;
	} else {
		fail(call->counters, call->count, err);
	}
	return call->count;
}

/* Move the unanswered to the back, in their order.  Returns where they begin. */
static unsigned int sift(struct hv24x7_counter **counters, unsigned int count)
{
	unsigned int back = count;

	while (count--) {
		struct hv24x7_counter *counter = counters[count];

		if (counter->err != UNANSWERED)
			continue;
		counters[count] = counters[--back];
		counters[back] = counter;
	}
	return back;
}

static void read_arranged(struct hv24x7_reader *reader,
			  struct hv24x7_counter **counters, unsigned int count)
{
	fail(counters, count, UNANSWERED);
	while (count) {
		unsigned int done;

		do {
			hv24x7_pack(&reader->layout, reader->shapes, counters, count,
				    &reader->call);
		} while (!hv24x7_trust_call(reader));

		done = sift(counters, ask(reader, count));
		counters += done;
		count -= done;
	}
}

/**
 * hv24x7_read() - read a set of counters
 * @reader: the reader
 * @counters: the set, which is reordered
 * @count: its size, at most U16_MAX
 *
 * Each counter gets a value and an epoch, or an error.
 */
void hv24x7_read(struct hv24x7_reader *reader, struct hv24x7_counter **counters,
		 unsigned int count)
{
	hv24x7_trust_begin(reader);
	hv24x7_arrange(&reader->layout, counters, count, ++reader->orders);
	read_arranged(reader, counters, count);
}

/* The counters enabled from window[0] on, as far as they have been looked up */
struct candidates {
	struct hv24x7_counter *cursor;	/* NULL after the last */
	unsigned int count;
};

/* Plan a call for the first @wanted candidates.  Returns how many there are. */
static unsigned int plan_window(struct hv24x7_reader *reader,
				struct candidates *found, unsigned int wanted)
{
	while (found->count < wanted && found->cursor) {
		found->cursor = reader->ops->next(found->cursor);
		if (found->cursor && !found->cursor->suspect)
			reader->window[found->count++] = found->cursor;
	}
	wanted = min(wanted, found->count);

	memcpy(reader->arranged, reader->window, wanted * sizeof(*reader->window));
	hv24x7_arrange(&reader->layout, reader->arranged, wanted, ++reader->orders);
	hv24x7_pack(&reader->layout, reader->shapes, reader->arranged, wanted,
		    &reader->call);
	return wanted;
}

/*
 * Plan one call for as many candidates as fit.  They must be the first ones,
 * since those are read next, and what they cost shows only once they are
 * arranged.  So guess: first what fitted last time, then from how full the
 * last guess made the call.
 */
static void fill_window(struct hv24x7_reader *reader, struct candidates *found)
{
	const unsigned int full_enough = HV24X7_RESULT_ROOM - HV24X7_RESULT_ROOM / 16;
	const struct hv24x7_call *call = &reader->call;
	struct hv24x7_counter *first = reader->window[0];
	unsigned int fits = 1, too_many = HV24X7_MAX_WINDOW + 1, tries = 6;
	unsigned int guess = hv24x7_singles_per_call(&reader->layout,
						     hv24x7_key_domain(first->key));

	guess = max_t(unsigned int, guess, first->window);
	while (tries-- && fits + 1 < too_many) {
		unsigned int count;

		guess = min(max(guess, fits + 1), too_many - 1);
		count = plan_window(reader, found, guess);
		if (call->count < count) {
			too_many = count;
			guess = call->count;
			continue;
		}
		if (count < guess || call->bytes >= full_enough)
			return;
		fits = count;
		guess = count * HV24X7_RESULT_ROOM / call->bytes;
	}
	plan_window(reader, found, fits);
}

/**
 * hv24x7_read_ahead() - read a counter, and those enabled next in the same call
 * @reader: the reader
 * @counter: gets a value and an epoch, or an error
 *
 * Return: the length of @reader->window, which begins with @counter.  Of the
 * others, those whose err is 0 have an answer.
 */
unsigned int hv24x7_read_ahead(struct hv24x7_reader *reader,
			       struct hv24x7_counter *counter)
{
	struct candidates found = { counter->suspect ? NULL : counter, 1 };
	unsigned int count;

	hv24x7_trust_begin(reader);
	reader->window[0] = counter;
	do {
		fill_window(reader, &found);
	} while (!hv24x7_trust_call(reader));

	count = reader->call.count;
	counter->window = count;
	ask(reader, count);
	if (counter->err == UNANSWERED) {
		reader->arranged[0] = counter;
		read_arranged(reader, reader->arranged, 1);
	}
	return count;
}
