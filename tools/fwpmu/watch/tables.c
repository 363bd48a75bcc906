// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as tables: a row for each place, a column for each figure, and a bar. */
#include "fwpmu/watch/output.h"
#include "fwpmu/watch/screen.h"
#include "lib/model/names.h"
#include "lib/model/sum.h"
#include "lib/system/simfs.h"

#define BAR_MIN		10
#define BAR_MAX		30
/* After its first ranking, a pipe has all rows already. */
#define PIPE_TOP	10
/* A view's own Table has these widths, so that those of several views line up. */
#define LABEL_WIDTH	20
#define CELL_WIDTH	10
/* Of a name on a terminal */
#define NAME_WIDTH	16

/* What follows a row's figures: its gap, or else a bar for @value if it is a place's */
struct row_end {
	enum gap gap;
	bool barred;
	double value;
};

/* A panel on its way to the screen */
struct drawing {
	const struct panel *panel;	/* what it shows */
	bool tabular;			/* the columns are those of the view's own Table */
	const struct figure *bar;	/* the figure that the bars show, or NULL */
	double full;			/* what a full bar stands for */
	struct table table;		/* the rows' names, and all columns */
	struct row_end *end;		/* of each row */
	size_t rows;
	size_t own;			/* one more than the row of our partition, or 0 */
	size_t name_width;		/* 0 for whole names */
};

/* That of all columns, if they have the same */
static const char *common_unit(const struct figures *shown)
{
	for (size_t i = 1; i < shown->count; i++)
		if (strcmp(shown->item[i]->metric->unit, shown->item[0]->metric->unit))
			return NULL;
	return shown->item[0]->metric->unit;
}

/* Our own headings hold their unit, or need none.  Columns should seldom have to widen. */
static void add_column(struct drawing *drawing, const struct metric *metric)
{
	bool plain = drawing->tabular || common_unit(&drawing->panel->shown) || !*metric->unit;
	int width = drawing->tabular ? CELL_WIDTH : metric->decimals + strlen("100");

	for (size_t i = 0; i < metric->classes.count; i++)
		width = max_t(int, width, text_width(metric->classes.item[i]));
	if (!plain && !strcmp(metric->unit, "%"))
		table_right(&drawing->table, width, "%s%%", metric->heading);
	else if (!plain && !strcmp(metric->heading, metric->name))
		table_right(&drawing->table, width, "%s (%s)", metric->heading, metric->unit);
	else
		table_right(&drawing->table, width, "%s", metric->heading);
}

/* A class is a verdict on the whole machine. */
static void add_machine(struct drawing *drawing)
{
	const struct panel *panel = drawing->panel;
	size_t answered = 0, places = panel->sheet->count;

	for (size_t i = 0; i < places; i++)
		answered += !panel->sheet->reading[i]->gap;
	table_cell(&drawing->table, answered == places ? "  all" : "  %zu of %zu", answered, places);
	for (size_t i = 0; i < panel->shown.count; i++) {
		const struct figure *figure = panel->shown.item[i];
		struct sum *all __autofree = sum_new(figure);

		sum_machine(figure, all, NULL, NULL);
		table_take(&drawing->table, figure_text(figure, sum_figure(figure, all)));
	}
	push(drawing->end, drawing->rows, (struct row_end){});
}

/* The figures in @below get a line each, in the first column. */
static void add_place(struct drawing *drawing, size_t place, const struct figures *below)
{
	const struct panel *panel = drawing->panel;
	const struct reading *reading = panel->sheet->reading[place];
	double value = drawing->bar ? panel->value(drawing->bar, place) : NAN;
	const struct scope *scope = panel->sheet->scope;
	struct table *table = &drawing->table;

	char *label __autofree = place_label(scope, reading->id, drawing->name_width);

	if (panel->view && panel->view->bare_ids)
		table_cell(table, "  %s", label);
	else
		table_cell(table, "  %s %s", scope->name, label);
	if (place_is_own(scope, reading->id))
		drawing->own = drawing->rows + 1;
	panel_cells(panel, table, place);
	push(drawing->end, drawing->rows, (struct row_end){ reading->gap, drawing->bar, value });
	drawing->full = fmax(drawing->full, value);

	for (size_t i = 0; i < below->count; i++) {
		if (!place_has_figure(place_at(panel->sheet, place), below->item[i]))
			continue;
		table_cell(table, "    %s", below->item[i]->metric->heading);
		table_take(table, figure_text(below->item[i], panel->value(below->item[i], place)));
		while (table->cells.count % table->columns)
			table_cell(table, "%s", "");
		push(drawing->end, drawing->rows, (struct row_end){});
	}
}

/* The least of 1, 2, 5, 10, 20 and so on that holds @value: a scale that seldom changes */
static double round_up(double value)
{
	double decade = 1;

	while (value > 5 * decade)
		decade *= 10;
	return decade * (value <= decade ? 1 : value <= 2 * decade ? 2 : 5);
}

static char *pane_title(const struct drawing *drawing)
{
	const struct panel *panel = drawing->panel;
	const char *unit = common_unit(&panel->shown);
	char *text = xasprintf("%s: %s", panel->view ? panel->view->name : "metrics",
			       panel->sheet->pmu);

	if (panel->sheet->machine)
		append(&text, ", ", "%s", panel->sheet->machine);
	if (unit && *unit)
		append(&text, ", ", "in %s", unit);
	if (drawing->bar)
		append(&text, ", ", "ranked by %s", drawing->bar->metric->heading);
	return text;
}

