/* SPDX-License-Identifier: GPL-2.0 */
/* Finding the places that exist, at the start and for as long as they are watched. */
#ifndef LIVE_SEARCH_H
#define LIVE_SEARCH_H

#include "lib/live/place.h"

/* What all searches share */
struct opener {
	struct batches batches;		/* where events are opened */
	const struct numbers *named;	/* the partitions that the user named */
	u64 limit;			/* on descriptors */
	u64 needed;			/* descriptors for all that was found */
	bool running;			/* the start is over, and nothing is fatal any more */
	bool past_limit;		/* a search that found no descriptors has said so */
};

/**
 * struct search - for the places of one kind
 * @opener: shared
 * @places: those found so far
 * @spots: those that may exist
 * @next: the one of them to try next
 * @due: how many tries are owed
 * @round: how often all have been tried
 * @misses: spots in a row that were absent
 * @listed: the spots are from a driver's list
 * @refused: an open was refused, so only the scope's own place is left
 * @stuck: firmware does not answer, so there is no point in going on for now
 */
struct search {
	struct opener *opener;
	struct places *places;
	struct spots spots;
	size_t next;
	double due;
	unsigned int round;
	unsigned int misses;
	bool listed;
	bool refused;
	bool stuck;
};

void opener_init(struct opener *opener, const struct numbers *named);
/* After the first searches: die if there are too few descriptors for what they found. */
void opener_check(const struct opener *opener);

/* Open every place that exists, and say why any is left out. */
void search_all(struct search *search);
/* Do the share of the next round that falls to @seconds. */
void search_some(struct search *search, double seconds);

#endif /* LIVE_SEARCH_H */
