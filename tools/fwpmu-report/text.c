// SPDX-License-Identifier: GPL-2.0
/* A report for a terminal, or for a mail. */
#include "fwpmu-report/output.h"
#include "fwpmu-report/page.h"
#include "lib/base/terminal.h"

#define WIDTH	80

/* What was printed last, so that unlike things get a line between them */
static enum { NOTHING, TITLE, HEADING, TEXT, TABLE } last;

static void heading(struct page *page, int level, const char *text)
{
	printf("%s%s\n", last == NOTHING ? "" : "\n", text);
	last = level == 1 ? TITLE : HEADING;
}

static void paragraph(struct page *page, const char *text)
{
	if (last == TABLE || last == HEADING)
		putchar('\n');
	print_wrapped("", text);
	last = TEXT;
}

static void table(struct page *page, struct table *table)
{
	if (last == TABLE)
		putchar('\n');
	table_spread(table, 3, WIDTH - strlen("   "));
	table_print(table, table->space > 1 ? "  " : " ", 0);
	last = TABLE;
}

void report_text(const struct report *reports, size_t count)
{
	struct page page = {
		.heading = heading, .text = paragraph, .verdict = paragraph, .table = table,
		.brief = true,
	};

	page_show(&page, reports, count);
}
