// SPDX-License-Identifier: GPL-2.0
/* The views memory, pools and cycles: two figures, what they come to, and a bar for that. */
#include <math.h>

#include "output/watch_bars.h"

#define CELLS		3
#define LABEL_WIDTH	20
#define CELL_WIDTH	11
/* A line up to its bar: the label, the cells, and the spaces before the bar */
#define FIGURES_WIDTH	(LABEL_WIDTH + CELLS * CELL_WIDTH + 2)

/**
 * struct layout - how one view is shown
 * @view: its name
 * @title: of its table
 * @headings: of the cells
 * @cells: write the cells for the view's first three metrics.  Returns the bar's figure
 * @is_share: that figure is at most 1, and the third metric has a line of its own
 */
struct layout {
	const char *view;
	const char *title;
	const char *headings[CELLS];
	double (*cells)(const double *value, char **cell);
	bool is_share;
};

static char *number(double value, int decimals, const char *unit)
{
	return isfinite(value) ? xasprintf("%.*f%s", decimals, value, unit) : xstrdup("-");
}

static char *bytes(double value)
{
	static const char *const units[] = { " B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB" };
	size_t unit = 0;

	for (; value >= 1024 && unit < ARRAY_SIZE(units) - 1; unit++)
		value /= 1024;
	return number(value, !!unit, units[unit]);
}

static double memory_cells(const double *value, char **cell)
{
	cell[0] = number(value[0], 1, "");
	cell[1] = number(value[1], 1, "");
	/* A catalog may have no event for writes. */
	cell[2] = number(value[0] + (isnan(value[1]) ? 0 : value[1]), 1, "");
	return value[0] + (isnan(value[1]) ? 0 : value[1]);
}

static double pool_cells(const double *value, char **cell)
{
	cell[0] = bytes(value[0]);
	cell[1] = bytes(value[1]);
	cell[2] = number(100 * value[0] / value[1], 1, "%");
	return value[1] ? value[0] / value[1] : 0;
}

static double cycle_cells(const double *value, char **cell)
{
	cell[0] = number(value[0] / 1e9, 3, "");
	cell[1] = number(value[1] / 1e9, 3, "");
	cell[2] = number(value[2], 2, "");
	return value[2];
}

static const struct layout layouts[] = {
	{ "memory", "Memory", { "read MB/s", "write MB/s", "total MB/s" }, memory_cells, false },
	{ "pools",  "Pools",  { "used", "limit", "of limit" },		   pool_cells,	 true },
	{ "cycles", "Cycles", { "Gcycles/s", "Ginstr/s", "CPI" },	   cycle_cells,	 false },
};

struct line {
	double value[CELLS];
	bool has_third;
	char *cell[CELLS];
	double bar;
};

static struct line work_out(const struct layout *layout, const struct panel *panel,
			    const struct place *place)
{
	const struct strings *metrics = &panel->view->metrics;
	struct line line = {};

	for (size_t i = 0; i < CELLS; i++) {
		const struct figure *figure = i < metrics->count ?
			figures_find(&panel->watched->figures, metrics->item[i]) : NULL;

		line.value[i] = figure ? place_figure(place, figure) : NAN;
		line.has_third = figure && place_has_figure(place, figure);
	}
	line.bar = layout->cells(line.value, line.cell);
	return line;
}

static char *columns(const char *label, const char *const *cell, const char *rest)
{
	return xasprintf("%-*s %*s %*s %*s  %s", LABEL_WIDTH, label, CELL_WIDTH - 1, cell[0],
			 CELL_WIDTH - 1, cell[1], CELL_WIDTH - 1, cell[2], rest);
}

/* The least of 1, 2, 5, 10, 20 and so on that holds @value: a scale that seldom changes */
static double round_up(double value)
{
	double decade = 1;

	while (value > 5 * decade)
		decade *= 10;
	return decade * (value <= decade ? 1 : value <= 2 * decade ? 2 : 5);
}

static void add_line(struct section *section, const struct layout *layout, const char *scope,
		     const struct place *place, struct line *line, char *bar)
{
	char *label __autofree = layout->is_share ? xasprintf("  %s", place->spot.id) :
						    xasprintf("  %s %s", scope, place->spot.id);
	char *rest __autofree = place->gap ? xasprintf("gap: %s", gap_name(place->gap)) : xstrdup(bar);
	char *text __autofree = columns(label, (const char **)line->cell, rest);
	char *third __autofree = bytes(line->value[2]);

	section_row(section, place->gap, "%s", text);
	if (layout->is_share && line->has_third)
		section_row(section, false, "%-*s %*s", LABEL_WIDTH, "    reclaimed", CELL_WIDTH - 1,
			    third);
	for (size_t i = 0; i < CELLS; i++)
		free(line->cell[i]);
	free(bar);
}

static void add_table(struct screen *screen, const struct layout *layout, const struct panel *panel)
{
	char *title __autofree = xasprintf("%s: %s", layout->title, panel->watched->places->name);
	struct line *lines __autofree = xcalloc(panel->watched->places->count, sizeof(*lines));
	char *scale __autofree = NULL;
	char *head __autofree = NULL;
	int width = min(max(screen->columns - FIGURES_WIDTH - 1, 10), 50);
	const struct places *places = panel->watched->places;
	struct section *section = screen_section(screen);
	double full = 1;

	for (size_t i = 0; i < places->count; i++) {
		lines[i] = work_out(layout, panel, places->place[i]);
		if (!layout->is_share && isfinite(lines[i].bar))
			full = max(full, round_up(lines[i].bar));
	}

	scale = layout->is_share ? xasprintf("0%*s", width - 1, "100%") :
				   xasprintf("0%*.0f", width - 1, full);
	head = columns(title, layout->headings, scale);
	strings_add(&section->head, head);
	for (size_t i = 0; i < places->count; i++)
		add_line(section, layout, places->scope->name, places->place[i], &lines[i],
			 screen_bar(screen, width, lines[i].bar / full));
}

bool watch_bars(struct screen *screen, const struct panel *panel)
{
	for (size_t i = 0; panel->view && i < ARRAY_SIZE(layouts); i++) {
		if (!strcmp(panel->view->name, layouts[i].view)) {
			add_table(screen, &layouts[i], panel);
			return true;
		}
	}
	return false;
}
