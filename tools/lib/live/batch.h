/* SPDX-License-Identifier: GPL-2.0 */
/* Reading many events in as few groups, and so firmware calls, as possible. */
#ifndef LIVE_BATCH_H
#define LIVE_BATCH_H

#include "lib/live/track.h"
#include "lib/system/group.h"

struct batch;

/* One event, the column that it adds to, and its history */
struct counter {
	struct event event;
	size_t column;
	struct track track;
};

/**
 * struct run - events of one PMU that come and go together, such as a virtual CPU's
 * @cpu: where they are opened
 * @owner: if their driver fails a whole group for one member, only runs with
 *	the same owner share one
 * @member: which of its place's members they count
 * @gone_seconds: how long it has been absent while its place was not
 * @batch: the group that holds them; NULL while they are closed
 * @first: their position there
 * @absent: firmware has no answer for them, though it has for others
 * @seconds: the length of the last interval
 * @count: how many they are
 * @counter: each of them
 */
struct run {
	int cpu;
	const void *owner;
	unsigned int member;
	double gone_seconds;

	struct batch *batch;
	size_t first;
	bool absent;
	double seconds;

	size_t count;
	struct counter counter[];
};

/* All groups */
struct batches {
	struct batch **batch;
	size_t count;
	size_t started;	/* so many are running; those after them still take runs */
	u64 unanswered;	/* the PMU's count of such events, after the last read that failed */
	u64 absent;	/* how many of ours were then marked absent */
};

/* The most events that a run of this PMU may have */
size_t run_limit(const struct pmu *pmu);
/* Open all of a run's events, or none.  Returns 0 or a negative errno. */
int run_open(struct batches *batches, struct run *run);
/* Whether its first event can be opened; returns as run_open(). */
int run_try(const struct run *run);

/* Start what was opened since the last call, and take its baseline. */
void batches_start(struct batches *batches);
/* Bring the track of every counter up to date. */
void batches_read(struct batches *batches);
/* The runs stay their owners'. */
void batches_close(struct batches *batches);

#endif /* LIVE_BATCH_H */
