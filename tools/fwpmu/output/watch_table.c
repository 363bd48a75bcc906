// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as tables: a row for each place, and a column for each metric. */
#include <math.h>

#include "output/watch.h"
#include "output/watch_bars.h"
#include "system/simfs.h"

#define CELL_SIZE	24
#define BAR_MIN		12
#define BAR_MAX		30
/* After its first ranking, a pipe has all rows already. */
#define PIPE_TOP	10

/* @key ranks it.  Without a @place, it is the sum of the others. */
struct row {
	char label[32];
	const struct place *place;
	double key;
	char (*cell)[CELL_SIZE];
};

/* A panel's figures as text.  @unit is that of all columns, if they have the same. */
struct table {
	const struct panel *panel;
	const struct figure **figure;
	size_t columns;
	const char *unit;
	struct row *rows;
	size_t count;
	int label_width;
};

/* Rates run to billions. */
static void write_cell(char *cell, const struct figure *figure, double value)
{
	const char *class = figure_class(figure, value), *prefix = "kMGTPE";

	if (class || !isfinite(value)) {
		snprintf(cell, CELL_SIZE, "%s", class ?: "-");
	} else if (fabs(value) < 1e5) {
		snprintf(cell, CELL_SIZE, "%.*f", figure->metric->decimals, value);
	} else {
		for (value /= 1e3; fabs(value) >= 999.995 && prefix[1]; prefix++)
			value /= 1e3;
		snprintf(cell, CELL_SIZE, fabs(value) < 1e3 ? "%.2f%c" : "%.3g%c", value, *prefix);
	}
}

static struct row *add_row(struct table *table, const struct place *place)
{
	struct row *row = &table->rows[table->count++];

	row->cell = xcalloc(table->columns, sizeof(*row->cell));
	for (size_t c = 0; c < table->columns; c++)
		write_cell(row->cell[c], table->figure[c], place_figure(place, table->figure[c]));
	return row;
}

/* A class, such as LSPR's, is a verdict on the whole machine: a ratio of sums. */
static void add_sum(struct table *table, const struct places *places)
{
	double *value __autofree = xcalloc(places->sheet->events.count, sizeof(*value));
	struct place sum = { .value = value };
	size_t answered = 0;
	struct row *row;

	for (size_t i = 0; i < places->count; i++) {
		if (places->place[i]->gap)
			continue;
		for (size_t c = 0; c < places->sheet->events.count; c++)
			value[c] += places->place[i]->value[c];
		sum.seconds = places->place[i]->seconds;
		answered++;
	}
	row = add_row(table, &sum);
	if (answered == places->count)
		snprintf(row->label, sizeof(row->label), "all");
	else
		snprintf(row->label, sizeof(row->label), "%u of %u", (u16)answered, (u16)places->count);
}

static struct table make_table(const struct panel *panel)
{
	const struct places *places = panel->watched->places;
	struct table table = { .panel = panel, .columns = panel->metrics.count };
	bool classes = false;

	table.figure = xcalloc(table.columns, sizeof(*table.figure));
	for (size_t c = 0; c < table.columns; c++) {
		const struct metric *metric;

		table.figure[c] = figures_find(&panel->watched->figures, panel->metrics.item[c]);
		metric = table.figure[c]->metric;
		table.unit = !c || (table.unit && !strcmp(table.unit, metric->unit)) ? metric->unit : NULL;
		classes |= metric->classes.count;
	}

	table.rows = xcalloc(places->count + 1, sizeof(*table.rows));
	if (classes && places->count > 1)
		add_sum(&table, places);
	for (size_t i = 0; i < places->count; i++) {
		struct row *row = add_row(&table, places->place[i]);

		row->place = places->place[i];
		snprintf(row->label, sizeof(row->label), "%s %s", places->scope->name,
			 row->place->spot.id);
	}
	for (size_t i = 0; i < table.count; i++)
		table.label_width = max_t(int, table.label_width, strlen(table.rows[i].label));
	return table;
}

/* Our own headings hold their unit, or need none. */
static char *heading(const struct table *table, size_t column)
{
	const struct metric *metric = table->figure[column]->metric;

	if (table->unit || !*metric->unit)
		return xstrdup(metric->heading);
	if (!strcmp(metric->unit, "%"))
		return xasprintf("%s%%", metric->heading);
	if (strcmp(metric->heading, metric->name))
		return xstrdup(metric->heading);
	return xasprintf("%s (%s)", metric->heading, metric->unit);
}

/* Wide enough for the usual figures, so that columns seldom move. */
static int column_width(const struct table *table, size_t column)
{
	char *text __autofree = heading(table, column);
	const struct metric *metric = table->figure[column]->metric;
	size_t width = max_t(size_t, strlen(text), metric->decimals + strlen("100"));

	for (size_t i = 0; i < metric->classes.count; i++)
		width = max(width, strlen(metric->classes.item[i]));
	for (size_t i = 0; i < table->count; i++)
		width = max(width, strlen(table->rows[i].cell[column]));
	return width;
}

static int by_key(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	if (!a->place || !b->place)
		return !b->place - !a->place;
	if (a->key != b->key)
		return a->key < b->key ? 1 : -1;
	return a->place->spot.number < b->place->spot.number ? -1 : 1;
}

