// SPDX-License-Identifier: GPL-2.0
/* One line on a terminal that says how long work is getting on. */
#include <math.h>
#include <time.h>
#include <unistd.h>

#include "lib/base/progress.h"

#define PAUSE_SECONDS	0.2

static int width;	/* of the line that is showing */

double monotonic_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

void sleep_until(double seconds)
{
	struct timespec until = { seconds, (seconds - floor(seconds)) * 1e9 };

	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
		;
}

void progress(const char *fmt, ...)
{
	double now = monotonic_seconds();
	static double due;
	char line[80];
	va_list args;

	if (!due)
		due = isatty(STDERR_FILENO) ? now + PAUSE_SECONDS : INFINITY;
	if (now < due)
		return;
	due = now + PAUSE_SECONDS;

	va_start(args, fmt);
	vsnprintf(line, sizeof(line), fmt, args);
	va_end(args);
	width = fprintf(stderr, "\r%-*s", width, line) - 1;
}

void progress_end(void)
{
	if (width > 0)
		fprintf(stderr, "\r%*s\r", width, "");
	width = 0;
}
