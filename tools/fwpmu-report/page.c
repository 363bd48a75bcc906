// SPDX-License-Identifier: GPL-2.0
/* What a report says, and in which order, whatever shows it. */
#include "fwpmu-report/findings.h"
#include "fwpmu-report/page.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

/* How many a terminal gets, and a web page */
#define PLACES_SHOWN(page)	((page)->brief ? 8u : 32u)
#define GAPS_SHOWN(page)	((page)->brief ? 8u : REPORT_GAPS_MAX)
#define FINDINGS_SHOWN		5
/* A longer name gives way to the metric's heading. */
#define NAME_WIDTH		24

void say(struct page *page, void (*how)(struct page *, const char *), const char *fmt, ...)
{
	char *text __autofree = formatted(fmt);

	how(page, text);
}

char *figure_label(const struct figure *figure)
{
	const struct metric *metric = figure->metric;
	const char *name = strlen(metric->name) > NAME_WIDTH && !figure->sheet->modifiers ? metric->heading :
											    figure_name(figure);

	/* Those say it themselves. */
	if (!*metric->unit || strstr(metric->unit, "/instruction"))
		return xstrdup(name);
	return xasprintf("%s %s", name, strcmp(metric->unit, "1/s") ? metric->unit : "/s");
}

struct table table_of(const char *const *headings)
{
	struct table table = {};

	for (; *headings; headings++)
		(**headings == '<' ? table_left : table_right)(&table, 0, "%s", *headings + 1);
	return table;
}

char *span_text(const struct report *report)
{
	char *length __autofree = duration(report->end - report->start);
	char *missing __autofree = duration(report->missing);
	char *from __autofree = clock_text(report->first, "%F %T");
	char *to __autofree = clock_text(report->last, !report->last.zoned ? "%F %T" :
					 report->last.offset ? "%F %T %z" : "%F %T UTC");
	const struct log *log = &report->log;

	if (report->missing)
		append(&length, " ", "with %s missing", missing);
	return xasprintf("%s%s%s, %s to %s (%s, %llu interval%s)", log->format, log->machine ? " on " : "",
			 log->machine ?: "", from, to, length, report->intervals, plural(report->intervals));
}

void show_findings(struct page *page, const struct report *report)
{
	struct findings findings __autofindings = findings_of(report);

	for_each(finding, findings.item, min_t(size_t, findings.count, FINDINGS_SHOWN))
		page->finding(page, finding->text, finding_is_grave(finding));
	if (!findings.count)
		page->finding(page, "Nothing stands out.", false);
	if (findings.count > FINDINGS_SHOWN)
		say(page, page->text, "--json has %zu more.", findings.count - FINDINGS_SHOWN);
}

static void time_cell(struct table *table, const struct report *report, double peak, struct clock clock)
{
	table_take(table, isnan(peak) ? xstrdup("-") : report_time(report, clock, NULL));
}

static void show_figures(struct page *page, const struct report *report, const struct figures *figures)
{
	struct table table __autotable = TABLE(tally_places(figures->item[0]) > 1 ? "<all together" : "<",
					       ">whole log", ">median", ">95th", ">peak", "<at");

	for_each(figure, figures->item, figures->count) {
		struct tally *tally = tally_of(*figure);

		table_take(&table, figure_label(*figure));
		table_take(&table, figure_text(*figure, tally_whole(*figure)));
		table_take(&table, figure_text(*figure, spread_median(&tally->spread)));
		table_take(&table, figure_text(*figure, spread_percentile(&tally->spread, 95)));
		table_take(&table, figure_text(*figure, tally->peak));
		time_cell(&table, report, tally->peak, tally->peak_clock);
	}
	page->table(page, &table);
}

