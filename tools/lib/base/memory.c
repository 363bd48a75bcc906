// SPDX-License-Identifier: GPL-2.0
/* Dying with a message, and allocation that does so when memory runs out. */
#include <err.h>

#include "lib/base/memory.h"

void *allocated(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	return allocated(calloc(count ?: 1, size));
}

void *xgrow(void *array, size_t count, size_t size)
{
	return allocated(reallocarray(array, count, size));
}

/* Doubling at each power of two saves keeping the capacity. */
void *with_room(void *array, size_t count, size_t size)
{
	return count & (count - 1) ? array : xgrow(array, 2 * count ?: 1, size);
}

char *xstrdup(const char *text)
{
	return allocated(strdup(text));
}

char *xvasprintf(const char *fmt, va_list args)
{
	char *text;

	return allocated(vasprintf(&text, fmt, args) < 0 ? NULL : text);
}

char *xasprintf(const char *fmt, ...)
{
	return formatted(fmt);
}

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
	verrx(EXIT_FAILURE, fmt, args);
}
