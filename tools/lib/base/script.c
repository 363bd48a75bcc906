// SPDX-License-Identifier: GPL-2.0
/* Text files that people write, with one statement on each line. */
#include "lib/base/script.h"

void script_open(struct script *script, const char *path)
{
	*script = (struct script){ .file = fopen(path, "re"), .name = path };
	if (!script->file)
		die("cannot read %s: %s", path, strerror(errno));
}

void script_die(const struct script *script, const char *fmt, ...)
{
	char *cause __autofree = formatted(fmt);

	die("%s, line %u: %s", script->name, script->number, clean_copy(cause, strlen(cause)));
}

void script_check(const struct script *script, const char *problem)
{
	if (problem)
		script_die(script, "%s", problem);
}

/* A line ends with LF, CRLF or CR.  False at the end of the file. */
static bool read_line(struct script *script)
{
	bool comment = false;
	size_t len = 0;
	int c;

	script->number++;
	while ((c = getc(script->file)) != EOF && c != '\n' && c != '\r') {
		if (!c)
			script_die(script, "the file has NUL bytes; save it as ASCII or UTF-8");
		comment |= c == '#';
		if (comment)
			continue;
		if (len == (script->long_lines ? SCRIPT_LINE_MAX : SCRIPT_LINE_USUAL))
			script_die(script, "it is longer than %zu characters", len);
		script->line[len++] = c;
	}
	if (ferror(script->file))
		die("cannot read %s: %s", script->name, strerror(errno));
	script->line[len] = '\0';

	if (c == '\r') {
		c = getc(script->file);
		if (c != '\n')
			ungetc(c, script->file);
	}
	return c != EOF || len;
}

char *script_next(struct script *script)
{
	while (read_line(script)) {
		char *line = script->line;

		if (script->number == 1 && starts_with(line, BYTE_ORDER_MARK))
			line += strlen(BYTE_ORDER_MARK);
		line = trim(line);
		if (*line)
			return line;
	}
	return NULL;
}

char *script_title(const struct script *script, char *line)
{
	if (*line != '[')
		return NULL;
	if (!ends_with(line, "]"))
		script_die(script, "the closing ']' is missing");
	line[strlen(line) - 1] = '\0';
	return trim(line + 1);
}

struct strings script_words(const char *line)
{
	char *joined __autofree = xstrdup(line);
	char *out = joined;

	while (*line) {
		size_t gap = strspn(line, " \t");

		if (gap && (strchr(",=", line[gap]) || (out > joined && strchr(",=", out[-1]))))
			line += gap;
		else
			*out++ = *line++;
	}
	*out = '\0';
	return strings_split(joined, " \t");
}
