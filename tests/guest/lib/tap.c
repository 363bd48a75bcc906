// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tap.h"

static int tests, failures;

/* Every line is flushed, so that a forked child does not print it again. */
static void line(const char *fmt, va_list args, const char *why_skipped)
{
	vprintf(fmt, args);
	if (why_skipped)
		printf(" # SKIP %s", why_skipped);
	putchar('\n');
	fflush(stdout);
}

#define LINE(fmt, why_skipped) do {		\
	va_list args;				\
						\
	va_start(args, fmt);			\
	line(fmt, args, why_skipped);		\
	va_end(args);				\
} while (0)

static bool verdict(bool passed)
{
	failures += !passed;
	printf("%sok %d - ", passed ? "" : "not ", ++tests);
	return passed;
}

bool ok(bool passed, const char *name, ...)
{
	verdict(passed);
	LINE(name, NULL);
	return passed;
}

bool is(long long got, long long want, const char *name, ...)
{
	bool passed = verdict(got == want);

	LINE(name, NULL);
	if (!passed)
		diag("got %lld, want %lld", got, want);
	return passed;
}

bool at_most(long long got, long long limit, const char *name, ...)
{
	bool passed = verdict(got <= limit);

	LINE(name, NULL);
	diag("got %lld, limit %lld", got, limit);
	return passed;
}

bool is_str(const char *got, const char *want, const char *name, ...)
{
	bool passed = verdict(got && !strcmp(got, want));

	LINE(name, NULL);
	if (!passed)
		diag("got '%s', want '%s'", got ? got : "(nothing)", want);
	return passed;
}

void skip(const char *why, const char *name, ...)
{
	verdict(true);
	LINE(name, why);
}

void diag(const char *fmt, ...)
{
	fputs("# ", stdout);
	LINE(fmt, NULL);
}

void bail(const char *fmt, ...)
{
	fputs("Bail out! ", stdout);
	LINE(fmt, NULL);
	exit(1);
}

int done_testing(void)
{
	printf("1..%d\n", tests);
	return !!failures;
}
