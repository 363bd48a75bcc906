// SPDX-License-Identifier: GPL-2.0
/* Small text files that people edit. */
#include "lib/base/words.h"

char *read_text(const char *path)
{
	struct blob blob __autoblob = file_load(path);

	if (!blob.size)
		die("%s is empty", path);
	if (strlen(blob.data) < blob.size)
		die("%s should be plain text, but it has NUL bytes; save it as ASCII or UTF-8", path);
	return xstrdup(blob.data + (starts_with(blob.data, BYTE_ORDER_MARK) ? 3 : 0));
}

struct strings read_words(const char *path)
{
	char *text __autofree = read_text(path);
	struct strings words;

	for (char *comment = text; (comment = strchr(comment, '#'));)
		memset(comment, ' ', strcspn(comment, "\r\n"));
	words = strings_split(text, " \t\r\n,");
	if (!words.count)
		die("%s is empty", path);
	return words;
}

char *word_shown(const char *word)
{
	return clean_copy(word, strnlen(word, 40));
}

u64 word_number(const char *path, const char *word, u64 least, u64 most)
{
	u64 value;

	if (!parse_u64(word, &value) || value < least || value > most)
		die("%s: '%s' is not a whole number from %llu to %llu", path, word_shown(word),
		    least, most);
	return value;
}

u64 read_number(const char *dir, const char *file, u64 least, u64 most)
{
	char *path __autofree = xasprintf("%s/%s", dir, file);
	struct strings words __autostrings = read_words(path);

	if (words.count > 1)
		die("%s should hold one number, but '%s' follows '%s'", path,
		    word_shown(words.item[1]), word_shown(words.item[0]));
	return word_number(path, words.item[0], least, most);
}
