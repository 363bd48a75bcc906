// SPDX-License-Identifier: GPL-2.0
/* What a report says, and in which order, whatever shows it. */
#include "fwpmu-report/page.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

/* How many a terminal gets, and a web page */
#define PLACES_SHOWN(page)	((page)->brief ? 8u : 32u)
#define GAPS_SHOWN(page)	((page)->brief ? 8u : REPORT_GAPS_MAX)

__printf(3, 4)
static void say(struct page *page, void (*how)(struct page *, const char *), const char *fmt, ...)
{
	char *text __autofree = formatted(fmt);

	how(page, text);
}

static char *duration(double seconds)
{
	return seconds < 120 ? xasprintf("%.3g s", seconds) :
	       seconds < 7200 ? xasprintf("%.3g min", seconds / 60) :
	       seconds < 172800 ? xasprintf("%.3g h", seconds / 3600) :
	       xasprintf("%.1f days", seconds / 86400);
}

static void name_cell(struct table *table, const struct figure *figure)
{
	const struct metric *metric = figure->metric;

	/* Those say it themselves. */
	if (!*metric->unit || strstr(metric->unit, "/instruction"))
		table_cell(table, "%s", figure_name(figure));
	else
		table_cell(table, "%s %s", figure_name(figure),
			   strcmp(metric->unit, "1/s") ? metric->unit : "/s");
}

/* Each heading begins with '<' for text, or '>' for numbers. */
static struct table table_of(const char *const *headings)
{
	struct table table = {};

	for (; *headings; headings++)
		(**headings == '<' ? table_left : table_right)(&table, 0, "%s", *headings + 1);
	return table;
}

#define TABLE(...)	table_of((const char *const []){ __VA_ARGS__, NULL })

static void show_span(struct page *page, const struct report *report, const char *lead)
{
	char *length __autofree = duration(report->end - report->start);
	char *title __autofree = xasprintf("%s%s", lead, report->files.item[0]);
	char *from __autofree = clock_text(report->first, "%F %T");
	char *to __autofree = clock_text(report->last, !report->last.zoned ? "%F %T" :
					 report->last.offset ? "%F %T %z" : "%F %T UTC");
	const struct log *log = &report->log;

	if (report->files.count > 1)
		append(&title, " ", "and %zu more", report->files.count - 1);
	page->heading(page, 1, title);
	say(page, page->text, "%s%s%s, %s to %s (%s, %llu interval%s)", log->format,
	    log->machine ? " on " : "", log->machine ?: "", from, to, length, log->intervals,
	    plural(log->intervals));
}

static void show_figures(struct page *page, const struct figures *figures)
{
	struct table table __autotable = TABLE("<", ">whole log", ">median", ">95th", ">peak", "<at");

	for (size_t i = 0; i < figures->count; i++) {
		const struct figure *figure = figures->item[i];
		struct tally *tally = tally_of(figure);

		name_cell(&table, figure);
		table_take(&table, figure_text(figure, tally_whole(figure)));
		table_take(&table, figure_text(figure, spread_median(&tally->spread)));
		table_take(&table, figure_text(figure, spread_percentile(&tally->spread, 95)));
		table_take(&table, figure_text(figure, tally->peak));
		table_take(&table, isnan(tally->peak) ? xstrdup("-") :
			   clock_text(tally->peak_clock, "%m-%d %T"));
	}
	page->table(page, &table);
}

static void show_places(struct page *page, const struct panel *panel, const struct figure *by)
{
	struct ranking ranking = panel_rank(panel, by);
	struct table table __autotable = {};

	table_left(&table, 0, "%s", panel->sheet->scope->name);
	for (size_t i = 0; i < panel->shown.count; i++)
		table_right(&table, 0, "%s", panel->shown.item[i]->metric->heading);
	for (size_t i = 0; i < ranking.count && i < PLACES_SHOWN(page); i++) {
		table_take(&table, place_label(panel->sheet->scope,
					       panel->sheet->reading[ranking.place[i]]->id, 0));
		panel_cells(panel, &table, ranking.place[i]);
	}
	if (ranking.count > 1)
		page->table(page, &table);
	if (ranking.count > PLACES_SHOWN(page))
		say(page, page->text, "The %u of %zu with the highest %s; --json has all.",
		    PLACES_SHOWN(page), ranking.count, by->metric->name);
	free(ranking.place);
}

