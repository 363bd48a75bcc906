// SPDX-License-Identifier: GPL-2.0
/*
 * No real firmware is known to answer a request for more than one counter, so
 * a shape of rectangle has to pass a check before it is used.  The check reads
 * corners of rectangles that are wanted: singly, as rectangles, and singly
 * again.  Each middle value must lie between the other two.
 *
 * Agreement proves nothing if the counters cannot be told apart, or are zero;
 * the shape then waits for a later check.  A refusal or a wrong value proves
 * nothing either, since any call can fail and a counter can be reset.  It has
 * to happen ROUNDS times in a row, each time between good single reads.
 */
#include "rect.h"

#define ROUNDS		6
/* A counter that moved this far during the check would let anything pass. */
#define WIDEST		BIT_ULL(32)

/* Take two offsets of two indexes of two partitions, as far as @rect has them.  False if full. */
bool hv24x7_add_corner(struct hv24x7_corners *corners, const struct hv24x7_call *call,
		       const struct hv24x7_request *rect)
{
	struct hv24x7_counter *const *counter = call->counters + rect->first;
	u64 first = rect->key, second;
	u64 lpar, index;

	if (corners->count + 8 > HV24X7_MAX_CORNERS)
		return false;

	/* Only what somebody asked for is known to exist, so keep out of the gaps. */
	while (hv24x7_shapes_of(rect) & HV24X7_OFFSETS && (*counter)->key == first)
		counter++;
	second = (*counter)->key;

	for (lpar = 0; lpar < min_t(u16, rect->lpars, 2); lpar++) {
		for (index = 0; index < min_t(u16, rect->indexes, 2); index++) {
			u64 step = lpar << HV24X7_KEY_LPAR | index << HV24X7_KEY_INDEX;

			corners->keys[corners->count++] = first + step;
			if (second != first)
				corners->keys[corners->count++] = second + step;
		}
	}
	corners->shapes |= hv24x7_shapes_of(rect);
	return true;
}

static int read_corners(struct hv24x7_channel *channel, struct hv24x7_check *check,
			unsigned int shapes, u64 *values)
{
	unsigned int i;
	int err;

	hv24x7_merge(&channel->wire, shapes, check->list, check->corners.count);
	if (channel->wire.call.count < check->corners.count)
		return -E2BIG;

	err = hv24x7_exchange(channel);
	if (err)
		return err;

	hv24x7_take_values(channel);
	for (i = 0; i < check->corners.count; i++)
		values[i] = check->counters[i].value;
	return channel->missing ? -ENODATA : 0;
}

/* All of this is modulo 2^64, so a counter may wrap during the check. */
static u64 moved(const struct hv24x7_check *check, unsigned int i)
{
	return check->after[i] - check->before[i];
}

static bool between(const struct hv24x7_check *check, unsigned int i, u64 value)
{
	return value - check->before[i] <= moved(check, i);
}

static bool agree(const struct hv24x7_check *check)
{
	unsigned int i;

	for (i = 0; i < check->corners.count; i++)
		if (!between(check, i, check->middle[i]))
			return false;
	return true;
}

/* Would it have shown, had firmware given corner @j nothing, or the value of @i? */
static bool mix_up_would_show(const struct hv24x7_check *check, unsigned int i, unsigned int j)
{
	return moved(check, i) < WIDEST && moved(check, j) < WIDEST &&
	       !between(check, j, 0) && !between(check, j, check->before[i]) &&
	       !between(check, i, check->before[j]);
}

/* The one direction in which two keys differ, or 0. */
static unsigned int direction(u64 a, u64 b)
{
	unsigned int shapes = (hv24x7_key_offset(a ^ b) ? HV24X7_OFFSETS : 0) |
			      (hv24x7_key_index(a ^ b) ? HV24X7_INDEXES : 0) |
			      (hv24x7_key_lpar(a ^ b) ? HV24X7_LPARS : 0);

	return shapes & (shapes - 1) ? 0 : shapes;
}

/* The shapes that agreeing corners have proven. */
static unsigned int evidence(struct hv24x7_channel *channel, struct hv24x7_check *check,
			     unsigned int shapes)
{
	const struct hv24x7_call *call = &channel->wire.call;
	unsigned int proven = 0, i, j;
	const struct hv24x7_request *rect;

	hv24x7_merge(&channel->wire, shapes, check->list, check->corners.count);
	hv24x7_for_each(rect, call->requests, call->nr_requests)
		for (j = rect->first; j < rect->first + rect->count; j++)
			for (i = rect->first; i < j; i++)
				if (mix_up_would_show(check, i, j))
					proven |= direction(check->corners.keys[i],
							    check->corners.keys[j]);
	return proven;
}

/* The outcome holds for the channel's identity afterwards. */
void hv24x7_check_rectangles(struct hv24x7_channel *channel, struct hv24x7_check *check)
{
	unsigned int shapes, changes, i;
	int err;

	check->proven = 0;
	check->fault = NULL;
	for (i = 0; i < check->corners.count; i++) {
		check->counters[i] = (struct hv24x7_counter) { .key = check->corners.keys[i] };
		check->list[i] = &check->counters[i];
	}

	if (read_corners(channel, check, 0, check->before))
		return;
	changes = channel->changes;
	shapes = check->corners.shapes & hv24x7_possible_shapes(&channel->wire);

	for (i = 0; i < ROUNDS; i++) {
		err = read_corners(channel, check, shapes, check->middle);
		if (err == -EBUSY || read_corners(channel, check, 0, check->after) ||
		    channel->changes != changes)
			return;

		if (!err && agree(check)) {
			check->proven = evidence(channel, check, shapes);
			return;
		}
		memcpy(check->before, check->after, sizeof(check->before));
	}
	check->fault = err ? "refuses" : "gives wrong values for";
}
