/* SPDX-License-Identifier: GPL-2.0 */
/* Two reports, like against like. */
#ifndef _COMPARE_H
#define _COMPARE_H

#include "fwpmu-report/report.h"

#define MOVERS_MAX	3

/* Numbers before and after.  Each is NAN where there is none. */
struct shift {
	double value[2], amount, percent;
	const char *verdict;	/* "better", "worse" or NULL */
};

/**
 * struct change - one metric in two reports
 * @figure: in each, on the same kind of place; NULL where there is none
 * @whole: for the whole machine
 * @movers: the places that did most to it
 * @mover_count: how many
 */
struct change {
	const struct figure *figure[2];
	struct shift whole;
	struct mover {
		const char *id;
		struct shift shift;
	} movers[MOVERS_MAX];
	size_t mover_count;
};

struct comparison {
	struct change *changes;
	size_t count;
	struct strings notes;
};

/* A change for each metric that either has */
struct comparison comparison_of(const struct report *pair);
void comparison_free(struct comparison *comparison);

#define __autocomparison __attribute__((__cleanup__(comparison_free)))

static inline const struct figure *change_figure(const struct change *change)
{
	return change->figure[0] ?: change->figure[1];
}

#endif /* _COMPARE_H */
