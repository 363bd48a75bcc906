// SPDX-License-Identifier: GPL-2.0
/* Allocation that dies when memory runs out. */
#include "system/memory.h"

static void *allocated(void *memory)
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
	va_list args;
	char *text;

	va_start(args, fmt);
	text = xvasprintf(fmt, args);
	va_end(args);
	return text;
}
