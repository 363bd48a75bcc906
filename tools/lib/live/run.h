/* SPDX-License-Identifier: GPL-2.0 */
/* Events that come and go together. */
#ifndef LIVE_RUN_H
#define LIVE_RUN_H

#include "lib/live/track.h"
#include "lib/system/group.h"

struct batch;

#define NO_COLUMN	SIZE_MAX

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
 * @partition: whose they should be, if the last is a witness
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
	u64 partition;
	double gone_seconds;

	struct batch *batch;
	size_t first;
	bool absent;
	double seconds;

	size_t count;
	struct counter counter[];
};

#endif /* LIVE_RUN_H */
