/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A channel makes one call at a time, and turns its results into answers.  Like
 * all that builds on it up to the reader, it is pure code: it neither
 * allocates, locks nor waits.
 */
#ifndef HV24X7_CHANNEL_H
#define HV24X7_CHANNEL_H

#include "wire.h"

/* In &hv24x7_counter.err while a read is under way */
#define HV24X7_UNANSWERED	(-EINPROGRESS)

/**
 * struct hv24x7_identity - which firmware has answered
 * @migrations: the back end's count
 * @catalog_version: from the reply
 * @config_id: from the reply
 */
struct hv24x7_identity {
	unsigned int migrations;
	u64 catalog_version;
	u64 config_id;
};

/**
 * struct hv24x7_channel - buffers, and what has been learned through them
 * @wire: the buffers.  The owner sets up the layout; its groups are learned
 * @migrations: the owner keeps this up to date
 * @second: and this, a monotonic clock
 * @identity: as of the latest good reply
 * @changes: how often that has changed
 * @jumped_in: the latest of those changes after which some counter had jumped
 * @machine: how often that meant another machine
 * @proven: shapes that this machine has passed the check for
 * @why: what was wrong with the latest results, or NULL
 * @missing: counters that the latest good reply left without an answer
 * @call: the latest call
 */
struct hv24x7_channel {
	struct hv24x7_wire wire;
	unsigned int migrations;
	u32 second;
	struct hv24x7_identity identity;
	unsigned int changes;
	unsigned int jumped_in;
	u32 machine;
	unsigned int proven;
	const char *why;
	unsigned int missing;
	struct hv24x7_call call;
};

/*
 * The channel's owner supplies this: make the hypercall with its buffers.
 * Returns 0, -EBUSY, -EACCES for a lack of privilege, -EINVAL for a bad
 * parameter, or another negative errno.
 */
int hv24x7_call_firmware(struct hv24x7_channel *channel);

int hv24x7_exchange(struct hv24x7_channel *channel, struct hv24x7_counter **counters);
void hv24x7_prepare(struct hv24x7_channel *channel, unsigned int shapes,
		    struct hv24x7_counter **counters, unsigned int count);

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
