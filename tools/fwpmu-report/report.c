// SPDX-License-Identifier: GPL-2.0
/* All that a report says of a log, gathered in one pass. */
#include <math.h>

#include "fwpmu-report/report.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

/* Of the events that no metric uses, so many get figures of their own */
#define LOOSE_MAX	32
#define METRICS_MAX	1024

static void try_metric(struct report *report, struct section *section, const char *name)
{
	struct tally *tally;

	if (figures_find(&section->figures, name))
		return;
	tally = tally_new(section->sheet, &report->library, name);
	if (!tally)
		return;
	if (section->figures.count == METRICS_MAX) {
		log_note(&report->log, 0, "Only %d metrics of one PMU are given; the first that is not is %s",
			 METRICS_MAX, name);
		tally_free(tally);
		return;
	}
	if (report->charts) {
		tally->series = xcalloc(1, sizeof(*tally->series));
		tally->chart_places = views_chart_places(&report->library, section->sheet, name);
	}
	push(section->figures.item, section->figures.count, &tally->figure);
}

static bool is_used(const struct figures *figures, size_t column)
{
	for (size_t i = 0; i < figures->count; i++)
		for (size_t j = 0; j < figures->item[i]->inputs; j++)
			if (figures->item[i]->column[j] == column)
				return true;
	return false;
}

/* A log may name more events as it goes on. */
static void fit_section(struct report *report, struct section *section)
{
	struct strings names __autostrings = library_metric_names(&report->library);
	const struct sheet *sheet = section->sheet;
	const struct strings *events = &sheet->events;
	size_t fitted;

	for (size_t i = 0; i < names.count; i++)
		if (strcmp(library_metric(&report->library, names.item[i])->source, EVENT_SOURCE))
			try_metric(report, section, names.item[i]);
	fitted = section->figures.count;

	section->total = xgrow(section->total, events->count, sizeof(*section->total));
	for (size_t i = section->columns; i < events->count; i++) {
		const char *event = events->item[i];

		section->total[i] = 0;
		/* lshwc gives whole sets, which nobody chose one by one. */
		if (is_used(&section->figures, i) || (fitted && starts_with(event, "event=")) ||
		    figures_find(&section->figures, event))
			continue;
		if (section->figures.count >= fitted + LOOSE_MAX) {
			log_note(&report->log, 0,
				 "Only %d events that no metric uses get figures; from %s on, they are only among the totals of --json",
				 LOOSE_MAX, event);
			continue;
		}
		if (!library_metric(&report->library, event))
			free(library_add_event(&report->library, event, sheet->levels));
		try_metric(report, section, event);
	}
	section->columns = events->count;
	lookouts_fit(&section->lookouts, &report->library, sheet, &section->figures);
}

struct clock gap_start(const struct report_gap *gap)
{
	return clock_before(gap->clock, gap->to - gap->from);
}

static void close_gap(struct report *report, struct report_gap *gap)
{
	if (gap->cause && report->gap_count++ < REPORT_GAPS_MAX)
		report->gaps[report->gap_count - 1] = *gap;
	else
		free(gap->where);
	*gap = (struct report_gap){};
}

/* Takes @next.where. */
static void add_gap(struct report *report, struct report_gap *gap, struct report_gap next)
{
	if (gap->cause && next.cause && !strcmp(gap->cause, next.cause) &&
	    !strcmp(gap->where, next.where)) {
		next.from = gap->from;
		free(gap->where);
	} else {
		close_gap(report, gap);
	}
	*gap = next;
}

/* Add the readings to the totals, and tell their time and their gaps.  False without any. */
static bool survey(struct section *section, const struct sheet *sheet, struct report_gap *gap)
{
	const struct reading *first = NULL;
	size_t present = 0, gaps = 0;

	for (size_t i = 0; i < sheet->count; i++) {
		const struct reading *place = sheet->reading[i];

		if (!place->present)
			continue;
		present++;
		if (place->gap && !gaps++)
			first = place;
		for (size_t j = 0; j < place->width; j++)
			if (!isnan(place->value[j]) && !reading_is_within(place, j))
				section->total[j] += place->value[j];
	}
	gap->from = gap->to - sheet_seconds(sheet);
	if (first) {
		char *place __autofree = place_text(sheet, first->id);

		gap->cause = gap_name(first->gap);
		gap->where = xstrdup(sheet->pmu);
		if (gaps < present)
			append(&gap->where, ", ", "%s", place);
		if (gaps < present && gaps > 1)
			append(&gap->where, " ", "and %zu more", gaps - 1);
	}
	return present;
}

