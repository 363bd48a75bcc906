// SPDX-License-Identifier: GPL-2.0
/* Moments and lengths of time, as a report writes them. */
#include <math.h>
#include <time.h>

#include "fwpmu-report/clock.h"

char *clock_text(struct clock clock, const char *format)
{
	time_t time = llround(clock.shown);
	char text[64] = "";
	struct tm tm = {};

	if (!clock.dated)
		return xasprintf("+%lld:%02d:%02d", (long long)time / HOUR, (int)(time / 60 % 60),
				 (int)(time % 60));
	gmtime_r(&time, &tm);
	tm.tm_gmtoff = clock.offset;
	strftime(text, sizeof(text), format, &tm);
	return xstrdup(text);
}

char *clock_iso(struct clock clock)
{
	return clock_text(clock, !clock.zoned ? "%FT%T" : clock.offset ? "%FT%T%z" : "%FT%TZ");
}

char *duration(double seconds)
{
	return seconds < 120 ? xasprintf("%.3g s", seconds) :
	       seconds < 7200 ? xasprintf("%.3g min", seconds / 60) :
	       seconds < 172800 ? xasprintf("%.3g h", seconds / 3600) :
	       xasprintf("%.1f days", seconds / 86400);
}
