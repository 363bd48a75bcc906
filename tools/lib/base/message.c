// SPDX-License-Identifier: GPL-2.0
/* Messages on standard error. */
#include <err.h>

#include "lib/base/message.h"

void note(const char *fmt, ...)
{
	va_list args;

	fflush(stdout);
	va_start(args, fmt);
	vwarnx(fmt, args);
	va_end(args);
}

void die(const char *fmt, ...)
{
	va_list args;

	fflush(stdout);
	va_start(args, fmt);
	vwarnx(fmt, args);
	va_end(args);
	exit(EXIT_FAILURE);
}
