// SPDX-License-Identifier: GPL-2.0
/* Does firmware answer for a counter?  This takes as many calls as it needs. */
#include "channel.h"

static int ask_alone(struct hv24x7_channel *channel, u64 key)
{
	struct hv24x7_counter counter = { .key = key, .err = -ENODATA }, *list = &counter;
	int err = hv24x7_ask(channel, &list, 1);

	if (!err && !counter.err)
		hv24x7_note_thread_group(&channel->wire);
	return err ?: counter.err;
}

/**
 * hv24x7_try() - ask for one counter in a call of its own
 * @channel: the channel
 * @key: the counter
 *
 * The answer may be labelled as a place a little further on.  If that place
 * has the same label, firmware has passed over an absent one.  If not, its
 * labels are not the numbers that we ask with.
 *
 * Return: 0; -ENODATA if firmware has nothing for it; or as hv24x7_ask().
 */
int hv24x7_try(struct hv24x7_channel *channel, u64 key)
{
	struct hv24x7_wire *wire = &channel->wire;
	int err = ask_alone(channel, key);
	unsigned int fields;
	u64 other = wire->reply.stray;

	if (err != -ENODATA || !other)
		return err;
	fields = (hv24x7_key_index(key ^ other) ? HV24X7_FIELD_INDEX : 0) |
		 (hv24x7_key_lpar(key ^ other) ? HV24X7_FIELD_LPAR : 0);

	err = ask_alone(channel, other);
	if (!err && !(wire->unreliable & fields))
		return -ENODATA;
	if (err && err != -ENODATA && err != -EINVAL)
		return err;

	wire->unreliable |= fields;
	return ask_alone(channel, key);
}

/**
 * hv24x7_probe() - ask in one call which of some counters firmware answers for
 * @channel: the channel
 * @counters: each gets the err that hv24x7_try() would return, or
 *	HV24X7_UNANSWERED if only that can tell
 * @count: their number, from 1 on
 *
 * The call serves for all, if firmware just leaves out what it does not have.
 */
void hv24x7_probe(struct hv24x7_channel *channel, struct hv24x7_counter *const *counters,
		  unsigned int count)
{
	const struct hv24x7_call *call = &channel->wire.call;
	unsigned int i;
	int err;

	for (i = 0; i < count; i++)
		counters[i]->err = HV24X7_UNANSWERED;

	err = hv24x7_ask(channel, counters, count);

	/* Busy firmware is left alone. */
	for (i = 0; err == -EBUSY && i < count; i++)
		counters[i]->err = err;

	for (i = 0; !err && i < call->count; i++)
		if (call->requests[i].complete && !call->requests[i].stray && !counters[i]->elements)
			counters[i]->err = -ENODATA;
}
