// SPDX-License-Identifier: GPL-2.0
/* A file by lines, cells or JSON records, in a buffer that does not grow. */
#include <ctype.h>

#include "source/log/reader.h"

#define BUFFER_SIZE	(2 * LOG_LINE_MAX)

void input_fault(struct input *in, const char *fmt, ...)
{
	char *cause __autofree = NULL;
	char *text __autofree = NULL;
	va_list args;

	if (in->log->fault)
		return;
	va_start(args, fmt);
	cause = xvasprintf(fmt, args);
	va_end(args);
	text = in->number ? xasprintf("line %llu: %s", in->number, cause) : xstrdup(cause);
	in->log->fault = clean_copy(text, strlen(text));
}

void input_cut_off(struct input *in)
{
	log_note(in->log, "The log is cut off at its end; the unfinished reading is left out.");
}

void input_stray(struct input *in)
{
	if (!in->strays++)
		log_note(in->log, "Lines that hold no reading are left out, the first being line %llu.",
			 in->number);
}

bool input_clock(struct input *in, const char *text, struct clock *clock)
{
	const char *fault = spelled_clock(text, &in->log->dates, clock);

	if (fault)
		input_fault(in, "'%.40s' %s", text, fault);
	return !fault;
}

/* Keep what is not yet taken, and add to it.  False if there is no more. */
static bool refill(struct input *in)
{
	size_t kept = in->limit - in->next, got;

	if (feof(in->file) || in->log->fault)
		return false;
	in->next = memmove(in->buffer, in->next, kept);
	got = fread(in->buffer + kept, 1, BUFFER_SIZE - kept, in->file);
	in->limit = in->buffer + kept + got;
	*in->limit = '\0';
	in->bytes += got;
	if (ferror(in->file))
		input_fault(in, "%s", strerror(errno));
	if (in->log->progress)
		in->log->progress(in->file, in->bytes);
	return got;
}

struct input *input_open(struct log *log, FILE *file)
{
	struct input *in = xcalloc(1, sizeof(*in));

	in->log = log;
	in->file = file;
	in->buffer = xcalloc(BUFFER_SIZE + 1, 1);
	in->next = in->buffer;
	in->limit = in->buffer;
	/* A step of input_record() adds a few bytes. */
	in->text = xcalloc(LOG_LINE_MAX + 16, 1);
	csv_init(&in->csv, 0);

	refill(in);
	if (memchr(in->buffer, 0, min_t(size_t, in->bytes, 64)))
		input_fault(in, "this is not UTF-8 text; unpack it, or save it as CSV in UTF-8");
	if (starts_with(in->buffer, "\ufeff"))
		in->next += strlen("\ufeff");
	in->line_end = !strchr(in->buffer, '\n') && strchr(in->buffer, '\r') ? '\r' : '\n';
	return in;
}

void input_close(struct input *in)
{
	csv_free(&in->csv);
	free(in->text);
	free(in->buffer);
	free(in);
}

bool input_line(struct input *in)
{
	char *end = memchr(in->next, in->line_end, in->limit - in->next);

	if (!end && in->limit - in->next <= LOG_LINE_MAX && refill(in))
		end = memchr(in->next, in->line_end, in->limit - in->next);
	if (in->log->fault || in->next == in->limit)
		return false;

	in->number++;
	in->unfinished = !end;
	in->line = in->next;
	in->len = (end ?: in->limit) - in->line;
	in->next += in->len + !!end;
	if (in->len > LOG_LINE_MAX)
		input_fault(in, "it is longer than %d bytes", LOG_LINE_MAX);
	return !in->log->fault;
}

static void take_cell(void *text, size_t len, void *context)
{
	struct input *in = context;
	char *cell = in->text + in->used;

	if (in->cells == LOG_COLUMNS_MAX) {
		input_fault(in, "it has more than %d columns", LOG_COLUMNS_MAX);
		return;
	}
	if (len)
		memcpy(cell, text, len);
	cell[len] = '\0';
	in->used += len + 1;
	/* libcsv trims only what is not quoted. */
	in->cell[in->cells++] = len && (*cell == ' ' || cell[len - 1] == ' ') ? trim(cell) : cell;
}

