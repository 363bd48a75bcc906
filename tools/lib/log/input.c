// SPDX-License-Identifier: GPL-2.0
/* A file by lines or cells, in a buffer that does not grow. */
#include "lib/log/input.h"

#define BUFFER_SIZE	(2 * LOG_LINE_MAX)

void input_cut_off(struct input *in)
{
	/* Both a line and its interval may be found unfinished. */
	if (!in->cut_off)
		log_note(in->log, in->log->line,
			 "The log is cut off at its end; the unfinished reading is left out");
	in->cut_off = true;
}

void input_stray(struct input *in)
{
	log_note(in->log, in->log->line, "Lines that hold no reading are left out");
}

bool input_clock(struct input *in, const char *text, struct clock *clock)
{
	const char *fault = spelled_clock(text, &in->log->dates, clock);

	if (fault)
		log_fault(in->log, "'%.40s' %s", text, fault);
	return !fault;
}

bool input_refill(struct input *in)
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
		log_fault(in->log, "%s", strerror(errno));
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
	in->text = xcalloc(LOG_LINE_MAX + 2, 1);
	csv_init(&in->csv, 0);

	input_refill(in);
	if (memchr(in->buffer, 0, min_t(size_t, in->bytes, 64)))
		log_fault(in->log, "this is not UTF-8 text; unpack it, or save it as CSV in UTF-8");
	if (starts_with(in->buffer, BYTE_ORDER_MARK))
		in->next += strlen(BYTE_ORDER_MARK);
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

	if (!end && in->limit - in->next <= LOG_LINE_MAX && input_refill(in))
		end = memchr(in->next, in->line_end, in->limit - in->next);
	if (in->log->fault || in->next == in->limit)
		return false;

	in->log->line++;
	in->unfinished = !end;
	in->line = in->next;
	in->len = (end ?: in->limit) - in->line;
	in->next += in->len + !!end;
	if (in->len > LOG_LINE_MAX)
		log_fault(in->log, "it is longer than %d bytes", LOG_LINE_MAX);
	return !in->log->fault;
}

static void take_cell(void *text, size_t len, void *context)
{
	struct input *in = context;
	char *cell = in->text + in->used;

	if (in->cells == LOG_COLUMNS_MAX) {
		log_fault(in->log, "it has more than %d columns", LOG_COLUMNS_MAX);
		return;
	}
	if (len)
		memcpy(cell, text, len);
	cell[len] = '\0';
	in->used += len + 1;
	/* libcsv trims only what is not quoted. */
	in->cell[in->cells++] = len && (*cell == ' ' || cell[len - 1] == ' ') ? trim(cell) : cell;
}

/* Nothing in most lines is quoted or padded, and libcsv would take a third of a report's time. */
static bool split_plain(struct input *in, char separator)
{
	if (!in->len || strcspn(in->line, "\" \t\r\n") < in->len)
		return false;
	memcpy(in->text, in->line, in->len);
	in->text[in->len] = '\0';
	in->cell[in->cells++] = in->text;
	for (char *c = in->text; *c; c++) {
		if (*c != separator)
			continue;
		if (in->cells == LOG_COLUMNS_MAX)
			return false;
		*c = '\0';
		in->cell[in->cells++] = c + 1;
	}
	return true;
}

void input_split(struct input *in, char separator)
{
	/* perf pads its times, even where a space is the separator. */
	size_t indent = min(strspn(in->line, " "), in->len);

	in->cells = 0;
	csv_set_delim(&in->csv, separator);
	if (!split_plain(in, separator)) {
		in->cells = 0;
		in->used = 0;
		csv_parse(&in->csv, in->line + indent, in->len - indent, take_cell, NULL, in);
		csv_fini(&in->csv, take_cell, NULL, in);
	}
	in->all_cells = in->cells;
	while (in->cells && !*in->cell[in->cells - 1])
		in->cells--;
}

bool input_is_row(struct input *in)
{
	input_split(in, csv_get_delim(&in->csv));
	if (in->cells && *in->cell[0] != '#')
		return !in->log->fault;
	in->remark(in);
	return false;
}

bool input_row(struct input *in)
{
	while (input_line(in))
		if (input_is_row(in))
			return true;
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
