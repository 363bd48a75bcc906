// SPDX-License-Identifier: GPL-2.0
/* The places that have a colour of their own. */
#include "fwpmu-report/cast.h"
#include "fwpmu-report/compare.h"
#include "fwpmu-report/findings.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

/* Of many places, fewer than there are colours; and of those, so many for findings or changes */
#define CHOSEN_MAX	6
#define NAMED_MAX	4

/* How many of its kind come before it, or are there without it */
static size_t position(const struct cast *cast, const char *scope, const char *id, bool *found)
{
	size_t before = 0;

	*found = false;
	for_each(member, cast->member, cast->count) {
		if (strcmp(member->scope, scope))
			continue;
		*found = !strcmp(member->id, id);
		if (*found)
			break;
		before++;
	}
	return before;
}

int cast_colour(const struct cast *cast, const char *scope, const char *id)
{
	bool found;
	size_t colour = position(cast, scope, id, &found);

	return found ? (int)colour : -1;
}

static void add(struct cast *cast, const struct sheet *sheet, const char *id, size_t most)
{
	bool found;

	if (position(cast, sheet->scope->name, id, &found) < most && !found)
		push(cast->member, cast->count, (struct cast_member){ sheet->scope->name, id });
}

static void add_findings(struct cast *cast, const struct report *report)
{
	struct findings findings __autofindings = findings_of(report);

	for_each(finding, findings.item, findings.count) {
		const struct episode *episode = &finding->trail->strongest;

		if (finding->trail != &finding->lookout->all)
			add(cast, finding->sheet, finding->id, NAMED_MAX);
		if (episode->company_count)
			add(cast, finding->sheet, finding->sheet->reading[episode->company->place]->id, NAMED_MAX);
	}
}

static void add_movers(struct cast *cast, const struct report *pair)
{
	struct comparison comparison __autocomparison = comparison_of(pair);

	for_each(change, comparison.changes, comparison.count)
		if (change->mover_count)
			add(cast, change_figure(change)->sheet, change->movers->id, NAMED_MAX);
}

/* Of each chart, the place with this @rank by its peak */
static void add_ranked(struct cast *cast, const struct report *report, const struct section *section,
		       size_t rank)
{
	for_each(panel, section->panels, section->panel_count) {
		for (size_t i = 0; panel->view && i < panel->view->charts.count; i++) {
			bool each;
			struct figures figures = views_chart(&report->library, panel->view,
							     panel->view->charts.item[i], &section->figures, &each);
			struct ranking ranking = each && figures.count ? rank_by_peak(&figures) : (struct ranking){};

			if (rank < ranking.count)
				add(cast, section->sheet, section->sheet->reading[ranking.place[rank]]->id, CHOSEN_MAX);
			free(ranking.place);
			free(figures.item);
		}
	}
}

static void add_plain(struct cast *cast, const struct sheet *sheet)
{
	for_each(reading, sheet->reading, sheet->count)
		if (sheet->count <= COLOURS || place_is_own(sheet->scope, (*reading)->id))
			add(cast, sheet, (*reading)->id, COLOURS);
}

struct cast cast_of(const struct report *reports, size_t count)
{
	struct cast cast = {};

	for_each(report, reports, count)
		for_each(section, report->section, LOG_SHEETS_MAX)
			if (section->intervals)
				add_plain(&cast, section->sheet);
	if (count == 2)
		add_movers(&cast, reports);
	for_each(report, reports, count)
		add_findings(&cast, report);
	for (size_t rank = 0; rank < CHOSEN_MAX; rank++)
		for_each(report, reports, count)
			for_each(section, report->section, LOG_SHEETS_MAX)
				add_ranked(&cast, report, section, rank);
	return cast;
}
