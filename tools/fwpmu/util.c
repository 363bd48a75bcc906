// SPDX-License-Identifier: GPL-2.0
/* Messages, memory, numbers and lists of strings. */
#include <ctype.h>
#include <err.h>
#include <stdarg.h>
#include <fwpmu/text.h>

#include "util.h"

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
	vwarnx(fmt, args);
	va_end(args);
	exit(EXIT_FAILURE);
}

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

void append(char **list, const char *separator, const char *fmt, ...)
{
	char *before __autofree = *list;
	char *piece __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	piece = xvasprintf(fmt, args);
	va_end(args);
	*list = before ? xasprintf("%s%s%s", before, separator, piece) : xstrdup(piece);
}

char *clean_copy(const char *text, size_t len)
{
	char *copy = xcalloc(len + 1, 1);

	if (len)
		memcpy(copy, text, len);
	fwpmu_text_clean(copy, len);
	return copy;
}

char *trim(char *text)
{
	size_t len = strlen(text);

	while (len && isspace((unsigned char)text[len - 1]))
		text[--len] = '\0';
	while (isspace((unsigned char)*text))
		text++;
	return text;
}

bool starts_with(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

bool ends_with(const char *text, const char *end)
{
	size_t len = strlen(text), end_len = strlen(end);

	return len >= end_len && !strcmp(text + len - end_len, end);
}

const char *plural(u64 count)
{
	return count == 1 ? "" : "s";
}

static bool parse_digits(const char *text, const char *digits, int base, u64 *value)
{
	if (!*text || text[strspn(text, digits)])
		return false;
	errno = 0;
	*value = strtoull(text, NULL, base);
	return !errno;
}

bool parse_hex(const char *text, u64 *value)
{
	if (!strncasecmp(text, "0x", 2))
		text += 2;
	return parse_digits(text, "0123456789abcdefABCDEF", 16, value);
}

bool parse_u64(const char *text, u64 *value)
{
	if (!strncasecmp(text, "0x", 2))
		return parse_hex(text, value);
	return parse_digits(text, "0123456789", 10, value);
}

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

/* Levenshtein's distance, without regard to case */
static size_t edit_distance(const char *a, const char *b)
{
	size_t *row __autofree = xcalloc(strlen(b) + 1, sizeof(*row));
	size_t len = strlen(b), i;

	for (i = 0; i <= len; i++)
		row[i] = i;
	for (; *a; a++) {
		size_t diagonal = row[0]++;

		for (i = 1; i <= len; i++) {
			size_t replace = diagonal + !!strncasecmp(a, b + i - 1, 1);
			size_t insert = min(row[i], row[i - 1]) + 1;

			diagonal = row[i];
			row[i] = min(replace, insert);
		}
	}
	return row[len];
}

char *strings_suggest(const struct strings *list, const char *word)
{
	size_t limit = strlen(word) < 4 ? 2 : 3 + strlen(word) / 10;
	const char *best = NULL;

	for (size_t i = 0; i < list->count; i++) {
		size_t distance = edit_distance(word, list->item[i]);

		if (distance < limit) {
			limit = distance;
			best = list->item[i];
		}
	}
	return best ? xasprintf(" (did you mean %s?)", best) : xstrdup("");
}