static void show_peaks(struct page *page, const struct report *report, const struct figures *figures)
{
	struct table table __autotable = TABLE("<in one place", ">peak", "<where", "<at");

	for_each(figure, figures->item, figures->count) {
		size_t place;
		const struct place_tally *top = tally_top(*figure, &place);

		if (!top || tally_places(*figure) < 2)
			continue;
		table_take(&table, figure_label(*figure));
		table_take(&table, figure_text(*figure, top->peak));
		table_take(&table, place_text((*figure)->sheet, (*figure)->sheet->reading[place]->id));
		time_cell(&table, report, top->peak, top->peak_clock);
	}
	if (table.cells.count > table.columns)
		page->table(page, &table);
}

static void add_peak(struct table *table, const struct report *report, const struct figures *worst,
		     size_t place)
{
	const struct figure *figure = worst_in(worst, place);
	const struct place_tally *tally = &tally_of(figure)->place[place];

	char *peak __autofree = figure_text(figure, tally->peak);

	table_cell(table, worst->count > 1 ? "%s on %s" : "%s", peak, figure->metric->heading);
	time_cell(table, report, tally->peak, tally->peak_clock);
}

static void show_places(struct page *page, const struct report *report, const struct panel *panel,
			const struct figures *worst)
{
	struct ranking ranking = rank_by_peak(worst);
	size_t shown = min_t(size_t, ranking.count, PLACES_SHOWN(page));
	const struct sheet *sheet = panel->sheet;
	struct table table __autotable = {};

	table_left(&table, 0, "%s", sheet->scope->name);
	table_right(&table, 0, worst->count > 1 ? "peak" : "peak %s", worst->item[0]->metric->heading);
	table_left(&table, 0, "at");
	for_each(figure, panel->shown.item, panel->shown.count)
		table_right(&table, 0, "%s", (*figure)->metric->heading);
	for_each(place, ranking.place, shown) {
		table_take(&table, place_label(sheet->scope, sheet->reading[*place]->id, 0));
		add_peak(&table, report, worst, *place);
		panel_cells(panel, &table, *place);
	}
	if (ranking.count > shown)
		say(page, page->text, "The %zu of %zu with the highest peaks, and their whole log; --csv has all:",
		    shown, ranking.count);
	else if (shown > 1)
		say(page, page->text, "Each %s by its peak, and its whole log:", sheet->scope->name);
	if (shown > 1)
		page->table(page, &table);
	free(ranking.place);
}

char *panel_heading(const struct panel *panel)
{
	char *title = xasprintf("%s (%s)", panel_title(panel), panel->sheet->pmu);

	if (panel->sheet->modifiers)
		append(&title, ", ", "counted with :%s", panel->sheet->modifiers);
	return title;
}

static void show_section(struct page *page, const struct report *report, const struct section *section)
{
	for_each(panel, section->panels, section->panel_count) {
		char *title __autofree = panel_heading(panel);
		struct figures worst = worst_figures(section, panel);

		page->heading(page, 2, title);
		if (page->charts)
			page->charts(page, report, (const struct section *[]){ section, NULL }, panel);
		show_figures(page, report, &panel->shown);
		show_peaks(page, report, &panel->shown);
		/* Whoever asks perf for cgroups or threads wants to see them. */
		if (panel->view || section->sheet->scope->like)
			show_places(page, report, panel, &worst);
		free(worst.item);
	}
}

static void show_gaps(struct page *page, const struct report *report)
{
	struct table table __autotable = TABLE("<from", ">for", "<cause", "<where");
	u64 count = report->gap_count;

	page->heading(page, 2, count ? "Gaps, which no rate includes" : "No gaps");
	for (const struct report_gap *gap = report->gaps;
	     gap < report->gaps + min_t(u64, count, GAPS_SHOWN(page)); gap++) {
		table_take(&table, clock_text(gap_start(gap), "%F %T"));
		table_take(&table, duration(gap->to - gap->from));
		table_cell(&table, "%s", gap->cause);
		table_cell(&table, "%s", gap->where);
	}
	if (count)
		page->table(page, &table);
	if (count > GAPS_SHOWN(page))
		say(page, page->text, "The first %u of %llu.", GAPS_SHOWN(page), count);
}

