// SPDX-License-Identifier: GPL-2.0
/* Events as text, with no PMU to ask. */
#include "lib/system/event_text.h"

void event_text_parse(struct event_text *event, const char *text)
{
	char *copy __autofree = xstrdup(text);
	struct strings terms __autostrings = {};
	char *inner = strchr(copy, '/');

	*event = (struct event_text){};
	if (inner) {
		*inner++ = '\0';
		event->pmu = xstrdup(copy);
		*strchrnul(inner, '/') = '\0';
	}
	terms = strings_split(inner ?: copy, ",");
	for (size_t i = 0; i < terms.count; i++) {
		char *term = terms.item[i], *value = strchr(term, '=');
		u64 number;

		if (value && parse_u64(value + 1, &number))
			strings_addf(&event->terms, "%.*s=%llu", (int)(value - term), term, number);
		else
			strings_add(&event->terms, term);
	}
}

char *event_text_take(struct event_text *event, const char *name)
{
	struct strings *terms = &event->terms;
	size_t len = strlen(name);

	for (size_t i = 0; i < terms->count; i++) {
		char *term = terms->item[i];

		if (strncasecmp(term, name, len) || term[len] != '=')
			continue;
		terms->item[i] = terms->item[--terms->count];
		return memmove(term, term + len + 1, strlen(term + len));
	}
	return NULL;
}

static int name_first(const void *a, const void *b)
{
	const char *left = *(char *const *)a, *right = *(char *const *)b;

	return !!strchr(left, '=') - !!strchr(right, '=') ?: strcasecmp(left, right);
}

char *event_text_column(struct event_text *event)
{
	sort(event->terms.item, event->terms.count, sizeof(char *), name_first, NULL);
	return strings_join(&event->terms, ",");
}

void event_text_free(struct event_text *event)
{
	free(event->pmu);
	strings_free(&event->terms);
}
