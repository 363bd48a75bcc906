// SPDX-License-Identifier: GPL-2.0
/* All that a report says of a log, gathered in one pass. */
#include <math.h>
#include <time.h>

#include "fwpmu-report/report.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

#define HOUR		3600
/* Of the events that no metric uses, so many get figures of their own */
#define LOOSE_MAX	32
#define METRICS_MAX	1024

char *clock_text(struct clock clock, const char *format)
{
	time_t time = llround(clock.shown);
	char text[64] = "";
	struct tm tm = {};

	if (!clock.dated)
		return xasprintf("+%lld:%02d:%02d", (long long)time / HOUR, (int)(time / 60 % 60),
				 (int)(time % 60));
	gmtime_r(&time, &tm);
	tm.tm_gmtoff = clock.offset;
	strftime(text, sizeof(text), format, &tm);
	return xstrdup(text);
}

/* A view that ranks places by a metric, and gives it a chart alone, draws each place. */
static bool charts_places(const struct library *library, const char *scope, const char *name)
{
	for (size_t i = 0; i < library->view_count; i++) {
		const struct view *view = &library->views[i];

		if (strings_has(&view->scopes, scope) && strings_has(&view->rank, name) &&
		    strings_has(&view->charts, name))
			return true;
	}
	return false;
}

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
		tally->chart_places = charts_places(&report->library, scope_kind(section->sheet->scope),
						    name);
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
}

struct clock gap_start(const struct report_gap *gap)
{
	struct clock from = gap->clock;

	from.shown -= gap->to - gap->from;
	return from;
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
		char *label __autofree = place_label(sheet->scope, first->id, 0);

		gap->cause = gap_name(first->gap);
		gap->where = xstrdup(sheet->pmu);
		if (gaps < present)
			append(&gap->where, ", ", "%s %s", sheet->scope->name, label);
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

static void take_section(struct report *report, const struct log *log, size_t index)
{
	struct report_gap now = { .to = log->end, .clock = log->clock };
	struct section *section = &report->section[index];
	const struct sheet *sheet = log->sheet[index];
	double shift, hour, slack;

	section->sheet = log->sheet[index];
	if (section->columns < sheet->events.count)
		fit_section(report, section);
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
	section->end = now.to;
	section->intervals++;
}

void report_take(const struct log *log, void *report)
{
	for (size_t i = 0; i < log->sheet_count; i++)
		take_section(report, log, i);
}

static struct figure *whole_named(const struct report *report, const char *name)
{
	for_each(figure, report->whole.item, report->whole.count)
		if (!strcmp(figure_name(*figure), name))
			return *figure;
	return NULL;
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
				 "Several PMUs have some metrics, such as %s. The summary and --compare give only the first's, here that of %s",
				 figure_name(first), first->sheet->pmu);
	}
}

void report_finish(struct report *report)
{
	/* Figures of all the work come before those of a part of it. */
	for (int part = 0; part < 2; part++)
		for_each(s, report->section, LOG_SHEETS_MAX)
			if (s->intervals && !!s->sheet->modifiers == part)
				add_to_whole(report, s);
	notes_list(&report->log.notes, &report->notes);
	for_each(s, report->section, LOG_SHEETS_MAX) {
		close_hour(s);
		close_gap(report, &s->gap);
		if (!s->intervals)
			continue;
		if (!report->busiest && s->busiest_cycles && !s->sheet->modifiers)
			report->busiest = s;
		s->panel_count = views_fit(&report->library, s->sheet, &s->figures, &s->panels);
		views_explain(&report->library, &report->log, s->sheet, &s->figures, &report->notes);
	}
	views_explain_asked(report);
}

const struct figure *ranked_by(const struct section *section, const struct panel *panel)
{
	const struct strings *rank = panel->view ? &panel->view->rank : &(struct strings){};

	return (rank->count ? figures_find(&section->figures, rank->item[0]) : NULL) ?:
	       panel->shown.item[0];
}

struct clock busiest_start(const struct report *report)
{
	struct clock clock = report->first;

	clock.shown = report->busiest->busiest_hour;
	clock.zoned &= !clock.offset;
	return clock;
}

static struct change change_of(const struct report *pair, const char *name)
{
	struct change change = {};
	bool classes = false;

	for (int i = 0; i < 2; i++) {
		change.figure[i] = whole_named(&pair[i], name);
		change.value[i] = change.figure[i] ? tally_whole(change.figure[i]) : NAN;
		classes |= change.figure[i] && figure_class(change.figure[i], change.value[i]);
	}
	change.amount = classes ? NAN : change.value[1] - change.value[0];
	change.percent = 100 * change.amount / fabs(change.value[0]);
	return change;
}

size_t report_compare(const struct report *pair, struct change **changes)
{
	struct strings names __autostrings = {};
	size_t count = 0;

	for_each(report, pair, 2)
		for (size_t i = 0; i < report->whole.count; i++)
			if (strings_add_once(&names, figure_name(report->whole.item[i])))
				push(*changes, count, change_of(pair, names.item[count]));
	return count;
}

void report_free(struct report *report)
{
	for_each(s, report->section, LOG_SHEETS_MAX) {
		while (s->figures.count)
			tally_free(tally_of(s->figures.item[--s->figures.count]));
		while (s->panel_count)
			free(s->panels[--s->panel_count].shown.item);
		free(s->figures.item);
		free(s->panels);
		free(s->total);
		free(s->gap.where);
	}
	for (size_t i = 0; i < REPORT_GAPS_MAX; i++)
		free(report->gaps[i].where);
	free(report->whole.item);
	strings_free(&report->notes);
	strings_free(&report->files);
	log_free(&report->log);
	library_free(&report->library);
}
