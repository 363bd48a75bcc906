/* SPDX-License-Identifier: GPL-2.0 */
/* Telling a counter that stood still from one that could not be read. */
#ifndef LIVE_TRACK_H
#define LIVE_TRACK_H

#include "lib/model/reading.h"

/**
 * struct observation - what is known about one read of a group
 * @ours: fwpmu drives the PMU, and so keeps accounts
 * @lost: the read gave an error, or the group was off its CPU for a while
 * @failed: the PMU counted a failure meanwhile
 * @beside_moved: another counter of the same place moved
 * @partial: a value that comes with a failure may still fall short
 * @seconds: since the last read
 */
struct observation {
	bool ours;
	bool lost;
	bool failed;
	bool beside_moved;
	bool partial;
	double seconds;
};

/* One event, from read to read */
struct track {
	u64 value;	/* its last count, or level */
	bool known;	/* that was a true reading */
	u32 resets;	/* how many resets its driver has told of */
	bool was_reset;	/* one came since the last true reading */
	bool jumped;	/* an in-tree driver has put a reset into @delta */
	u64 delta;	/* its rise in the last interval */
	enum gap gap;	/* why @delta, or for a level @value, means nothing */
};

void track_counter(struct track *track, const struct observation *seen, u64 value);
void track_level(struct track *track, const struct observation *seen, u64 value);

#endif /* LIVE_TRACK_H */
