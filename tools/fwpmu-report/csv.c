// SPDX-License-Identifier: GPL-2.0
/* The figures of reports, for a spreadsheet. */
#include "fwpmu-report/compare.h"
#include "fwpmu-report/findings.h"
#include "fwpmu-report/output.h"
#include "lib/base/terminal.h"
#include "lib/model/names.h"

static void put_word(const char *text)
{
	putchar(',');
	print_cell(text ?: "");
}

/* With no @figure it is a plain number. */
static void put_number(const struct figure *figure, double value)
{
	const char *class = figure ? figure_class(figure, value) : NULL;

	if (class || !isfinite(value))
		put_word(class);
	else
		printf(",%.12g", value);
}

/* Spreadsheets take this form for a time; it is on the log's own clock. */
static void put_time(struct clock clock, bool known)
{
	char *text __autofree = clock_text(clock, "%F %T");

	put_word(known ? text + !clock.dated : "");
}

static void begin_row(const struct figure *figure, const char *id)
{
	print_cell(figure->sheet->pmu);
	put_word(figure->sheet->scope->name);
	put_word(id ?: ALL_PLACES);
	put_word(id ? place_name(figure->sheet->scope, id) : NULL);
	put_word(figure_name(figure));
	put_word(figure->metric->unit);
}

static void put_figure(const struct figure *figure)
{
	struct tally *tally = tally_of(figure);

	begin_row(figure, NULL);
	put_number(figure, tally_whole(figure));
	put_number(figure, spread_median(&tally->spread));
	put_number(figure, spread_percentile(&tally->spread, 95));
	put_number(figure, tally->peak);
	put_time(tally->peak_clock, !isnan(tally->peak));
	putchar('\n');

	for (size_t i = 0; i < tally->place_count; i++) {
		const struct place_tally *place = &tally->place[i];
		const char *id = figure->sheet->reading[i]->id;

		if (!place->sum || !strcmp(id, ALL_PLACES))
			continue;
		begin_row(figure, id);
		put_number(figure, tally_in_place(figure, i));
		fputs(",,", stdout);
		put_number(figure, place->peak);
		put_time(place->peak_clock, !isnan(place->peak));
		putchar('\n');
	}
}

static void put_single(const struct report *report)
{
	puts("pmu,scope,id,name,metric,unit,value,median,p95,peak,peak_time");
	for_each(section, report->section, LOG_SHEETS_MAX)
		for_each(figure, section->figures.item, section->intervals ? section->figures.count : 0)
			put_figure(*figure);
}

static void put_shift(const struct figure *figure, const char *id, const struct shift *shift)
{
	begin_row(figure, id);
	put_number(figure, shift->value[0]);
	put_number(figure, shift->value[1]);
	put_number(NULL, shift->amount);
	put_number(NULL, shift->percent);
	put_word(shift->verdict);
	putchar('\n');
}

static void put_comparison(const struct report *pair)
{
	struct comparison comparison __autocomparison = comparison_of(pair);

	puts("pmu,scope,id,name,metric,unit,before,after,change,percent,verdict");
	for_each(change, comparison.changes, comparison.count) {
		put_shift(change_figure(change), NULL, &change->whole);
		for_each(mover, change->movers, change->mover_count)
			put_shift(change_figure(change), mover->id, &mover->shift);
	}
	for_each(text, comparison.notes.item, comparison.notes.count)
		note("%s", *text);
}

static void put_side_by_side(const struct reports *reports)
{
	struct figures columns = whole_figures(reports->item, reports->count);

	fputs("file,machine,start,end,seconds,missing_seconds,finding", stdout);
	for_each(column, columns.item, columns.count)
		put_word(figure_name(*column));
	putchar('\n');
	for_each(report, reports->item, reports->count) {
		struct findings findings __autofindings = findings_of(report);

		print_cell(report->files.item[0]);
		put_word(report->log.machine);
		put_time(report->first, true);
		put_time(report->last, true);
		put_number(NULL, report->end - report->start);
		put_number(NULL, report->missing);
		put_word(findings.count ? findings.item->text : NULL);
		for_each(column, columns.item, columns.count) {
			const struct figure *figure = whole_named(report, figure_name(*column));

			put_number(figure, figure ? tally_whole(figure) : NAN);
		}
		putchar('\n');
	}
	free(columns.item);
}

/* A table has no room for notes, and they must not be lost. */
void report_csv(const struct reports *reports)
{
	if (reports->form == SINGLE)
		put_single(reports->item);
	else if (reports->form == COMPARED)
		put_comparison(reports->item);
	else
		put_side_by_side(reports);
	for_each(report, reports->item, reports->count)
		for_each(text, report->notes.item, report->notes.count)
			note("%s: %s", report->files.item[0], *text);
}
