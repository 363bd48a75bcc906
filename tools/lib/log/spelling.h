/* SPDX-License-Identifier: GPL-2.0 */
/* Numbers and dates, as programs write them and as spreadsheets save them again. */
#ifndef LOG_SPELLING_H
#define LOG_SPELLING_H

#include "lib/base/text.h"

enum date_order { DATES_UNKNOWN, DAY_FIRST, MONTH_FIRST };

/**
 * struct clock - a moment as a log shows it
 * @shown: its date and time, in seconds as if they were UTC
 * @dated: if not, @shown counts from the log's start
 * @zoned: the log says how far it is from UTC
 * @offset: that, in seconds
 */
struct clock {
	double shown;
	bool dated, zoned;
	int offset;
};

/* Without a zone, as it is shown */
static inline double clock_utc(struct clock clock)
{
	return clock.shown - clock.offset;
}

/* These return NULL, or what is wrong with @text as the rest of a sentence. */
const char *spelled_count(const char *text, bool hex, u64 *count);
/* @point is the log's decimal mark, which settles 1,234. */
const char *spelled_real(const char *text, char point, double *real);
/* A date that can be read only one way settles *@order for those after it. */
const char *spelled_clock(const char *text, enum date_order *order, struct clock *clock);

#endif /* LOG_SPELLING_H */
