// SPDX-License-Identifier: GPL-2.0
/* Strings, and the numbers in them. */
#include <ctype.h>
#include <fwpmu/text.h>

#include "lib/base/text.h"

void append(char **list, const char *separator, const char *fmt, ...)
{
	char *before __autofree = *list;
	char *piece __autofree = formatted(fmt);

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

char *cleaned(char *text)
{
	fwpmu_text_clean(text, strlen(text));
	return text;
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
