// SPDX-License-Identifier: GPL-2.0
/* A report for a terminal, or for a mail. */
#include "fwpmu-report/forms.h"
#include "lib/base/terminal.h"

#define WIDTH	80

/* What was printed last, so that unlike things get a line between them */
static enum { NOTHING, TITLE, HEADING, TEXT, FINDING, TABLE } last;

static void heading(struct page *page, int level, const char *text)
{
	printf("%s%s\n", last == NOTHING ? "" : "\n", text);
	last = level == 1 ? TITLE : HEADING;
}

static void paragraph(struct page *page, const char *text)
{
	if (last == TABLE || last == HEADING || last == FINDING)
		putchar('\n');
	print_wrapped("", text);
	last = TEXT;
}

static void finding(struct page *page, const char *text, bool grave)
{
	if (last == TEXT || last == TABLE)
		putchar('\n');
	print_wrapped(grave ? "  ! " : "  - ", text);
	last = FINDING;
}

/* Columns that do not fit beside each other go on in another table below. */
static void table(struct page *page, struct table *table)
{
	int width = WIDTH - strlen("   ");

	for (size_t first = 1; first < table->columns; last = TABLE) {
		struct table part __autotable = table_part(table, &first,
							   table->column->width < width / 2 ? width : INT_MAX);

		if (last == TABLE || last == TITLE)
			putchar('\n');
		table_spread(&part, 3, width);
		table_print(&part, part.space > 1 ? "  " : " ", 0);
	}
}

void report_text(const struct reports *reports)
{
	struct page page = {
		.heading = heading, .text = paragraph, .verdict = paragraph, .finding = finding,
		.table = table, .brief = true,
	};

	page_show(&page, reports);
}
