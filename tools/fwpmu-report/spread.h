/* SPDX-License-Identifier: GPL-2.0 */
/* Percentiles of any number of values, in bounded memory. */
#ifndef REPORT_SPREAD_H
#define REPORT_SPREAD_H

#include "lib/base/memory.h"

/* Values are exact until there are this many different ones; then their last bits go. */
#define SPREAD_BINS	4096

struct spread_bin {
	double value;
	u64 count;
};

struct spread {
	struct spread_bin *bin;
	size_t bins;
	u64 count;
	unsigned int dropped_bits;
};

void spread_add(struct spread *spread, double value);
/* These return NAN if there are no values.  A percentile is one of them: the nearest rank. */
double spread_median(struct spread *spread);
double spread_percentile(struct spread *spread, unsigned int percent);
void spread_free(struct spread *spread);

#endif /* REPORT_SPREAD_H */
