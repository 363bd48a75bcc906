// SPDX-License-Identifier: GPL-2.0
/* Small text files that people edit. */
#include "lib/base/script.h"
#include "lib/base/words.h"

struct strings read_lines(const char *path)
{
	struct strings lines = {};
	struct script script;

	script_open(&script, path);
	script.long_lines = true;
	for (const char *line; (line = script_next(&script));)
		strings_add(&lines, line);
	fclose(script.file);
	if (!lines.count)
		die("%s is empty", path);
	return lines;
}

struct strings read_words(const char *path)
{
	struct strings lines __autostrings = read_lines(path);
	char *text __autofree = strings_join(&lines, " ");
	struct strings words = strings_split(text, " \t,");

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
