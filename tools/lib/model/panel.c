// SPDX-License-Identifier: GPL-2.0
/* A view on one sheet. */
#include "lib/model/panel.h"

void panel_show(struct panel *panel, const struct figures *all, const struct strings *names)
{
	for (size_t i = 0; i < names->count; i++) {
		struct figure *figure = figures_find(all, names->item[i]);

		if (figure && !figures_find(&panel->shown, names->item[i]))
			push(panel->shown.item, panel->shown.count, figure);
	}
}

static int highest_first(const void *a, const void *b, void *keys)
{
	size_t left = *(const size_t *)a, right = *(const size_t *)b;
	const double *key = keys;

	return (key[left] < key[right]) - (key[left] > key[right]) ?: (left > right) - (left < right);
}

struct ranking rank_places(double *key, size_t places)
{
	struct ranking ranking = { xcalloc(places, sizeof(size_t)) };

	for (size_t i = 0; i < places; i++) {
		ranking.place[i] = i;
		ranking.count += !isnan(key[i]);
		key[i] = isnan(key[i]) ? -INFINITY : key[i];
	}
	qsort_r(ranking.place, places, sizeof(size_t), highest_first, key);
	return ranking;
}

struct ranking panel_rank(const struct panel *panel, const struct figure *by)
{
	double *key __autofree = xcalloc(panel->sheet->count, sizeof(*key));

	for (size_t i = 0; by && i < panel->sheet->count; i++)
		key[i] = panel->value(by, i);
	return rank_places(key, panel->sheet->count);
}

void panel_cells(const struct panel *panel, struct table *table, size_t place)
{
	for (size_t i = 0; i < panel->shown.count; i++)
		table_take(table, figure_text(panel->shown.item[i],
					      panel->value(panel->shown.item[i], place)));
}
