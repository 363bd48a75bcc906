// SPDX-License-Identifier: GPL-2.0
/* Lists of strings. */
#include "system/list.h"

void strings_add(struct strings *list, const char *text)
{
	/* Double at each power of two, which saves keeping the capacity. */
	if (!(list->count & (list->count - 1)))
		list->item = xgrow(list->item, 2 * list->count ?: 1, sizeof(*list->item));
	list->item[list->count++] = xstrdup(text);
}

void strings_addf(struct strings *list, const char *fmt, ...)
{
	char *text __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	text = xvasprintf(fmt, args);
	va_end(args);
	strings_add(list, text);
}

bool strings_has(const struct strings *list, const char *text)
{
	for (size_t i = 0; i < list->count; i++)
		if (!strcmp(list->item[i], text))
			return true;
	return false;
}

struct strings strings_split(const char *text, const char *separators)
{
	char *copy __autofree = xstrdup(text);
	struct strings list = {};
	char *rest = copy, *word;

	while ((word = strsep(&rest, separators))) {
		word = trim(word);
		if (*word)
			strings_add(&list, word);
	}
	return list;
}

void strings_free(struct strings *list)
{
	while (list->count)
		free(list->item[--list->count]);
	free(list->item);
	list->item = NULL;
}

char *strings_suggest(const struct strings *list, const char *word)
{
	/* As a shell completes: the longest beginning that an item has, down to half the word */
	for (size_t len = strlen(word); len && 2 * len >= strlen(word); len--)
		for (size_t i = 0; i < list->count; i++)
			if (!strncasecmp(list->item[i], word, len))
				return xasprintf(" (did you mean %s?)", list->item[i]);
	return xstrdup("");
}
