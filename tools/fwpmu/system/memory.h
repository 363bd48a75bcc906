/* SPDX-License-Identifier: GPL-2.0 */
/* Allocation that dies when memory runs out. */
#ifndef SYSTEM_MEMORY_H
#define SYSTEM_MEMORY_H

#include "system/message.h"

/* xgrow() resizes an array. */
void *xcalloc(size_t count, size_t size);
void *xgrow(void *array, size_t count, size_t size);
char *xstrdup(const char *text);
__printf(1, 2) char *xasprintf(const char *fmt, ...);
__printf(1, 0) char *xvasprintf(const char *fmt, va_list args);

static inline void free_pointer(void *pointer)
{
	free(*(void **)pointer);
}

/* A local pointer that is freed when it goes out of scope */
#define __autofree __attribute__((__cleanup__(free_pointer)))

#endif /* SYSTEM_MEMORY_H */