/* "NAME class @when: HIGH (A 4.00, B 1.27)" */
static void show_class(struct page *page, const struct view *view, const struct figures *figures,
		       double (*value)(const struct figure *figure), const char *when)
{
	char *behind __autofree = NULL;
	const struct strings *names = &view->verdict;
	const struct figure *verdict = names->count ? figures_find(figures, names->item[0]) : NULL;
	/* A class is of all the work. */
	const char *class = verdict && !verdict->sheet->modifiers ?
			    figure_class(verdict, value(verdict)) : NULL;

	for (size_t i = 1; class && i < names->count; i++) {
		const struct figure *figure = figures_find(figures, names->item[i]);

		char *text __autofree = figure ? figure_text(figure, value(figure)) : NULL;

		if (figure)
			append(&behind, ", ", "%s %s", figure->metric->heading, text);
	}
	if (class)
		say(page, page->verdict, behind ? "%s class %s: %s (%s)" : "%s class %s: %s",
		    view->heading, when, class, behind);
}

void show_verdicts(struct page *page, const struct report *report)
{
	char *hour __autofree = report->busiest ? clock_text(busiest_start(report), "%F %T") : NULL;
	char *when __autofree = hour ?
		xasprintf("in the busiest hour, %.*s", (int)strlen(hour) - 3, hour) : NULL;

	for (size_t i = 0; i < report->notes.count; i++)
		page->text(page, report->notes.item[i]);
	for_each(view, report->library.views, report->library.view_count) {
		show_class(page, view, &report->whole, tally_whole, "overall");
		if (when)
			show_class(page, view, &report->busiest->figures, tally_busiest, when);
	}
}

static void show_rules(struct page *page, const struct library *library)
{
	struct table table __autotable = TABLE("<rule", "<gravity", "<holds in");

	for_each(rule, library->rules, library->rule_count) {
		if (!rule->gravity)
			continue;
		table_cell(&table, "%s", rule->name);
		table_cell(&table, rule->gravity >= GRAVE ? "%d, grave" : "%d", rule->gravity);
		table_take(&table, rule_condition(rule));
	}
	page->heading(page, 2, "Rules for findings");
	page->table(page, &table);
	page->text(page, "A finding says what went together, not what caused it.");
}

static void add_formulas(struct table *table, const struct section *section, struct strings *seen)
{
	for_each(figure, section->figures.item, section->intervals ? section->figures.count : 0) {
		const struct metric *metric = (*figure)->metric;

		char *both __autofree = xasprintf("%s %s", metric->name, metric->text);

		if (!strings_add_once(seen, both))
			continue;
		table_cell(table, "%s", metric->name);
		table_cell(table, "%s", metric->description);
		table_cell(table, metric->scale == 1 ? "%s" : "(%s) * %g", metric->text, metric->scale);
		table_cell(table, "%s", metric->source);
	}
}

void show_method(struct page *page, const struct report *reports, size_t count)
{
	struct table table __autotable = TABLE("<metric", "<meaning", "<formula", "<source");
	struct strings seen __autostrings = {};

	for_each(report, reports, count)
		for_each(section, report->section, LOG_SHEETS_MAX)
			add_formulas(&table, section, &seen);
	show_rules(page, &reports->library);
	page->heading(page, 2, "Formulas");
	page->table(page, &table);
	page->text(page, "A figure for the whole log is its formula over the sums of the counts. 'fwpmu metrics' explains the names that stand for several events.");
}

/* In a terminal the class comes last, where the eye rests. */
void show_report(struct page *page, const struct report *report)
{
	char *span __autofree = span_text(report);

	page->text(page, span);
	show_findings(page, report);
	if (page->brief)
		page->text(page, "'fwpmu metrics' shows the rules for findings.");
	else
		show_verdicts(page, report);
	for_each(section, report->section, LOG_SHEETS_MAX)
		show_section(page, report, section);
	show_gaps(page, report);
	if (page->brief)
		show_verdicts(page, report);
}
