/* SPDX-License-Identifier: GPL-2.0 */
/* A table of text, and the one way to lay it out in columns. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "lib/base/list.h"

/* @width is that of its longest cell, or the least that was asked for. */
struct table_column {
	bool right;
	int width;
};

/* Add all columns, then the cells row by row */
struct table {
	struct table_column *column;	/* from left to right */
	size_t columns;
	struct strings cells;		/* the headings, and then each row */
	int space;			/* between two columns; 1 if it is not set */
};

/* A column of text, and one of numbers */
__printf(3, 4) void table_left(struct table *table, int width, const char *fmt, ...);
__printf(3, 4) void table_right(struct table *table, int width, const char *fmt, ...);
__printf(2, 3) void table_cell(struct table *table, const char *fmt, ...);
/* The table owns @text. */
void table_take(struct table *table, char *text);
void table_free(struct table *table);

#define __autotable __attribute__((__cleanup__(table_free)))

/* That of its lines */
int table_width(const struct table *table);
/* Set the most space, up to @most, with which the lines fit into @width. */
void table_spread(struct table *table, int most, int width);
/* The first column, and as many from *@first on as fit into @width.  *@first moves on. */
struct table table_part(const struct table *table, size_t *first, int width);
/* The headings, and then a line for each row */
struct strings table_lines(const struct table *table);
/* Each line comes after @indent, and is cut to @width unless that is 0. */
void table_print(const struct table *table, const char *indent, size_t width);

#endif /* BASE_TABLE_H */
