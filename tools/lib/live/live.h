/* SPDX-License-Identifier: GPL-2.0 */
/* Readings from this machine's counters. */
#ifndef LIVE_LIVE_H
#define LIVE_LIVE_H

#include "lib/live/search.h"

/**
 * struct live - all that can be watched here, and what of it is
 * @offers: each kind of place of each PMU.  Call places_watch() on those wanted
 * @count: how many
 * @searches: one for each offer
 * @opener: their events
 * @searched: when the last search began
 * @fresh: groups that take over from others after the next reading
 * @pack_after: a failure to make those is not repeated before then
 */
struct live {
	struct places *offers;
	size_t count;
	struct search *searches;
	struct opener opener;
	double searched;
	struct batches fresh;
	double pack_after;
};

/*
 * @pmus: names of PMUs or families; none means all.  Dies if one is not here.
 * @lpars: partitions; none means all that can be found.  Must last.
 */
void live_init(struct live *live, const struct strings *pmus, const struct numbers *lpars);
/* Open and start the counters.  Returns the number of places. */
size_t live_start(struct live *live);
/* End an interval: bring every place up to date. */
void live_read(struct live *live);
/* Between two intervals: look for places that have come. */
void live_search(struct live *live);
void live_close(struct live *live);

#endif /* LIVE_LIVE_H */
