/* SPDX-License-Identifier: GPL-2.0 */
/* Counters, and the places that they count for. */
#ifndef HV24X7_COUNTER_H
#define HV24X7_COUNTER_H

#include "catalog.h"

#define HV24X7_LPAR_OWN		0xffff
#define HV24X7_COUNTER_SIZE	8

/* In &hv24x7_counter.err while a read is under way */
#define HV24X7_UNANSWERED	(-EINPROGRESS)

/*
 * What is known of a place.  A miss is a callback in which firmware would not
 * answer for it.
 *
 *	 PRESENT ---miss---> MISSED ---miss---> ABSENT
 *	    ^                 ^  |                |
 *	    |            miss |  | answer         | answer
 *	    |                 |  v                |
 *	    +--none refused-- BACK <--------------+
 *
 * The reader and the probes both write it, with no lock in common.  A change
 * that is lost costs a call or a probe, which then makes it again.
 */
enum hv24x7_state {
	HV24X7_PRESENT,
	HV24X7_MISSED,	/* reads ask for it last, and it is probed */
	HV24X7_ABSENT,	/* reads skip it, and it is probed */
	HV24X7_BACK,	/* reads skip the offsets that probes find refused */
};

/* One chip, core or virtual CPU in one domain */
struct hv24x7_place {
	enum hv24x7_state state;
	unsigned int missed_in;		/* the callback of its last miss */
};

/* Its owner sets the first three, and zeroes the rest. */
struct hv24x7_counter {
	u64 key;			/* from hv24x7_key() */
	struct hv24x7_place *place;	/* shared with the other counters there; for the reader */
	struct hv24x7_memo *memo;	/* for the reader's shortcut */

	u64 value;			/* the latest answer */
	u64 epoch;			/* changes when it may have restarted; 0 before the first */
	int err;			/* 0 if the last read had an answer */
	bool bad_offset;		/* probes had an answer for its place, but not for this */
	u8 tier;			/* its turn in the read under way */

	/* What a result holds for it */
	u8 elements;
	u32 lpar_config_id;
	u64 sum;

	/* What went with @value */
	unsigned int changes;
	u32 last_lpar_config_id;
	u32 second;	/* or when it was last found absent */
	u32 jumps;
};

#define hv24x7_for_each(counter, counters, count) \
	for (counter = (counters); counter < (counters) + (count); counter++)

static inline enum hv24x7_state hv24x7_state(const struct hv24x7_place *place)
{
	return READ_ONCE(place->state);
}

static inline bool hv24x7_answers(const struct hv24x7_place *place)
{
	enum hv24x7_state state = hv24x7_state(place);

	return state == HV24X7_PRESENT || state == HV24X7_BACK;
}

static inline bool hv24x7_is_trusted(const struct hv24x7_counter *counter)
{
	return hv24x7_answers(counter->place) && !READ_ONCE(counter->bad_offset);
}

/* Only a start or a stop asks for such a counter.  Probes bring it back. */
static inline bool hv24x7_is_set_aside(const struct hv24x7_counter *counter)
{
	return hv24x7_state(counter->place) == HV24X7_ABSENT || READ_ONCE(counter->bad_offset);
}

/*
 * A key holds, from the top, domain, partition, index and offset / 8.  The
 * first three are the counter's place.
 */
#define HV24X7_KEY_INDEX	29
#define HV24X7_KEY_LPAR		45
#define HV24X7_KEY_DOMAIN	61

static inline bool hv24x7_physical(unsigned int domain)
{
	return domain <= HV24X7_PHYS_CORE;
}

static inline u64 hv24x7_key(u8 domain, u16 lpar, u16 index, u32 offset)
{
	return (u64)domain << HV24X7_KEY_DOMAIN |
	       (u64)(hv24x7_physical(domain) ? 0 : lpar) << HV24X7_KEY_LPAR |
	       (u64)index << HV24X7_KEY_INDEX | offset / HV24X7_COUNTER_SIZE;
}

static inline u8 hv24x7_key_domain(u64 key)
{
	return key >> HV24X7_KEY_DOMAIN;
}

static inline u16 hv24x7_key_lpar(u64 key)
{
	return (key >> HV24X7_KEY_LPAR) & U16_MAX;
}

static inline u16 hv24x7_key_index(u64 key)
{
	return (key >> HV24X7_KEY_INDEX) & U16_MAX;
}

static inline u32 hv24x7_key_offset(u64 key)
{
	return (key & (BIT_ULL(HV24X7_KEY_INDEX) - 1)) * HV24X7_COUNTER_SIZE;
}

static inline u64 hv24x7_key_place(u64 key)
{
	return key >> HV24X7_KEY_INDEX;
}

static inline bool hv24x7_key_privileged(u64 key)
{
	return hv24x7_key_lpar(key) != HV24X7_LPAR_OWN;
}

/* Does the partition of a request or an element mean just that number? */
static inline bool hv24x7_lpar_literal(unsigned int lpar)
{
	/* Physical domains have 0 here, and what partition 0 is, nobody knows. */
	return lpar && lpar != HV24X7_LPAR_OWN;
}

#endif /* HV24X7_COUNTER_H */