static void show_section(struct page *page, const struct report *report, const struct section *section)
{
	for (size_t i = 0; i < section->panel_count; i++) {
		const struct panel *panel = &section->panels[i];

		char *title __autofree = xasprintf("%s (%s)", panel_title(panel), section->sheet->pmu);

		if (section->sheet->modifiers)
			append(&title, ", ", "counted with :%s", section->sheet->modifiers);
		page->heading(page, 2, title);
		if (page->charts)
			page->charts(page, report, section, panel);
		show_figures(page, &panel->shown);
		/* Whoever asks perf for cgroups or threads wants to see them. */
		if (panel->view || section->sheet->scope->like)
			show_places(page, panel, ranked_by(section, panel));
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

static void show_verdicts(struct page *page, const struct report *report)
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

static void show_formulas(struct page *page, const struct report *report)
{
	struct table table __autotable = TABLE("<metric", "<meaning", "<formula", "<source");

	for_each(section, report->section, LOG_SHEETS_MAX) {
		for (size_t i = 0; section->intervals && i < section->figures.count; i++) {
			const struct metric *metric = section->figures.item[i]->metric;

			table_cell(&table, "%s", metric->name);
			table_cell(&table, "%s", metric->description);
			table_cell(&table, metric->scale == 1 ? "%s" : "(%s) * %g", metric->text,
				   metric->scale);
			table_cell(&table, "%s", metric->source);
		}
	}
	page->heading(page, 2, "Formulas");
	page->table(page, &table);
	page->text(page, "A figure for the whole log is its formula over the sums of the counts. 'fwpmu metrics' explains the names that stand for several events.");
}

/* A terminal shows the end of a text first, and a browser the beginning. */
static void show_report(struct page *page, const struct report *report, const char *lead)
{
	show_span(page, report, lead);
	if (!page->brief)
		show_verdicts(page, report);
	for_each(section, report->section, LOG_SHEETS_MAX)
		show_section(page, report, section);
	show_gaps(page, report);
	(page->brief ? show_verdicts : show_formulas)(page, report);
}

static void show_outline(struct page *page, const struct report *report, const char *lead)
{
	show_span(page, report, lead);
	if (report->gap_count)
		say(page, page->text, "It has %llu gap%s.", report->gap_count,
		    plural(report->gap_count));
	show_verdicts(page, report);
}

static void show_changes(struct page *page, const struct report *pair)
{
	struct table table __autotable = TABLE("<", ">before", ">after", ">change", ">");
	struct change *changes __autofree = NULL;
	size_t count = report_compare(pair, &changes);

	for_each(c, changes, count) {
		const struct figure *figure = c->figure[0] ?: c->figure[1];

		char *amount __autofree = figure_text(figure, c->amount);

		name_cell(&table, figure);
		table_take(&table, figure_text(figure, c->value[0]));
		table_take(&table, figure_text(figure, c->value[1]));
		table_cell(&table, "%s%s", c->amount > 0 ? "+" : "", amount);
		table_cell(&table, isfinite(c->percent) ? "%+.1f%%" : "-", c->percent);
	}
	page->heading(page, 1, "Before and after, each for the whole log");
	page->table(page, &table);
}

void page_show(struct page *page, const struct report *reports, size_t count)
{
	if (count == 1) {
		show_report(page, reports, "");
		return;
	}
	show_changes(page, reports);
	for (size_t i = 0; i < count; i++)
		(page->brief ? show_outline : show_report)(page, &reports[i],
							   i ? "After: " : "Before: ");
}
