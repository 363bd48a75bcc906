/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A channel makes one call at a time, and turns its results into answers.  Like
 * all that builds on it up to the reader, it is pure code: it neither
 * allocates, locks nor waits.
 */
#ifndef HV24X7_CHANNEL_H
#define HV24X7_CHANNEL_H

#include "wire.h"

/* Which firmware has answered: the back end's count, and two fields of the reply */
struct hv24x7_identity {
	unsigned int migrations;
	u64 catalog_version;
	u64 config_id;
};

struct hv24x7_channel {
	struct hv24x7_wire wire;	/* the owner sets up its layout; the groups are learned */
	unsigned int migrations;	/* the owner keeps this up to date */
	u32 second;			/* and this, a monotonic clock */

	struct hv24x7_identity identity;	/* as of the latest good reply */
	unsigned int changes;		/* how often that has changed */
	u32 machine;			/* how often that meant another machine */
	unsigned int firmware;		/* how often it may have */
	unsigned int jumped_in;		/* the latest change after which some counter had jumped */

	const char *why;		/* what was wrong with the latest results, or NULL */
	unsigned int missing;		/* counters that the latest good reply left unanswered */
};

/*
 * The channel's owner supplies this: make the hypercall with its buffers.
 * Returns 0, -EBUSY, -EACCES for a lack of privilege, -EINVAL for a bad
 * parameter, or another negative errno.
 */
int hv24x7_call_firmware(struct hv24x7_channel *channel);

int hv24x7_exchange(struct hv24x7_channel *channel);
void hv24x7_take_values(struct hv24x7_channel *channel);
int hv24x7_ask(struct hv24x7_channel *channel, struct hv24x7_counter *const *counters,
	       unsigned int count);

/* probe.c */
int hv24x7_try(struct hv24x7_channel *channel, u64 key);
void hv24x7_probe(struct hv24x7_channel *channel, struct hv24x7_counter *const *counters,
		  unsigned int count);

/* What is not there does not count: see has_jumped(). */
static inline void hv24x7_note_absence(const struct hv24x7_channel *channel,
				       struct hv24x7_counter *counter)
{
	counter->second = channel->second;
}

static inline bool hv24x7_same_identity(const struct hv24x7_identity *a,
					const struct hv24x7_identity *b)
{
	return a->migrations == b->migrations && a->catalog_version == b->catalog_version &&
	       a->config_id == b->config_id;
}

#endif /* HV24X7_CHANNEL_H */
