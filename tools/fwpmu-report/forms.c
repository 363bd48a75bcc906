// SPDX-License-Identifier: GPL-2.0
/* A page of one report, of two that are compared, or of several side by side. */
#include "fwpmu-report/compare.h"
#include "fwpmu-report/findings.h"
#include "fwpmu-report/forms.h"

/* So many changes are told in words, if they are so large. */
#define TOLD_MAX	3
#define TOLD_PERCENT	5

static const char *const sides[] = { "Before", "After" };

static void shift_cells(struct table *table, const struct figure *figure, const struct shift *shift)
{
	char *amount __autofree = figure_text(figure, shift->amount);

	table_take(table, figure_text(figure, shift->value[0]));
	table_take(table, figure_text(figure, shift->value[1]));
	table_cell(table, "%s%s", shift->amount > 0 ? "+" : "", amount);
	table_cell(table, isfinite(shift->percent) ? "%+.1f%%" : "-", shift->percent);
	table_cell(table, "%s", shift->verdict ?: "");
}

static char *shift_text(const struct figure *figure, const struct shift *shift)
{
	char *before __autofree = figure_text(figure, shift->value[0]);
	char *after __autofree = figure_text(figure, shift->value[1]);

	return isnan(shift->value[0]) ? xasprintf("new, at %s", after) :
	       isnan(shift->value[1]) ? xasprintf("gone, from %s", before) :
	       xasprintf("from %s to %s", before, after);
}

static void tell_change(struct page *page, const struct change *change)
{
	const struct figure *figure = change_figure(change);
	const struct shift *whole = &change->whole;

	char *label __autofree = figure_label(figure);
	char *values __autofree = shift_text(figure, whole);
	char *text __autofree = xasprintf("%s %s by %.0f%%, %s%s%s.", label, whole->amount > 0 ? "rose" : "fell",
					  fabs(whole->percent), values, whole->verdict ? ": " : "",
					  whole->verdict ?: "");

	if (change->mover_count) {
		char *place __autofree = place_text(figure->sheet, change->movers->id);
		char *own __autofree = shift_text(figure, &change->movers->shift);

		append(&text, " ", "The change that weighs most is in %s: %s.", place, own);
	}
	page->finding(page, text, false);
}

/* Those with a verdict go first, in the order of the table; then the largest. */
static void tell_changes(struct page *page, const struct comparison *comparison)
{
	double *key __autofree = xcalloc(comparison->count, sizeof(*key));
	struct ranking ranking;

	for (size_t i = 0; i < comparison->count; i++) {
		const struct shift *whole = &comparison->changes[i].whole;

		key[i] = !isfinite(whole->percent) || fabs(whole->percent) < TOLD_PERCENT ? NAN :
			 whole->verdict ? INFINITY : fabs(whole->percent);
	}
	ranking = rank_places(key, comparison->count);
	for_each(at, ranking.place, min_t(size_t, ranking.count, TOLD_MAX))
		tell_change(page, &comparison->changes[*at]);
	if (!ranking.count)
		say(page, page->text, "No figure that both logs have changed by %d%% or more.", TOLD_PERCENT);
	free(ranking.place);
}

static void show_changes(struct page *page, const struct comparison *comparison)
{
	struct table table __autotable = TABLE("<", ">before", ">after", ">change", ">", "<");
	struct table places __autotable = TABLE("<", ">before", ">after", ">change", ">", "<");

	for_each(change, comparison->changes, comparison->count) {
		const struct figure *figure = change_figure(change);

		char *label __autofree = figure_label(figure);

		table_cell(&table, "%s", label);
		shift_cells(&table, figure, &change->whole);
		for_each(mover, change->movers, change->mover_count) {
			char *place __autofree = place_text(figure->sheet, mover->id);

			table_cell(&places, "%s, %s", label, place);
			shift_cells(&places, figure, &mover->shift);
		}
	}
	page->heading(page, 2, "Before and after, each for the whole log");
	page->table(page, &table);
	if (places.cells.count == places.columns)
		return;
	page->heading(page, 2, "The places that changed most");
	page->table(page, &places);
}

/* The section of the second log that a panel's figures are compared with, or NULL */
static const struct section *counterpart(const struct report *pair, const struct comparison *comparison,
					 const struct panel *panel)
{
	for_each(change, comparison->changes, comparison->count) {
		if (!change->figure[1] ||
		    change->figure[0] != figures_find(&panel->shown, change->figure[1]->metric->name))
			continue;
		for_each(section, pair[1].section, LOG_SHEETS_MAX)
			if (change->figure[0] && section->sheet == change->figure[1]->sheet)
				return section;
	}
	return NULL;
}

