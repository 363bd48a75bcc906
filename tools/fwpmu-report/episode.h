/* SPDX-License-Identifier: GPL-2.0 */
/* The stretches of time in which a rule holds, found in one pass and in bounded memory. */
#ifndef _EPISODE_H
#define _EPISODE_H

#include "fwpmu-report/tally.h"
#include "lib/model/rule.h"

#define COMPANY_NAMED	3

/* An interval, on the clock that does not jump and by its end on the log's own */
struct period {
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
 * @work_before: the usual value of the rule's steady metric, for a rise of its other one
 * @work: the total of that metric meanwhile
 * @place: of a jump that has ended
 * @after_gap: it may have begun at any time in that, and so only seems to begin with others
 * @judged: its company is known
 * @company: the places in which the rule's other metric rose most meanwhile
 * @company_count: in how many it did
 */
struct episode {
	u64 intervals;
	double began, ended, from;
	struct clock first, last;
	double peak, usual, total, evidence, strength;
	double work_before, work;
	size_t place;
	bool after_gap, judged;
	struct companion {
		size_t place;
		double usual, value;
	} company[COMPANY_NAMED];
	size_t company_count;
};

/* One place.  @wobble is the mean distance from @usual of the values @seen, the last @read then. */
struct trail {
	double usual, wobble, read;
	u64 seen;
	struct episode now, strongest;
	u64 episodes;
};

/* A figure in each place, at how many @times its usual value it has jumped, and its @recent jumps */
struct trails {
	const struct figure *figure;
	double times;
	struct trail *place;
	size_t count;
	struct episode *recent;
	size_t recent_count;
};

/**
 * struct lookout - one rule, for one of its metrics on one sheet
 * @rule: which
 * @own: that metric's figure, or none for a rule about missing time
 * @with: that of the rule's member of this name, if it has one
 * @steady: likewise, or else its own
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
void lookouts_take(struct lookouts *lookouts, const struct sheet *sheet, struct period period);
/* No place has readings for this time. */
void lookouts_blank(struct lookouts *lookouts, struct period period);
void lookouts_finish(struct lookouts *lookouts);
void lookouts_free(struct lookouts *lookouts);

/* A place is there, but has no value at all. */
bool reading_is_blank(const struct reading *reading);

#endif /* _EPISODE_H */
