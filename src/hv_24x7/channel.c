// SPDX-License-Identifier: GPL-2.0
/*
 * One call, from its requests to values with their epochs.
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
	const struct hv24x7_call *call = &channel->wire.call;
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

static noinline void take_identity(struct hv24x7_channel *channel,
				   const struct hv24x7_identity *identity)
{
	bool moved = identity->migrations != channel->identity.migrations ||
		     identity->catalog_version != channel->identity.catalog_version;

	if (moved && channel->changes) {
		channel->machine++;
		channel->wire.unreliable = 0;
	}
	channel->identity = *identity;
	channel->changes++;

	if (moved || !values_go_on(channel))
		channel->firmware++;
}

/* How many elements make an answer for a counter of @request; 0 if none do. */
static unsigned int elements_needed(const struct hv24x7_wire *wire,
				    const struct hv24x7_request *request)
{
	/* Then even the elements that seem to fit may be for other places. */
	if (unlikely(request->stray))
		return 0;
	if (!hv24x7_summed(&wire->layout, request->key))
		return 1;

	/* Our number of groups is only the last one seen: more may have been cut off. */
	return request->complete || wire->unreliable & HV24X7_FIELD_COMPLETE ? wire->layout.groups : 0;
}

/* A lone counter cannot be short of room, so what it gets is all that there is. */
static void learn_from_lone_counter(struct hv24x7_wire *wire)
{
	const struct hv24x7_counter *counter = wire->call.counters[0];

	if (!counter->elements || counter->elements > HV24X7_MAX_GROUPS)
		return;
	if (hv24x7_summed(&wire->layout, counter->key))
		wire->layout.groups = counter->elements;
	if (!wire->call.requests[0].complete)
		wire->unreliable |= HV24X7_FIELD_COMPLETE;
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

/* Make the call that is packed, and decode its results.  Returns what hv24x7_ask() does. */
int hv24x7_exchange(struct hv24x7_channel *channel)
{
	struct hv24x7_wire *wire = &channel->wire;
	struct hv24x7_identity identity;
	int err;

	hv24x7_encode(wire);
	err = hv24x7_call_firmware(channel);
	if (unlikely(err)) {
		channel->why = NULL;
		hv24x7_decode_failure(wire);
		return err;
	}
	channel->why = hv24x7_decode(wire);
	if (unlikely(channel->why))
		return -EPROTO;

	identity.migrations = channel->migrations;
	identity.catalog_version = wire->reply.catalog_version;
	identity.config_id = wire->reply.config_id;
	if (unlikely(!hv24x7_same_identity(&identity, &channel->identity)))
		take_identity(channel, &identity);
	return 0;
}

/* After a good exchange, a counter with an answer has its err cleared.  Others stay as they are. */
void hv24x7_take_values(struct hv24x7_channel *channel)
{
	const struct hv24x7_call *call = &channel->wire.call;
	struct hv24x7_counter *const *counter = call->counters;
	unsigned int missing = 0, r, i;

	if (call->count == 1)
		learn_from_lone_counter(&channel->wire);

	for (r = 0; r < call->nr_requests; r++) {
		unsigned int needed = elements_needed(&channel->wire, &call->requests[r]);

		for (i = call->requests[r].count; i; i--, counter++) {
			if (likely(needed && (*counter)->elements == needed))
				take_value(channel, *counter);
			else
				missing++;
		}
	}
	channel->missing = missing;
}

/**
 * hv24x7_ask() - make one call, with a request for each counter that fits
 * @channel: the channel, whose call says afterwards how many those were
 * @counters: they are taken from the front
 * @count: their number, from 1 on
 *
 * Return: 0; -EPROTO for damaged results; or what hv24x7_call_firmware() returned.
 */
int hv24x7_ask(struct hv24x7_channel *channel, struct hv24x7_counter *const *counters,
	       unsigned int count)
{
	int err;

	hv24x7_pack(&channel->wire, counters, count);
	err = hv24x7_exchange(channel);
	if (likely(!err))
		hv24x7_take_values(channel);
	return err;
}
