// SPDX-License-Identifier: GPL-2.0
/* Lists of strings. */
#include "lib/base/list.h"

void strings_add(struct strings *list, const char *text)
{
	push(list->item, list->count, xstrdup(text));
}

void strings_addf(struct strings *list, const char *fmt, ...)
{
	push(list->item, list->count, formatted(fmt));
}

bool strings_add_once(struct strings *list, const char *text)
{
	if (strings_has(list, text))
		return false;
	strings_add(list, text);
	return true;
}

int strings_find(const struct strings *list, const char *text,
		 int (*compare)(const char *, const char *))
{
	for (size_t i = 0; i < list->count; i++)
		if (!compare(list->item[i], text))
			return i;
	return -1;
}

bool strings_has(const struct strings *list, const char *text)
{
	return strings_find(list, text, strcmp) >= 0;
}

char *strings_join(const struct strings *list, const char *separator)
{
	char *text = NULL;

	for (size_t i = 0; i < list->count; i++)
		append(&text, separator, "%s", list->item[i]);
	return text ?: xstrdup("");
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

void strings_truncate(struct strings *list, size_t count)
{
	while (list->count > count)
		free(list->item[--list->count]);
}

void strings_free(struct strings *list)
{
	strings_truncate(list, 0);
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