static void close_hour(struct section *section)
{
	const struct figure *cycles = figures_find(&section->figures, "cycles");
	double count = 0;
	bool busiest;

	for (size_t i = 0; cycles && i < cycles->inputs; i++)
		count += tally_of(cycles)->hour->input[i];
	busiest = count > section->busiest_cycles;
	if (busiest) {
		section->busiest_cycles = count;
		section->busiest_hour = section->hour;
	}
	for (size_t i = 0; i < section->figures.count; i++)
		tally_next_hour(tally_of(section->figures.item[i]), busiest);
}

static void take_span(struct report *report, const struct log *log, double from)
{
	bool first = !report->first.shown && !report->last.shown;

	if (first)
		report->shift = log->clock.shown - log->end;
	if (first || from < report->start) {
		report->start = from;
		report->first = log->clock;
		report->first.shown -= log->end - from;
	}
	if (first || log->end > report->end) {
		report->end = log->end;
		report->last = log->clock;
	}
}

static void take_blank(struct section *section, struct period period)
{
	section->missing += period.to - period.from;
	lookouts_blank(&section->lookouts, period);
}

/* The one place that --only has left is not the machine. */
static bool is_blank(const struct sheet *sheet)
{
	size_t present = 0;

	for_each(reading, sheet->reading, sheet->count) {
		if ((*reading)->present && !reading_is_blank(*reading))
			return false;
		present += (*reading)->present;
	}
	return present > 1 || sheet->count == 1;
}

/* What comes before --from tells what is usual. */
static void glance_at(struct section *section, const struct log *log)
{
	struct period period = { log->end - sheet_seconds(section->sheet), log->end, log->clock };

	if (log->untimed)
		return;
	for_each(figure, section->figures.item, section->figures.count)
		tally_glance(tally_of(*figure));
	lookouts_take(&section->lookouts, section->sheet, period);
}

static void take_section(struct report *report, const struct log *log, struct section *section)
{
	struct report_gap now = { .to = log->end, .clock = log->clock };
	const struct sheet *sheet = section->sheet;
	double shift, hour, slack;
	struct period period;

	if (!survey(section, sheet, &now))
		return;
	take_span(report, log, now.from);
	shift = report->shift;

	slack = fmax(2, (now.to - now.from) / 2);
	if (section->intervals && now.from < section->end - slack) {
		char *when __autofree = clock_text(log->clock, "%F %T");

		log_note(&report->log, 0,
			 "Intervals overlap, or are not in the order of time, first at %s; what they share counts twice",
			 when);
	}
	if (section->intervals && now.from > section->end + slack) {
		struct report_gap hole = { section->end, now.from, log->clock, "no data",
					    xstrdup(sheet->pmu) };

		hole.clock.shown -= now.to - now.from;
		take_blank(section, (struct period){ hole.from, hole.to, hole.clock, true });
		add_gap(report, &section->gap, hole);
		for (size_t i = 0; i < section->figures.count; i++)
			tally_hole(tally_of(section->figures.item[i]),
				   (struct stretch){ hole.from + shift, hole.to + shift });
	}
	if (log->untimed && !now.cause && now.to > now.from) {
		now.cause = "untimed";
		now.where = xstrdup(sheet->pmu);
	}
	add_gap(report, &section->gap, now);

	/* The hours of the log's own clock; the one that daylight saving time repeats is two. */
	hour = floor((log->clock.shown - (now.to - now.from) / 2) / HOUR) * HOUR;
	if (hour != section->hour || fabs(log->clock.shown - log->end - section->lead) > HOUR / 2)
		close_hour(section);
	section->hour = hour;
	section->lead = log->clock.shown - log->end;

	for (size_t i = 0; i < section->figures.count; i++)
		tally_add(tally_of(section->figures.item[i]), log->clock,
			  (struct stretch){ now.from + shift, now.to + shift }, log->untimed);
	period = (struct period){ now.from, now.to, log->clock, true };
	if (is_blank(sheet))
		take_blank(section, period);
	else
		lookouts_take(&section->lookouts, sheet, period);
	section->end = now.to;
	section->intervals++;
}

void report_take(const struct log *log, void *context)
{
	struct report *report = context;
	enum when when = sieve_time(&report->sieve, &report->log);
	bool any = false;

	sieve_hide(&report->sieve, log);
	for (size_t i = 0; when != TOO_LATE && i < log->sheet_count; i++) {
		struct section *section = &report->section[i];
		u64 before = section->intervals;

		section->sheet = log->sheet[i];
		if (section->columns < section->sheet->events.count)
			fit_section(report, section);
		if (when == IN_TIME)
			take_section(report, log, section);
		else
			glance_at(section, log);
		any |= section->intervals > before;
	}
	sieve_restore(&report->sieve, log);
	report->intervals += any;
}