static void show_chart_pairs(struct page *page, const struct report *pair, const struct comparison *comparison)
{
	for_each(section, pair->section, LOG_SHEETS_MAX) {
		for_each(panel, section->panels, section->panel_count) {
			char *title __autofree = panel_heading(panel);
			const struct section *after = counterpart(pair, comparison, panel);

			if (!after || (!panel->view && section->panel_count > 1))
				continue;
			page->heading(page, 2, title);
			page->charts(page, pair, (const struct section *[]){ section, after }, panel);
		}
	}
}

/* @lead is its heading's. */
static void show_outline(struct page *page, const struct report *report, const char *lead)
{
	char *name __autofree = report_name(report);
	char *title __autofree = xasprintf("%s%s%s", lead, *lead ? ": " : "", name);
	char *span __autofree = span_text(report);

	page->heading(page, 2, title);
	if (!*lead)
		page->text(page, span);
	show_findings(page, report);
	if (report->gap_count)
		say(page, page->text, "It has %llu gap%s.", report->gap_count, plural(report->gap_count));
	show_verdicts(page, report);
}

/* The rest of its findings come after the tables. */
static void tell_gravest(struct page *page, const struct report *report, const char *side)
{
	struct findings findings __autofindings = findings_of(report);

	if (findings.count && finding_is_grave(findings.item)) {
		char *text __autofree = xasprintf("%s: %s", side, findings.item->text);

		page->finding(page, text, true);
	}
}

static void show_comparison(struct page *page, const struct report *pair)
{
	struct comparison comparison __autocomparison = comparison_of(pair);

	for (int i = 0; i < 2; i++) {
		char *span __autofree = span_text(&pair[i]);

		say(page, page->text, "%s: %s, %s", sides[i], pair[i].files.item[0], span);
	}
	for (int i = 0; i < 2; i++)
		tell_gravest(page, &pair[i], sides[i]);
	tell_changes(page, &comparison);
	for_each(note, comparison.notes.item, comparison.notes.count)
		page->text(page, *note);
	show_changes(page, &comparison);
	if (page->charts)
		show_chart_pairs(page, pair, &comparison);
	for (int i = 0; i < 2; i++)
		show_outline(page, &pair[i], sides[i]);
}

static void show_side_by_side(struct page *page, const struct reports *reports)
{
	struct table table __autotable = TABLE("<log", ">length", ">missing", ">grave");
	struct figures columns = whole_figures(reports->item, reports->count);

	for_each(figure, columns.item, columns.count) {
		char *label __autofree = figure_label(*figure);

		table_right(&table, 0, "%s", label);
	}
	for_each(report, reports->item, reports->count) {
		struct findings findings __autofindings = findings_of(report);
		size_t grave = 0;

		for_each(finding, findings.item, findings.count)
			grave += finding_is_grave(finding);
		table_take(&table, report_name(report));
		table_take(&table, duration(report->end - report->start));
		table_take(&table, report->missing ? duration(report->missing) : xstrdup("-"));
		table_cell(&table, "%zu", grave);
		for_each(column, columns.item, columns.count) {
			const struct figure *figure = whole_named(report, figure_name(*column));

			table_take(&table, figure ? figure_text(figure, tally_whole(figure)) : xstrdup("-"));
		}
	}
	page->table(page, &table);
	for_each(report, reports->item, reports->count)
		show_outline(page, report, "");
	free(columns.item);
}

char *page_title(const struct reports *reports)
{
	const struct report *first = reports->item;

	if (reports->form == COMPARED)
		return xasprintf("%s against %s", first[0].files.item[0], first[1].files.item[0]);
	if (reports->count > 1)
		return xasprintf("%s and %zu more, side by side", first->files.item[0], reports->count - 1);
	return report_name(first);
}

void page_show(struct page *page, const struct reports *reports)
{
	char *title __autofree = page_title(reports);

	page->heading(page, 1, title);
	if (reports->form == SINGLE)
		show_report(page, reports->item);
	else if (reports->form == COMPARED)
		show_comparison(page, reports->item);
	else
		show_side_by_side(page, reports);
	if (!page->brief)
		show_method(page, reports->item, reports->count);
}
