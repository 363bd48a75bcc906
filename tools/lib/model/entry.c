// SPDX-License-Identifier: GPL-2.0
/* One entry of a file of metrics, and its members. */
#include <math.h>

#include "lib/model/entry.h"

#define EACH_MAX	64

void *owned(struct library *library, void *memory)
{
	return *push(library->owned, library->owned_count, memory);
}

char *member(struct entry *entry, const char *key, const char *fallback)
{
	char *filled = NULL;
	json_t *json = json_object_get(entry->json, key);
	const char *text = json_string_value(json) ?: fallback, *hole;

	if (json && !json_is_string(json) && !entry->fault)
		entry->fault = xasprintf("%s is not a string", key);
	if (!text)
		return NULL;
	for (int n = 0; entry->each && n < EACH_MAX && (hole = strstr(text, "{}")); n++) {
		append(&filled, "", "%.*s%s", (int)(hole - text), text, entry->each);
		text = hole + 2;
	}
	append(&filled, "", "%s", text);
	for (char *c = filled; (c = strpbrk(c, "\t\r\n"));)
		*c = ' ';
	return owned(entry->library, cleaned(filled));
}

struct strings owned_list(struct library *library, struct strings list)
{
	for_each(item, list.item, list.count)
		owned(library, *item);
	owned(library, list.item);
	return list;
}

struct strings members(struct entry *entry, const char *key)
{
	return owned_list(entry->library, strings_split(member(entry, key, ""), ";|"));
}

double member_number(struct entry *entry, const char *key, double fallback)
{
	char *text = member(entry, key, NULL), *end;
	double number;

	if (!text)
		return fallback;
	number = strtod(text, &end);
	if (!entry->fault && (end == text || *end || !isfinite(number) || number < 0))
		entry->fault = xasprintf("%s is not a number of 0 or more", key);
	return number;
}

struct strings member_metrics(struct entry *entry, const char *key)
{
	struct strings names = members(entry, key);
	struct strings all = {};

	for (size_t i = 0; i < names.count; i++) {
		struct strings some __autostrings = library_select(entry->library, names.item[i]);

		if (!some.count && !entry->fault)
			entry->fault = xasprintf("%s: no metric %s is defined above", key,
						 names.item[i]);
		for (size_t j = 0; j < some.count; j++)
			strings_add_once(&all, some.item[j]);
	}
	return owned_list(entry->library, all);
}
