// SPDX-License-Identifier: GPL-2.0
/* Standard output as text. */
#include <unistd.h>

#include "lib/base/terminal.h"

#define TEXT_WIDTH	79

void print_wrapped(const char *lead, const char *text)
{
	struct strings words __autostrings = strings_split(text, " ");
	size_t indent = text_width(lead), column = indent;

	if (!words.count)
		return;
	fputs(lead, stdout);
	for (size_t i = 0; i < words.count; i++) {
		if (i && column + 1 + text_width(words.item[i]) > TEXT_WIDTH) {
			printf("\n%*s", (int)indent, "");
			column = indent;
		} else if (i) {
			column += printf(" ");
		}
		fputs(words.item[i], stdout);
		column += text_width(words.item[i]);
	}
	putchar('\n');
}

void print_member(const char *lead, json_t *object, const char *key, const char *separator)
{
	char *text __autofree = xstrdup(json_text(object, key));
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(object, key), i, item)
		append(&text, i ? separator : "", "%s", json_string_value(item));
	print_wrapped(lead, text);
}

void print_cell(const char *text)
{
	bool formula = *text && strchr("=+-@", *text);

	if (!formula && !strpbrk(text, ",;\"")) {
		fputs(text, stdout);
		return;
	}
	fputs(formula ? "\"'" : "\"", stdout);
	for (; *text; text++)
		printf("%s%c", *text == '"' ? "\"" : "", *text);
	putchar('"');
}

struct winsize terminal_size(void)
{
	struct winsize size = {};

	if (!isatty(STDOUT_FILENO))
		return size;
	/* A serial console does not know its size. */
	ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
	size.ws_col = size.ws_col ?: 80;
	return size;
}

void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		die("cannot write the output: %s", strerror(errno));
}