static void add_pane(struct screen *screen, const struct drawing *drawing, const struct table *table)
{
	struct strings lines __autostrings = table_lines(table);
	int room = screen->columns - table_width(table) - strlen("   ");
	int width = min(drawing->tabular ? max(room, BAR_MIN) : room, BAR_MAX);
	struct pane *pane = screen_pane(screen);
	bool share = drawing->bar && !strcmp(drawing->bar->metric->unit, "%");
	double full = share ? 100 : drawing->tabular ? round_up(drawing->full) : drawing->full;

	pane->own = drawing->own;
	if (drawing->tabular) {
		strings_addf(&pane->head, "%s  0%*.0f%s", lines.item[0], width - 1 - share, full,
			     share ? "%" : "");
	} else {
		push(pane->head.item, pane->head.count, pane_title(drawing));
		strings_add(&pane->head, lines.item[0]);
	}
	for (size_t i = 0; i < drawing->rows; i++) {
		char *rest __autofree = NULL;
		const struct row_end *end = &drawing->end[i];

		if (end->gap && (drawing->tabular || room >= (int)strlen("gap: outage")))
			rest = xasprintf("gap: %s", gap_name(end->gap));
		else if (!end->gap && end->barred && width >= BAR_MIN)
			rest = screen_bar(screen, width, end->value / full);
		pane_row(pane, end->gap, "%s%s%s", lines.item[i + 1], rest ? "  " : "", rest ?: "");
	}
}

/* Columns that do not fit beside each other go on in another table below. */
static void add_panes(struct screen *screen, const struct drawing *drawing)
{
	int width = drawing->tabular ? INT_MAX : screen->columns - 1;

	for (size_t first = 1; first < drawing->table.columns;) {
		struct table part __autotable = table_part(&drawing->table, &first, width);

		table_spread(&part, drawing->tabular ? 1 : 2, width);
		add_pane(screen, drawing, &part);
	}
}

/* The first @rows of them, which are ranked by @bar unless the view has a Table */
static void draw(struct screen *screen, const struct panel *panel, const struct figure *bar,
		 const struct figures *below, size_t rows)
{
	struct drawing drawing = { panel, panel->shown.item[0]->metric->tabular, bar };
	struct ranking ranking = panel_rank(panel, drawing.tabular ? NULL : bar);
	bool classes = false;

	drawing.name_width = screen->lines ? NAME_WIDTH : 0;
	if (drawing.tabular)
		table_left(&drawing.table, LABEL_WIDTH, "%s: %s", panel->view->heading,
			   panel->sheet->pmu);
	else
		table_left(&drawing.table, 0, "%s", "");
	for (size_t i = 0; i < panel->shown.count; i++) {
		add_column(&drawing, panel->shown.item[i]->metric);
		classes |= panel->shown.item[i]->metric->classes.count;
	}
	if (classes && panel->sheet->count > 1)
		add_machine(&drawing);
	for (size_t i = 0; i < panel->sheet->count && drawing.rows < rows; i++)
		add_place(&drawing, ranking.place[i], below);
	add_panes(screen, &drawing);
	table_free(&drawing.table);
	free(drawing.end);
	free(ranking.place);
}

/* Its last column has the bars. */
static void draw_own_table(struct screen *screen, const struct live_panel *live)
{
	struct panel panel = live->panel;
	struct figures below = {};

	panel.shown = (struct figures){};
	for (size_t i = 0; i < live->table.count; i++) {
		struct figure *figure = live->table.item[i];

		if (!i || !strings_has(&figure->metric->groups, "below"))
			push(panel.shown.item, panel.shown.count, figure);
		else if (figure->inputs)
			push(below.item, below.count, figure);
	}
	draw(screen, &panel, panel.shown.item[panel.shown.count - 1], &below, SIZE_MAX);
	free(panel.shown.item);
	free(below.item);
}

static void draw_rankings(struct screen *screen, const struct live_panel *live)
{
	const struct view *view = live->panel.view;
	const struct figures none = {};
	size_t rankings = 0;

	for (size_t i = 0; view && i < view->rank.count; i++) {
		const struct figure *by = figures_find(live->all, view->rank.item[i]);

		if (by)
			draw(screen, &live->panel, by, &none,
			     rankings++ && !screen->lines ? PIPE_TOP : SIZE_MAX);
	}
	if (!rankings)
		draw(screen, &live->panel, NULL, &none, SIZE_MAX);
}

void watch_tables(const struct watchlist *list, const char *title, bool redraw)
{
	char *top __autofree = NULL;
	struct screen screen;
	bool marked = false;

	screen_init(&screen);
	screen.lines *= redraw;
	for_each(live, list->panels, list->panel_count)
		if (live->panel.sheet->count && live->panel.shown.count)
			(live->table.count ? draw_own_table : draw_rankings)(&screen, live);
	for_each(pane, screen.panes, screen.count)
		marked |= pane->own;
	top = xasprintf("%s%s%s", title, module_loaded(SIM_MODULE) ? "  (the simulator is running)" : "",
			marked ? "  " OWN_MARK " is this partition" : "");
	screen_show(&screen, top);
}
