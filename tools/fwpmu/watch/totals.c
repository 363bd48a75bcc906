// SPDX-License-Identifier: GPL-2.0
/* All intervals of "fwpmu watch" as one. */
#include "fwpmu/watch/output.h"
#include "fwpmu/watch/totals.h"
#include "lib/base/terminal.h"

/* One place.  Its intervals with a gap are left out whole, so that ratios stay right. */
struct total {
	double seconds;
	u64 gaps;
	double value[];
};

/* Places come at any time, so they are found by name. */
static json_t *known;
static struct total **totals;
static size_t total_count;

static struct total *total_of(const struct sheet *sheet, const struct reading *reading)
{
	char *key __autofree = xasprintf("%s %s %s", sheet->pmu, sheet->scope->name, reading->id);
	size_t at = json_integer_value(json_object_get(known, key));

	if (at)
		return totals[at - 1];
	push(totals, total_count, xcalloc(1, sizeof(struct total) + sheet->events.count * sizeof(double)));
	known = known ?: json_object();
	json_object_set_new_nocheck(known, key, json_integer(total_count));
	return totals[total_count - 1];
}

void totals_add(const struct watchlist *list)
{
	for_each(places, list->watched, list->count) {
		const struct sheet *sheet = &(*places)->sheet;

		for_each(at, sheet->reading, sheet->count) {
			const struct reading *reading = *at;
			struct total *total = total_of(sheet, reading);

			total->gaps += !!reading->gap;
			if (reading->gap || !reading->present)
				continue;
			total->seconds += reading->seconds;
			for (size_t i = 0; i < sheet->events.count; i++)
				total->value[i] = (sheet->levels ? 0 : total->value[i]) + reading_value(reading, i);
		}
	}
}

/* Returns how many of its places had a gap. */
static size_t put_in_place(const struct sheet *sheet)
{
	size_t gaps = 0;

	for_each(at, sheet->reading, sheet->count) {
		struct reading *reading = *at;
		const struct total *total = total_of(sheet, reading);

		gaps += !!total->gaps;
		reading->seconds = total->seconds;
		reading->gap = total->seconds ? GAP_NONE : reading->gap ?: GAP_OUTAGE;
		for (size_t i = 0; i < reading->width; i++)
			reading->value[i] = total->seconds ? total->value[i] : NAN;
	}
	return gaps;
}

/* Unlike the rates, these have what was counted late, after a gap. */
static void show_counts(const struct sheet *sheet)
{
	struct table table __autotable = {};

	table_left(&table, 0, "Counts: %s", sheet->pmu);
	table_right(&table, 0, "in %zu %s%s", sheet->count, sheet->scope->name, plural(sheet->count));
	for (size_t i = 0; i < sheet->events.count; i++) {
		double sum = 0;

		for (size_t j = 0; j < sheet->count; j++)
			sum += place_at(sheet, j)->lacks[i] ? 0 : place_at(sheet, j)->total[i];
		table_cell(&table, "  %s", sheet->events.item[i]);
		table_cell(&table, "%.0f", sum);
	}
	table.space = 2;
	table_print(&table, "", 0);
	putchar('\n');
}

void totals_show(const struct watchlist *list, const char *title)
{
	size_t gaps = 0;

	for_each(places, list->watched, list->count)
		gaps += put_in_place(&(*places)->sheet);
	watch_tables(list, title, false);
	for_each(places, list->watched, list->count)
		if (!(*places)->sheet.levels && (*places)->sheet.count)
			show_counts(&(*places)->sheet);
	if (gaps)
		printf("%zu place%s had gaps. Figures leave that time out, and counts may lack some of it.\n",
		       gaps, plural(gaps));
}
