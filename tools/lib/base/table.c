// SPDX-License-Identifier: GPL-2.0
/* A table of text, laid out by libsmartcols. */
#include <libsmartcols/libsmartcols.h>

#include "lib/base/table.h"

void table_take(struct table *table, char *text)
{
	struct table_column *column = &table->column[table->cells.count % table->columns];

	column->width = max_t(int, column->width, text_width(text));
	push(table->cells.item, table->cells.count, text);
}

void table_cell(struct table *table, const char *fmt, ...)
{
	table_take(table, formatted(fmt));
}

void table_left(struct table *table, int width, const char *fmt, ...)
{
	push(table->column, table->columns, (struct table_column){ false, width });
	table_take(table, formatted(fmt));
}

void table_right(struct table *table, int width, const char *fmt, ...)
{
	push(table->column, table->columns, (struct table_column){ true, width });
	table_take(table, formatted(fmt));
}

void table_free(struct table *table)
{
	strings_free(&table->cells);
	free(table->column);
	*table = (struct table){};
}

int table_width(const struct table *table)
{
	int width = 0;

	for (size_t i = 0; i < table->columns; i++)
		width += table->column[i].width + (i ? table->space ?: 1 : 0);
	return width;
}

void table_spread(struct table *table, int most, int width)
{
	for (table->space = most; table->space > 1 && table_width(table) > width;)
		table->space--;
}

struct table table_part(const struct table *table, size_t *first, int width)
{
	struct table part = {};
	size_t from = *first;

	push(part.column, part.columns, table->column[0]);
	do
		push(part.column, part.columns, table->column[(*first)++]);
	while (*first < table->columns &&
	       table_width(&part) + 1 + table->column[*first].width <= width);
	for (size_t i = 0; i < table->cells.count; i++)
		if (i % table->columns == 0 ||
		    (i % table->columns >= from && i % table->columns < *first))
			strings_add(&part.cells, table->cells.item[i]);
	return part;
}

struct strings table_lines(const struct table *table)
{
	char *text __autofree = NULL;
	char *separator __autofree = xasprintf("%*s", table->space ?: 1, "");
	struct libscols_table *scols = allocated(scols_new_table());
	struct libscols_line *line = NULL;
	struct strings lines = {};

	/* Headings go in as a row: the library would take an empty one for none. */
	scols_table_enable_noheadings(scols, true);
	scols_table_enable_noencoding(scols, true);
	scols_table_set_termforce(scols, SCOLS_TERMFORCE_NEVER);
	scols_table_set_column_separator(scols, separator);
	for_each(c, table->column, table->columns)
		allocated(scols_table_new_column(scols, "", c->width, c->right ? SCOLS_FL_RIGHT : 0));
	for (size_t i = 0; i < table->cells.count; i++) {
		if (i % table->columns == 0)
			line = allocated(scols_table_new_line(scols, NULL));
		scols_line_set_data(line, i % table->columns, table->cells.item[i]);
	}
	scols_print_table_to_string(scols, &text);
	scols_unref_table(scols);

	for (char *rest = allocated(text); lines.count < table->cells.count / table->columns;) {
		char *one = strsep(&rest, "\n");

		trim(one);
		strings_add(&lines, one);
	}
	return lines;
}

void table_print(const struct table *table, const char *indent, size_t width)
{
	struct strings lines __autostrings = table_lines(table);

	for (size_t i = 0; i < lines.count; i++) {
		const char *line = lines.item[i];
		bool cut = width > strlen("...") && text_width(line) > width;
		size_t room = cut ? width - strlen("...") : SIZE_MAX;

		printf("%s%.*s%s\n", indent, (int)text_fit(line, &room), line, cut ? "..." : "");
	}
}