struct figure *whole_named(const struct report *report, const char *name)
{
	for_each(figure, report->whole.item, report->whole.count)
		if (!strcmp(figure_name(*figure), name))
			return *figure;
	return NULL;
}

struct figures whole_figures(const struct report *reports, size_t count)
{
	struct strings names __autostrings = {};
	struct figures all = {};

	for_each(report, reports, count)
		for_each(figure, report->whole.item, report->whole.count)
			if (strings_add_once(&names, figure_name(*figure)))
				push(all.item, all.count, *figure);
	return all;
}

static void add_to_whole(struct report *report, const struct section *section)
{
	for_each(figure, section->figures.item, section->figures.count) {
		const struct figure *first = whole_named(report, figure_name(*figure));

		if (isnan(tally_whole(*figure)))
			continue;
		if (!first)
			push(report->whole.item, report->whole.count, *figure);
		else if (first->sheet->scope == section->sheet->scope)
			log_note(&report->log, 0,
				 "Several PMUs have some metrics, such as %s. The summary gives only the first's, here that of %s",
				 figure_name(first), first->sheet->pmu);
	}
}

static void check_sieve(struct report *report)
{
	char *name __autofree = report_name(report);
	char *unmet __autofree = sieve_unmet(&report->sieve);
	char *start __autofree = clock_text(report->sieve.start, "%F %T");
	char *end __autofree = clock_text(report->log.clock, "%F %T");

	if (!report->intervals && unmet)
		die("%s has no %s", name, unmet);
	if (!report->intervals)
		die("%s has no interval in that time: it runs from %s to %s", name, start, end);
	if (unmet)
		log_note(&report->log, 0, "The log has no %s", unmet);
}

void report_finish(struct report *report)
{
	check_sieve(report);
	/* Figures of all the work come before those of a part of it. */
	for (int part = 0; part < 2; part++)
		for_each(s, report->section, LOG_SHEETS_MAX)
			if (s->intervals && !!s->sheet->modifiers == part)
				add_to_whole(report, s);
	notes_list(&report->log.notes, &report->notes);
	for_each(s, report->section, LOG_SHEETS_MAX) {
		close_hour(s);
		close_gap(report, &s->gap);
		lookouts_finish(&s->lookouts);
		if (!s->intervals)
			continue;
		report->missing = fmax(report->missing, s->missing);
		if (!report->busiest && s->intervals > 1 && s->busiest_cycles && !s->sheet->modifiers)
			report->busiest = s;
		s->panel_count = views_fit(&report->library, s->sheet, &s->figures, &s->panels);
		views_explain(&report->library, &report->log, s->sheet, &s->figures, &report->notes);
	}
	views_explain_asked(report);
}

struct clock busiest_start(const struct report *report)
{
	struct clock clock = report->first;

	clock.shown = report->busiest->busiest_hour;
	clock.zoned &= !clock.offset;
	return clock;
}

char *report_time(const struct report *report, struct clock clock, const struct clock *since)
{
	double day = floor(round((since ?: &report->first)->shown) / DAY), span = report->end - report->start;
	/* The midnight at its end belongs to a day. */
	bool dated = (since ? clock : report->last).shown > (day + 1) * DAY + 1;

	char *format __autofree = xasprintf("%s%s", !dated ? "" : span > 300 * DAY ? "%F " : "%b %-d ",
					    span < 59 * report->intervals ? "%T" : "%H:%M");

	return clock_text(clock, format);
}

char *report_name(const struct report *report)
{
	return xasprintf(report->files.count > 1 ? "%s and %zu more" : "%s", report->files.item[0],
			 report->files.count - 1);
}

char *place_text(const struct sheet *sheet, const char *id)
{
	char *label __autofree = place_label(sheet->scope, id, 0);

	if (!strcmp(id, ALL_PLACES))
		return sheet->scope == &machine_scope ? xstrdup("the machine") :
							xasprintf("all %ss", sheet->scope->name);
	return xasprintf("%s %s", sheet->scope->name, label);
}

void report_free(struct report *report)
{
	for_each(s, report->section, LOG_SHEETS_MAX) {
		while (s->figures.count)
			tally_free(tally_of(s->figures.item[--s->figures.count]));
		while (s->panel_count)
			free(s->panels[--s->panel_count].shown.item);
		free(s->figures.item);
		lookouts_free(&s->lookouts);
		free(s->panels);
		free(s->total);
		free(s->gap.where);
	}
	for (size_t i = 0; i < REPORT_GAPS_MAX; i++)
		free(report->gaps[i].where);
	sieve_free(&report->sieve);
	free(report->whole.item);
	strings_free(&report->notes);
	strings_free(&report->files);
	log_free(&report->log);
	library_free(&report->library);
}
