/* SPDX-License-Identifier: GPL-2.0 */
/* Moments and lengths of time, as a report writes them.  All strings are to free. */
#ifndef _CLOCK_H
#define _CLOCK_H

#include "lib/log/spelling.h"

#define HOUR	3600
#define DAY	86400

/* As strftime() gives it; "+H:MM:SS" in a log without dates */
char *clock_text(struct clock clock, const char *format);
/* ISO 8601, with a zone if it has one */
char *clock_iso(struct clock clock);
/* "45 min" */
char *duration(double seconds);

static inline struct clock clock_before(struct clock clock, double seconds)
{
	clock.shown -= seconds;
	return clock;
}

#endif /* _CLOCK_H */
