/* SPDX-License-Identifier: GPL-2.0 */
/* Which runs share a group, so that firmware's calls are full. */
#ifndef LIVE_PACK_H
#define LIVE_PACK_H

#include "lib/live/run.h"

/**
 * struct batch - a group, and the runs in it
 * @group: the events
 * @runs: in the group's order
 * @run_count: how many
 * @apart: one member without an answer fails the whole read
 * @late: it was started after the others
 * @replaced: its runs are about to move to other groups
 * @seen: the last read
 * @calls: what that cost, if the driver tells
 * @seconds: the interval that it ended
 * @failed_reads: in a row
 * @spoiled: an in-tree driver has put something else into its counts, for good
 * @explained: how far the runs that are marked absent account for its failures
 * @unanswered: the PMU's count of such events, after the last read that failed
 * @absent: how many of the PMU's events were then marked absent
 * @resets: the PMU's count of them when its events' were last looked at
 * @host: see struct family; as it was before the last read
 */
struct batch {
	struct group group;
	struct run **runs;
	size_t run_count;
	bool apart, late, replaced;

	struct observation seen;
	u64 calls;
	double seconds;
	unsigned int failed_reads;
	bool spoiled;
	enum { NOT_AT_ALL, PARTLY, FULLY } explained;
	u64 unanswered, absent;
	u64 resets;
	char *host;
};

/* All groups */
struct batches {
	struct batch **batch;
	size_t count;
	size_t started;	/* so many are running; those after them still take runs */
};

/* The most events that a run of this PMU may have */
size_t run_limit(const struct pmu *pmu);
/* Open all of a run's events, or none.  Returns 0 or a negative errno; -EIO for no answer. */
int run_open(struct batches *batches, struct run *run);
/* Whether its first event can be opened; returns as run_open(). */
int run_try(const struct run *run);

/* Open the same runs afresh, and close those that are absent.  If that fails, nothing changes. */
bool batch_reopen(struct batch *batch);
void batch_free(struct batch *batch);
/* The runs stay their owners'. */
void batches_close(struct batches *batches);

/* A PMU whose late groups cost so many calls that all of its runs should be packed anew, or NULL */
const struct pmu *batches_scattered(const struct batches *batches);
/* Open a run once more, in @fresh, unless it is absent.  It stays where it is for now. */
bool run_copy(struct batches *fresh, struct run *run);
/* Start what has been copied there, which is all that @batches have of its PMU. */
void batches_prepare(struct batches *batches, struct batches *fresh);
/* Move the runs over.  The groups of @fresh join @batches, and the old ones are left empty. */
void batches_adopt(struct batches *batches, struct batches *fresh);

#endif /* LIVE_PACK_H */
