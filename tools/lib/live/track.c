// SPDX-License-Identifier: GPL-2.0
/*
 * perf cannot report that firmware failed.  Our drivers then leave the count
 * as it was, and tell in their accounts; the in-tree drivers add whatever
 * difference comes out.
 */
#include "lib/live/track.h"

/* A hundred times what the fastest counter does in a second */
#define IMPOSSIBLE_RATE	1e13

static bool read_failed(const struct observation *seen, bool moved)
{
	/* The accounts are the whole PMU's.  What moved was read, whatever else failed. */
	return seen->lost || (seen->failed && (!moved || seen->partial));
}

static bool was_reset(const struct track *track, const struct observation *seen)
{
	if (seen->ours || track->was_reset)
		return track->was_reset;
	return track->delta >= BIT_ULL(63) ||
	       track->delta > IMPOSSIBLE_RATE * max(seen->seconds, 1.0);
}

void track_counter(struct track *track, const struct observation *seen, u64 value)
{
	/* Most partitions never run far from home: such a counter's stillness says nothing. */
	bool idle = seen->beside_moved && track->known && !track->delta;
	bool known_before = track->known;

	track->delta = value - track->value;
	track->value = value;
	track->known = !read_failed(seen, track->delta || idle);

	/* The read after a failed one makes up for it, but not at the right time. */
	if (!known_before || !track->known)
		track->gap = GAP_OUTAGE;
	else
		track->gap = was_reset(track, seen) ? GAP_RESET : GAP_NONE;
	track->jumped = !seen->ours && was_reset(track, seen);
	track->was_reset &= !track->known;
}

void track_level(struct track *track, const struct observation *seen, u64 value)
{
	track->known = !read_failed(seen, value != track->value);
	track->value = value;
	track->gap = track->known ? GAP_NONE : GAP_OUTAGE;
}
