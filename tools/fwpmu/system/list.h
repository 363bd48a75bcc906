/* SPDX-License-Identifier: GPL-2.0 */
/* Lists of strings. */
#ifndef SYSTEM_LIST_H
#define SYSTEM_LIST_H

#include "system/text.h"

struct strings {
	char **item;
	size_t count;
};

void strings_add(struct strings *list, const char *text);
__printf(2, 3) void strings_addf(struct strings *list, const char *fmt, ...);
bool strings_has(const struct strings *list, const char *text);
struct strings strings_split(const char *text, const char *separators);
void strings_free(struct strings *list);
/* " (did you mean X?)" for the item that begins most like @word, or "". */
char *strings_suggest(const struct strings *list, const char *word);

#define __autostrings __attribute__((__cleanup__(strings_free)))

#endif /* SYSTEM_LIST_H */
