// SPDX-License-Identifier: GPL-2.0
/* Percentiles of any number of values, in bounded memory. */
#include <math.h>

#include "fwpmu-report/spread.h"

#define ROOM	(2 * SPREAD_BINS)

static int by_value(const void *a, const void *b)
{
	const struct spread_bin *left = a, *right = b;

	return (left->value > right->value) - (left->value < right->value);
}

/* Values with the same key share a bin.  The exponent alone leaves fewer than SPREAD_BINS. */
static u64 key_of(const struct spread *spread, double value)
{
	u64 bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits >> spread->dropped_bits;
}

/* The bins are sorted.  Of two that merge, the fuller one's value stands for both. */
static void merge(struct spread *spread)
{
	size_t kept = 0;

	for (size_t i = 0; i < spread->bins; i++) {
		struct spread_bin *next = &spread->bin[i], *last = &spread->bin[kept - !!kept];

		if (!kept || key_of(spread, last->value) != key_of(spread, next->value)) {
			spread->bin[kept++] = *next;
			continue;
		}
		if (next->count > last->count)
			last->value = next->value;
		last->count += next->count;
	}
	spread->bins = kept;
}

void spread_add(struct spread *spread, double value)
{
	if (spread->bins == ROOM) {
		sort(spread->bin, spread->bins, sizeof(*spread->bin), by_value, NULL);
		for (merge(spread); spread->bins > SPREAD_BINS; merge(spread))
			spread->dropped_bits++;
	}
	if (spread->bins == spread->count && !(spread->bins & (spread->bins - 1)))
		spread->bin = xgrow(spread->bin, 2 * spread->bins ?: 1, sizeof(*spread->bin));
	spread->bin[spread->bins++] = (struct spread_bin){ value, 1 };
	spread->count++;
}

/* The smallest value has rank 1. */
static double at_rank(struct spread *spread, u64 rank)
{
	sort(spread->bin, spread->bins, sizeof(*spread->bin), by_value, NULL);
	for (size_t i = 0; i < spread->bins; rank -= spread->bin[i++].count)
		if (rank <= spread->bin[i].count)
			return spread->bin[i].value;
	return NAN;
}

double spread_median(struct spread *spread)
{
	return at_rank(spread, (spread->count + 1) / 2) / 2 + at_rank(spread, spread->count / 2 + 1) / 2;
}

double spread_percentile(struct spread *spread, unsigned int percent)
{
	return at_rank(spread, DIV_ROUND_UP(spread->count * percent, 100));
}

void spread_free(struct spread *spread)
{
	free(spread->bin);
}
