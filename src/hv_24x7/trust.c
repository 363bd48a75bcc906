// SPDX-License-Identifier: GPL-2.0
/*
 * No real firmware is known to answer a request for more than one counter, so
 * a shape of rectangle has to pass a check before its values are used.  The
 * check takes corners of the rectangles that are about to be asked for, and
 * reads them singly, as rectangles, and singly again.  Each middle value must
 * lie between the other two.
 *
 * Agreement proves nothing if the counters cannot be told apart, or are zero;
 * the shape then waits for a later check.  A refusal or a wrong value proves
 * nothing either, since any call can fail and a counter can be reset.  It has
 * to happen STRIKES times in a row, each time between good single reads.
 */
#include "reader.h"

#define STRIKES		6
#define RETRY_MS	1000
/* Two offsets of two indexes of two partitions */
#define CORNER		8
/* A counter that moved this far during the check would let anything pass. */
#define WIDEST		BIT_ULL(32)

/* A read may plan with the shapes that are proven, and those due a check. */
void hv24x7_trust_begin(struct hv24x7_reader *reader)
{
	struct hv24x7_trust *trust = &reader->trust;

	if (trust->tried && reader->ops->now_ms(reader) >= trust->retry_ms)
		trust->tried = 0;

	reader->shapes = trust->off ? 0 : trust->proven | (HV24X7_ALL_SHAPES & ~trust->tried);
	reader->checked = 0;
}

static void add_probe(struct hv24x7_probes *probes, u64 key)
{
	struct hv24x7_counter *probe = &probes->counters[probes->count];

	*probe = (struct hv24x7_counter) { .key = key };
	probes->list[probes->count++] = probe;
}

/* Only what somebody asked for is known to exist, so keep out of the gaps. */
static void add_corner(struct hv24x7_probes *probes, const struct hv24x7_call *call,
		       const struct hv24x7_rect *rect)
{
	struct hv24x7_counter **counter = call->counters + rect->first;
	u64 first = (*counter)->key, second;
	u64 lpar, index;

	while (rect->size > HV24X7_COUNTER_SIZE && (*counter)->key == first)
		counter++;
	second = (*counter)->key;

	for (lpar = 0; lpar < min_t(u16, rect->lpars, 2); lpar++) {
		for (index = 0; index < min_t(u16, rect->indexes, 2); index++) {
			u64 step = lpar << HV24X7_KEY_LPAR | index << HV24X7_KEY_INDEX;

			add_probe(probes, first + step);
			if (second != first)
				add_probe(probes, second + step);
		}
	}
}

/* Each check begins elsewhere, in case the last found only idle counters. */
static unsigned int choose_probes(struct hv24x7_reader *reader)
{
	const struct hv24x7_call *call = &reader->call;
	struct hv24x7_probes *probes = &reader->probes;
	unsigned int start = reader->trust.checks++ * (HV24X7_MAX_PROBES / CORNER);
	unsigned int shapes = 0, i;

	probes->count = 0;
	for (i = 0; i < call->nr_rects && probes->count + CORNER <= HV24X7_MAX_PROBES; i++) {
		const struct hv24x7_rect *rect = &call->rects[(start + i) % call->nr_rects];

		if (hv24x7_rect_shapes(rect) & ~reader->trust.proven) {
			shapes |= hv24x7_rect_shapes(rect);
			add_corner(probes, call, rect);
		}
	}
	return shapes;
}

static void plan_probes(struct hv24x7_reader *reader, unsigned int shapes)
{
	hv24x7_pack(&reader->layout, shapes, reader->probes.list,
		    reader->probes.count, &reader->call);
}

static int read_probes(struct hv24x7_reader *reader, unsigned int shapes, u64 *values)
{
	struct hv24x7_probes *probes = &reader->probes;
	const char *why;
	unsigned int i;
	int err;

	plan_probes(reader, shapes);
	if (reader->call.count < probes->count)
		return -E2BIG;

	err = hv24x7_exchange(reader, &why);
	if (err && !shapes)
		reader->ops->failed(reader, err, reader->reply.blamed, why);

	for (i = 0; i < probes->count && !err; i++) {
		values[i] = probes->counters[i].value;
		err = probes->counters[i].err;
	}
	return err;
}

