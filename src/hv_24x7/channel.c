// SPDX-License-Identifier: GPL-2.0
/*
 * One call, from planned requests to values with their epochs.
 *
 * A migration or another catalog restarts every counter.  A configuration id
 * may also change when somebody adds a processor to some partition, so that
 * alone proves nothing: it takes a counter that has jumped as well.
 *
 * After a long time without an answer, a counter cannot tell a jump from what it
 * has counted.  So that time is no excuse if another counter has jumped meanwhile,
 * or as far as its own place is known to have been absent.
 */
#include "channel.h"

/* A second's counts at most: some hundreds for each cycle of the fastest clock */
#define FASTEST		BIT_ULL(40)

/* Has it fallen since its last answer, or risen faster than a counter can? */
static bool has_jumped(const struct hv24x7_channel *channel, const struct hv24x7_counter *counter)
{
	u32 seconds = min_t(u32, channel->second - counter->second, U16_MAX);

	if (counter->changes < channel->jumped_in)
		seconds = 0;
	return counter->sum - counter->value > (seconds + 1) * FASTEST;
}

/* Do the results show that the counters are still the same ones? */
static bool values_go_on(struct hv24x7_channel *channel)
{
	const struct hv24x7_call *call = &channel->call;
	bool any = false;
	unsigned int i;

	for (i = 0; i < call->count; i++) {
		const struct hv24x7_counter *counter = call->counters[i];

		if (!counter->epoch || !counter->elements)
			continue;
		if (has_jumped(channel, counter)) {
			channel->jumped_in = channel->changes;
			return false;
		}
		any = true;
	}
	return any;
}

/* False if this may be other firmware, which has to prove its rectangles anew. */
static noinline bool take_identity(struct hv24x7_channel *channel,
				   const struct hv24x7_identity *identity)
{
	bool moved = identity->migrations != channel->identity.migrations ||
		     identity->catalog_version != channel->identity.catalog_version;

	if (moved && channel->changes) {
		channel->machine++;
		channel->wire.odd = 0;
	}
	channel->identity = *identity;
	channel->changes++;

	if (!moved && values_go_on(channel))
		return true;
	channel->proven = 0;
	return false;
}

/* How many elements make an answer for a counter of @rect; 0 if none do. */
static unsigned int elements_needed(const struct hv24x7_wire *wire, const struct hv24x7_rect *rect)
{
	/* Then even the elements that seem to fit may be for other places. */
	if (unlikely(rect->stray))
		return 0;
	if (!hv24x7_summed(&wire->layout, rect->domain))
		return 1;

	/* Our number of groups is only the last one seen: more may have been cut off. */
	return rect->complete || wire->odd & HV24X7_ODD_COMPLETE ? wire->layout.groups : 0;
}

/* A single counter cannot be short of room, so what it gets is all that there is. */
static void learn_from_single(struct hv24x7_channel *channel)
{
	const struct hv24x7_counter *counter = channel->call.counters[0];
	struct hv24x7_wire *wire = &channel->wire;

	if (!counter->elements || counter->elements > HV24X7_MAX_GROUPS)
		return;
	if (hv24x7_summed(&wire->layout, counter->rect.domain))
		wire->layout.groups = counter->elements;
	if (!counter->rect.complete)
		wire->odd |= HV24X7_ODD_COMPLETE;
}

/* Some configuration id has changed since the counter's last answer. */
static noinline void take_change(struct hv24x7_channel *channel, struct hv24x7_counter *counter)
{
	if (counter->epoch && has_jumped(channel, counter)) {
		counter->jumps++;
		if (counter->changes != channel->changes)
			channel->jumped_in = channel->changes;
	}
	counter->changes = channel->changes;
	counter->last_lpar_config_id = counter->lpar_config_id;
}

static void take_value(struct hv24x7_channel *channel, struct hv24x7_counter *counter)
{
	if (unlikely(counter->changes != channel->changes ||
		     counter->lpar_config_id != counter->last_lpar_config_id))
		take_change(channel, counter);
	counter->value = counter->sum;
	counter->second = channel->second;
	counter->epoch = (u64)(channel->machine + counter->jumps) << 8 | counter->elements;
	counter->err = 0;
}

/**
 * hv24x7_exchange() - make a call, and take its answers
 * @channel: the channel
 * @counters: the first counters of a call that is planned and encoded
 *
 * A counter that gets an answer has its err cleared.  Others stay as they are.
 *
 * Return: 0; -EPROTO for damaged results; -ESTALE if rectangles went to
 * firmware that has not been checked; or what hv24x7_call_firmware() returned.
 */
int hv24x7_exchange(struct hv24x7_channel *channel, struct hv24x7_counter **counters)
{
	struct hv24x7_wire *wire = &channel->wire;
	struct hv24x7_call *call = &channel->call;
	struct hv24x7_identity identity;
	unsigned int missing = 0, r, i;
	int err;

	hv24x7_load(wire, counters, call);
	err = hv24x7_call_firmware(channel);
	if (unlikely(err)) {
		channel->why = NULL;
		hv24x7_decode_failure(wire, call);
		return err;
	}
	channel->why = hv24x7_decode(wire, call);
	if (unlikely(channel->why))
		return -EPROTO;

	identity.migrations = channel->migrations;
	identity.catalog_version = wire->reply.catalog_version;
	identity.config_id = wire->reply.config_id;
	if (unlikely(!hv24x7_same_identity(&identity, &channel->identity)) &&
	    !take_identity(channel, &identity) && call->shapes)
		return -ESTALE;
	if (call->nr_rects == 1 && !call->shapes)
		learn_from_single(channel);

	for (r = 0; r < call->nr_rects; r++) {
		const struct hv24x7_rect *rect = call->rects[r];
		unsigned int needed = elements_needed(wire, rect);

		for (i = rect->first; i < rect->first + rect->count; i++) {
			if (likely(needed && counters[i]->elements == needed))
				take_value(channel, counters[i]);
			else
				missing++;
		}
	}
	channel->missing = missing;
	return 0;
}

/* Plan and encode one call, for the first @channel->call.count of @counters. */
void hv24x7_prepare(struct hv24x7_channel *channel, unsigned int shapes,
		    struct hv24x7_counter **counters, unsigned int count)
{
	hv24x7_pack(&channel->wire.layout, shapes, counters, count, &channel->call);
	hv24x7_encode(&channel->wire.layout, &channel->call);
}
