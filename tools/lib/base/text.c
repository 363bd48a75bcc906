// SPDX-License-Identifier: GPL-2.0
/* Strings, and the numbers in them. */
#include <ctype.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#include "lib/base/text.h"

void append(char **list, const char *separator, const char *fmt, ...)
{
	char *before __autofree = *list;
	char *piece __autofree = formatted(fmt);

	*list = before ? xasprintf("%s%s%s", before, separator, piece) : xstrdup(piece);
}

/*
 * Text is UTF-8 whatever the user's locale, also for libsmartcols.  On a system
 * that lacks this locale, nothing but ASCII is printable.
 */
__attribute__((__constructor__)) static void use_utf8(void)
{
	setlocale(LC_CTYPE, "C.UTF-8");
}

/* The C library calls them printable, but they reorder the text around them, or hide in it. */
static bool misleads(wchar_t c)
{
	return wcschr(L"\u061c\u200b\u200e\u200f\ufeff", c) || (c >= 0x202a && c <= 0x202e) ||
	       (c >= 0x2060 && c <= 0x206f);
}

/* The bytes of the printable character at @text, or 0.  *@width is its columns. */
static size_t character(const char *text, size_t len, int *width)
{
	wchar_t c;
	size_t size = mbrtowc(&c, text, len, &(mbstate_t){});
	bool good = size <= len && iswprint(c) && !misleads(c);

	*width = good ? wcwidth(c) : 1;
	return good ? size : 0;
}

static char *clean(char *text, size_t len)
{
	int width;

	for (size_t i = 0, size; i < len; i += size ?: 1) {
		size = character(text + i, len - i, &width);
		if (!size)
			text[i] = '?';
	}
	return text;
}

char *clean_copy(const char *text, size_t len)
{
	return clean(memcpy(xcalloc(len + 1, 1), len ? text : "", len), len);
}

char *cleaned(char *text)
{
	return clean(text, strlen(text));
}

size_t text_fit(const char *text, size_t *columns)
{
	size_t len = strlen(text), at = 0, taken = 0;

	while (at < len) {
		int width;
		size_t size = character(text + at, len - at, &width) ?: 1;

		if (taken + width > *columns)
			break;
		taken += width;
		at += size;
	}
	*columns = taken;
	return at;
}

size_t text_width(const char *text)
{
	size_t columns = SIZE_MAX;

	text_fit(text, &columns);
	return columns;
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
