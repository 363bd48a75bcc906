/* SPDX-License-Identifier: GPL-2.0 */
/* Messages, memory, numbers and lists of strings. */
#ifndef UTIL_H
#define UTIL_H

#include <stdarg.h>
#include <fwpmu/pure.h>

/* One line on standard error.  die() then exits with 1. */
__printf(1, 2) void note(const char *fmt, ...);
__printf(1, 2) _Noreturn void die(const char *fmt, ...);

/* These die when memory runs out.  xgrow() resizes an array. */
void *xcalloc(size_t count, size_t size);
void *xgrow(void *array, size_t count, size_t size);
char *xstrdup(const char *text);
__printf(1, 2) char *xasprintf(const char *fmt, ...);
__printf(1, 0) char *xvasprintf(const char *fmt, va_list args);
/* Add to a string that is NULL at first, with @separator between the pieces. */
__printf(3, 4) void append(char **list, const char *separator, const char *fmt, ...);

static inline void free_pointer(void *pointer)
{
	free(*(void **)pointer);
}

/* A local pointer that is freed when it goes out of scope */
#define __autofree __attribute__((__cleanup__(free_pointer)))

/* A copy of text that somebody else wrote, fit for a terminal. */
char *clean_copy(const char *text, size_t len);
/* Cut white space off both ends, in place. */
char *trim(char *text);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
const char *plural(u64 count);

/* Decimal, or hexadecimal after 0x: no sign, no octal and nothing left over. */
bool parse_u64(const char *text, u64 *value);
/* Hexadecimal, with or without 0x. */
bool parse_hex(const char *text, u64 *value);

struct strings {
	char **item;
	size_t count;
};

void strings_add(struct strings *list, const char *text);
__printf(2, 3) void strings_addf(struct strings *list, const char *fmt, ...);
bool strings_has(const struct strings *list, const char *text);
struct strings strings_split(const char *text, const char *separators);
void strings_free(struct strings *list);
/* " (did you mean X?)" if an item looks like a slip away from @word, or "". */
char *strings_suggest(const struct strings *list, const char *word);

#define __autostrings __attribute__((__cleanup__(strings_free)))

#endif /* UTIL_H */
