// SPDX-License-Identifier: GPL-2.0
/* A report for a terminal, or for a mail. */
#include "output/report.h"
#include "output/terminal.h"

#define WIDTH	80

/* What was printed last, so that unlike things get a line between them */
static enum { NOTHING, TITLE, HEADING, TEXT, TABLE } last;

static void heading(struct page *page, int level, const char *text)
{
	fprintf(page->out, "%s%s\n", last == NOTHING ? "" : "\n", text);
	last = level == 1 ? TITLE : HEADING;
}

static void paragraph(struct page *page, const char *text)
{
	if (last == TABLE || last == HEADING)
		fputc('\n', page->out);
	print_wrapped("", text);
	last = TEXT;
}

static void table(struct page *page, json_t *rows, size_t left, size_t right)
{
	size_t columns = json_array_size(json_array_get(rows, 0)), all = 0, i, j;
	int *width = xcalloc(columns, sizeof(*width));
	json_t *row, *cell;
	int space;

	json_array_foreach(rows, i, row)
		json_array_foreach(row, j, cell)
			width[j] = max_t(int, width[j], json_string_length(cell));
	for (j = 0; j < columns; j++)
		all += width[j];
	space = all + 3 * columns <= WIDTH ? 3 : all + 2 * columns <= WIDTH ? 2 : 1;

	if (last == TABLE)
		fputc('\n', page->out);
	json_array_foreach(rows, i, row) {
		json_array_foreach(row, j, cell) {
			bool text = j < left || j >= right;

			fprintf(page->out, "%*s%*s", j ? space : min(space, 2), "",
				!text ? width[j] : j + 1 < columns ? -width[j] : 0, json_string_value(cell));
		}
		fputc('\n', page->out);
	}
	free(width);
	last = TABLE;
}

void report_text(json_t *document)
{
	struct page page = {
		.heading = heading, .text = paragraph, .verdict = paragraph, .table = table,
		.brief = true, .out = stdout,
	};

	report_show(&page, document);
}