/* Returns what a full bar stands for. */
static double rank_rows(struct table *table, const struct figure *rank)
{
	double full = strcmp(rank->metric->unit, "%") ? 0 : 100;

	for (size_t i = 0; i < table->count; i++) {
		struct row *row = &table->rows[i];
		double key = row->place ? place_figure(row->place, rank) : NAN;

		row->key = isnan(key) ? -INFINITY : key;
		full = max(full, row->key);
	}
	qsort(table->rows, table->count, sizeof(*table->rows), by_key);
	return full;
}

static char *title(const struct table *table, const struct figure *rank)
{
	const struct watched *watched = table->panel->watched;
	const struct view *view = table->panel->view;
	char *text = xasprintf("%s: %s", view ? view->name : "metrics", watched->places->name);

	if (watched->figures.machine)
		append(&text, ", ", "%s", watched->figures.machine);
	if (table->unit && *table->unit)
		append(&text, ", ", "in %s", table->unit);
	if (rank)
		append(&text, ", ", "ranked by %s", rank->metric->heading);
	return text;
}

/**
 * struct block - some of a table's columns, side by side
 * @first: the first of them
 * @end: the one after the last
 * @width: of each column of the table
 * @space: between two
 * @left: what they leave of a line
 */
struct block {
	size_t first, end;
	const int *width;
	int space;
	int left;
};

/* As many columns as fit, and at least one.  They close ranks if that saves a block. */
static struct block take_block(const struct table *table, const int *width, size_t first, int columns)
{
	struct block block;

	for (int space = 2; space; space--) {
		block = (struct block){ first, first, width, space, columns - 3 - table->label_width };
		while (block.end < table->columns &&
		       (block.end == first || width[block.end] + space <= block.left))
			block.left -= width[block.end++] + space;
		if (block.end == table->columns)
			break;
	}
	return block;
}

/* The headings, if there is no @row */
static char *block_line(const struct table *table, const struct block *block, const struct row *row)
{
	char *line = xasprintf("  %-*s", table->label_width, row ? row->label : "");

	for (size_t c = block->first; c < block->end; c++) {
		char *text __autofree = row ? NULL : heading(table, c);

		append(&line, "", "%*s", block->space + block->width[c], text ?: row->cell[c]);
	}
	return line;
}

static void add_block(struct screen *screen, const struct table *table, const struct block *block,
		      const struct figure *rank, double full, size_t rows)
{
	char *headings __autofree = block_line(table, block, NULL);
	char *name __autofree = title(table, rank);
	struct section *section = screen_section(screen);

	strings_add(&section->head, name);
	strings_add(&section->head, headings);
	for (size_t i = 0; i < min(rows, table->count); i++) {
		char *line __autofree = block_line(table, block, &table->rows[i]);
		char *rest __autofree = NULL;
		const struct row *row = &table->rows[i];
		enum gap gap = row->place ? row->place->gap : GAP_NONE;

		if (gap && block->left >= (int)strlen("  gap: outage"))
			rest = xasprintf("gap: %s", gap_name(gap));
		else if (!gap && rank && block->left >= BAR_MIN)
			rest = screen_bar(screen, min(block->left - 2, BAR_MAX), row->key / full);
		section_row(section, gap, "%s%s%s", line, rest ? "  " : "", rest ?: "");
	}
}

static void add_blocks(struct screen *screen, struct table *table, const struct figure *rank,
		       size_t rows)
{
	int *width __autofree = xcalloc(table->columns, sizeof(*width));
	double full = rank ? rank_rows(table, rank) : 0;
	struct block block = {};

	for (size_t c = 0; c < table->columns; c++)
		width[c] = column_width(table, c);
	while (block.end < table->columns) {
		block = take_block(table, width, block.end, screen->columns);
		add_block(screen, table, &block, rank, full, rows);
	}
}

static void add_panel(struct screen *screen, const struct panel *panel)
{
	struct table table = make_table(panel);
	size_t rankings = 0;

	for (size_t i = 0; panel->view && i < panel->view->rank.count; i++) {
		const struct figure *rank = figures_find(&panel->watched->figures,
							 panel->view->rank.item[i]);

		if (rank)
			add_blocks(screen, &table, rank,
				   rankings++ && !screen->lines ? PIPE_TOP : SIZE_MAX);
	}
	if (!rankings)
		add_blocks(screen, &table, NULL, SIZE_MAX);

	while (table.count)
		free(table.rows[--table.count].cell);
	free(table.rows);
	free(table.figure);
}

void watch_table(const struct watchlist *list, const struct timespec *now)
{
	char *top __autofree = NULL;
	struct screen screen;
	char time[32];

	screen_init(&screen);
	for (size_t i = 0; i < list->panel_count; i++)
		if (list->panels[i].watched->places->count && !watch_bars(&screen, &list->panels[i]))
			add_panel(&screen, &list->panels[i]);

	strftime(time, sizeof(time), "%F %T", localtime(&now->tv_sec));
	top = xasprintf("%s%s", time, module_loaded(SIM_MODULE) ? "  (the simulator is running)" : "");
	screen_show(&screen, top);
}