/* All of this is modulo 2^64, so a counter may wrap during the check. */
static u64 moved(const struct hv24x7_probes *probes, unsigned int i)
{
	return probes->after[i] - probes->before[i];
}

static bool between(const struct hv24x7_probes *probes, unsigned int i, u64 value)
{
	return value - probes->before[i] <= moved(probes, i);
}

static bool agree(const struct hv24x7_probes *probes)
{
	unsigned int i;

	for (i = 0; i < probes->count; i++)
		if (!between(probes, i, probes->middle[i]))
			return false;
	return true;
}

/* Would it have shown, had firmware given probe @j nothing, or the value of @i? */
static bool telling(const struct hv24x7_probes *probes, unsigned int i, unsigned int j)
{
	return moved(probes, i) < WIDEST && moved(probes, j) < WIDEST &&
	       !between(probes, j, 0) && !between(probes, j, probes->before[i]) &&
	       !between(probes, i, probes->before[j]);
}

/* The one direction in which two keys differ, or 0. */
static unsigned int direction(u64 a, u64 b)
{
	unsigned int shapes = (hv24x7_key_offset(a ^ b) ? HV24X7_OFFSETS : 0) |
			      (hv24x7_key_index(a ^ b) ? HV24X7_INDEXES : 0) |
			      (hv24x7_key_lpar(a ^ b) ? HV24X7_LPARS : 0);

	return shapes & (shapes - 1) ? 0 : shapes;
}

/* The shapes that agreeing probes have proven. */
static unsigned int evidence(struct hv24x7_reader *reader, unsigned int shapes)
{
	const struct hv24x7_probes *probes = &reader->probes;
	const struct hv24x7_call *call = &reader->call;
	const struct hv24x7_rect *rect;
	unsigned int proven = 0, i, j;

	plan_probes(reader, shapes);
	for (rect = call->rects; rect < call->rects + call->nr_rects; rect++)
		for (j = rect->first; j < rect->first + rect->count; j++)
			for (i = rect->first; i < j; i++)
				if (telling(probes, i, j))
					proven |= direction(probes->counters[i].key,
							    probes->counters[j].key);
	return proven;
}

/* Returns the shapes that were put to the test; 0 if it was cut short. */
static unsigned int check(struct hv24x7_reader *reader)
{
	struct hv24x7_probes *probes = &reader->probes;
	unsigned int shapes = choose_probes(reader), strikes;
	u64 machine;
	int err;

	if (read_probes(reader, 0, probes->before))
		return 0;
	machine = reader->machine;

	for (strikes = 0; strikes < STRIKES; strikes++) {
		err = read_probes(reader, shapes, probes->middle);
		if (err == -EBUSY || read_probes(reader, 0, probes->after) ||
		    reader->machine != machine)
			return 0;

		if (!err && agree(probes)) {
			reader->trust.proven |= evidence(reader, shapes);
			return shapes;
		}
		memcpy(probes->before, probes->after, sizeof(probes->before));
	}

	reader->trust.off = true;
	reader->trust.proven = 0;
	reader->ops->fell_back(reader, err ? "refuses" : "gives wrong values for");
	return 0;
}

/**
 * hv24x7_trust_call() - may the call that is planned be made?
 * @reader: the reader
 *
 * Return: false if it held a shape without proof.  That has now been checked,
 * and is either proven or gone from @reader->shapes: plan the call again.
 */
bool hv24x7_trust_call(struct hv24x7_reader *reader)
{
	struct hv24x7_trust *trust = &reader->trust;
	unsigned int unproven = reader->call.shapes & ~trust->proven, tested;

	if (!unproven)
		return true;

	/* One check of a shape is all that a read can afford. */
	tested = unproven & reader->checked ? 0 : check(reader);
	if (tested) {
		reader->checked |= tested;
		trust->tried |= tested;
		trust->retry_ms = reader->ops->now_ms(reader) + RETRY_MS;
	}
	reader->shapes &= trust->proven | (tested ? ~tested : 0);
	return false;
}
