/* SPDX-License-Identifier: GPL-2.0 */
/* The stretches of time in which a rule holds, found in one pass and in bounded memory. */
#ifndef _EPISODE_H
#define _EPISODE_H

#include "fwpmu-report/tally.h"
#include "lib/model/rule.h"

#define COMPANY_NAMED	3

/* An interval, on the clock that does not jump and by its end on the log's own */
struct moment {
	double from, to;
	struct clock clock;
	bool counted;	/* else it only tells what is usual */
};

/**
 * struct episode - intervals in a row in which a rule held in one place
 * @intervals: how many; 0 for no episode
 * @began: the start of the first
 * @ended: the end of the last
 * @from: the start of the first that counted, or NAN
 * @first: that on the log's clock
 * @last: @ended on that clock
 * @peak: the highest value that counted
 * @usual: the place's value before
 * @total: of its values
 * @evidence: how far they were above @usual, in the place's own wobbles, added up
 * @strength: compares it with others of the rule
 * @company: the places in which the rule's other metric rose most at its start
 * @company_count: in how many it did
 */
struct episode {
	u64 intervals;
	double began, ended, from;
	struct clock first, last;
	double peak, usual, total, evidence, strength;
	struct companion {
		size_t place;
		double usual, value;
	} company[COMPANY_NAMED];
	size_t company_count;
};

/* One place.  @wobble is the mean distance of its values from @usual, of which there were @seen. */
struct trail {
	double usual, wobble;
	u64 seen;
	struct episode now, strongest;
	u64 episodes;
};

/* A figure in each place, and at how many @times its usual value it has jumped */
struct trails {
	const struct figure *figure;
	double times;
	struct trail *place;
	size_t count;
};

/**
 * struct lookout - one rule, for one of its metrics on one sheet
 * @rule: which
 * @own: that metric's figure, or none for a rule about missing time
 * @with: that of the rule's member of this name, if it has one
 * @steady: likewise
 * @per: likewise
 * @all: the time that is missing in all places at once
 */
struct lookout {
	const struct rule *rule;
	struct trails own, with, steady;
	const struct figure *per;
	struct trail all;
};

struct lookouts {
	struct lookout *item;
	size_t count;
};

/* Add those that the figures of a sheet allow for, and that are not there yet. */
void lookouts_fit(struct lookouts *lookouts, const struct library *library, const struct sheet *sheet,
		  const struct figures *figures);
/* Once the tallies have the interval */
void lookouts_take(struct lookouts *lookouts, const struct sheet *sheet, struct moment moment);
/* No place has readings for this time. */
void lookouts_blank(struct lookouts *lookouts, struct moment moment);
void lookouts_finish(struct lookouts *lookouts);
void lookouts_free(struct lookouts *lookouts);

/* A place is there, but has no value at all. */
bool reading_is_blank(const struct reading *reading);

#endif /* _EPISODE_H */
