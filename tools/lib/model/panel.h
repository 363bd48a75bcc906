/* SPDX-License-Identifier: GPL-2.0 */
/* A view on one sheet: a column for each figure, and a row for each place. */
#ifndef MODEL_PANEL_H
#define MODEL_PANEL_H

#include "lib/base/table.h"
#include "lib/model/figure.h"

/**
 * struct panel - one table of watch, or of a report
 * @view: NULL for figures that belong to none
 * @sheet: its places
 * @shown: its columns
 * @value: a figure in one place: in the last interval, or over a whole log
 */
struct panel {
	const struct view *view;
	const struct sheet *sheet;
	struct figures shown;
	double (*value)(const struct figure *figure, size_t place);
};

/* The index of each place, and how many of them, from the first on, have the figure */
struct ranking {
	size_t *place;
	size_t count;
};

/* Add columns: those of @names that are among @all and not shown yet. */
void panel_show(struct panel *panel, const struct figures *all, const struct strings *names);
/* The highest first; with no @by, as in the sheet.  Free its @place. */
struct ranking panel_rank(const struct panel *panel, const struct figure *by);
/* The same by a @key for each place, or NAN; it spoils those. */
struct ranking rank_places(double *key, size_t places);
/* Add a place's figures to a row. */
void panel_cells(const struct panel *panel, struct table *table, size_t place);

#endif /* MODEL_PANEL_H */
