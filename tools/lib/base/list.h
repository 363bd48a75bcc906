/* SPDX-License-Identifier: GPL-2.0 */
/* Lists of strings. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "lib/base/text.h"

struct strings {
	char **item;
	size_t count;
};

void strings_add(struct strings *list, const char *text);
__printf(2, 3) void strings_addf(struct strings *list, const char *fmt, ...);
/* False if the list has it already */
bool strings_add_once(struct strings *list, const char *text);
/* The index, or -1 */
int strings_find(const struct strings *list, const char *text,
		 int (*compare)(const char *, const char *));
bool strings_has(const struct strings *list, const char *text);
char *strings_join(const struct strings *list, const char *separator);
void strings_truncate(struct strings *list, size_t count);
struct strings strings_split(const char *text, const char *separators);
void strings_free(struct strings *list);
/* " (did you mean X?)" for the item that begins most like @word, or "". */
char *strings_suggest(const struct strings *list, const char *word);

#define __autostrings __attribute__((__cleanup__(strings_free)))

#endif /* BASE_LIST_H */