void input_split(struct input *in, char separator)
{
	/* perf pads its times, even where a space is the separator. */
	size_t indent = min(strspn(in->line, " "), in->len);

	in->cells = 0;
	in->used = 0;
	csv_set_delim(&in->csv, separator);
	csv_parse(&in->csv, in->line + indent, in->len - indent, take_cell, NULL, in);
	csv_fini(&in->csv, take_cell, NULL, in);
	in->all_cells = in->cells;
	while (in->cells && !*in->cell[in->cells - 1])
		in->cells--;
}

bool input_row(struct input *in)
{
	while (input_line(in)) {
		input_split(in, csv_get_delim(&in->csv));
		if (in->cells && *in->cell[0] != '#')
			return !in->log->fault;
		perf_read_start(in);
	}
	return false;
}

const char *input_cell(const struct input *in, int index)
{
	return index >= 0 && (size_t)index < in->cells ? in->cell[index] : "";
}

int input_find(const struct input *in, const char *heading)
{
	for (size_t i = 0; i < in->cells; i++)
		if (!strcasecmp(in->cell[i], heading))
			return i;
	return -1;
}

static int peek(struct input *in)
{
	return in->next < in->limit || refill(in) ? (unsigned char)*in->next : EOF;
}

static int take(struct input *in)
{
	int c = peek(in);

	in->next += c != EOF;
	in->number += c == in->line_end;
	return c;
}

static bool keep(struct input *in, int c)
{
	if (in->used >= LOG_LINE_MAX)
		input_fault(in, "a JSON object is longer than %d bytes", LOG_LINE_MAX);
	else if (c != EOF)
		in->text[in->used++] = c;
	return c != EOF && !in->log->fault;
}

static void keep_string(struct input *in)
{
	int c;

	keep(in, '"');
	while (keep(in, c = take(in)) && c != '"')
		if (c == '\\')
			keep(in, take(in));
}

/* lshwc -x writes bare hexadecimal, and perf the locale's decimal comma: quoted, they are JSON. */
static void keep_word(struct input *in, int c)
{
	keep(in, '"');
	while (keep(in, c)) {
		c = peek(in);
		if (c == ',') {
			take(in);
			if (isdigit(peek(in)))
				continue;
			keep(in, '"');
			keep(in, ',');
			return;
		}
		if (!isalnum(c) && c != '.' && c != '+' && c != '-')
			break;
		take(in);
	}
	keep(in, '"');
}

/* Between records: brackets of a list, or other lines such as perf's "# started on" */
static bool seek_record(struct input *in)
{
	int c;

	while ((c = peek(in)) != EOF && c != '{' && !in->log->fault) {
		if (c && strchr(" \t\r\n,[]}\x1e", c))
			take(in);
		else if (input_line(in))
			perf_read_start(in);
	}
	return c == '{';
}

static bool opens_list(struct input *in)
{
	in->text[in->used] = '\0';
	return ends_with(in->text + in->used - min_t(size_t, in->used, 20), "\"measurements\":") ||
	       ends_with(in->text + in->used - min_t(size_t, in->used, 20), "\"readings\":");
}

json_t *input_record(struct input *in)
{
	json_error_t error;
	json_t *record;
	int depth = 0;

	in->used = 0;
	if (!seek_record(in))
		return NULL;
	do {
		int c = take(in);

		if (c == EOF) {
			input_cut_off(in);
			in->unfinished = true;
			return NULL;
		} else if (c == '[' && opens_list(in)) {
			keep(in, '0');
			for (; depth; depth--)
				keep(in, '}');
		} else if (c == '"') {
			keep_string(in);
		} else if (isalnum(c) || c == '-') {
			keep_word(in, c);
		} else if (!isspace(c)) {
			depth += (c == '{') - (c == '}');
			keep(in, c);
		}
	} while (depth && !in->log->fault);

	record = json_loadb(in->text, in->used, 0, &error);
	if (!record)
		input_fault(in, "this is not JSON: %s", error.text);
	return record;
}
