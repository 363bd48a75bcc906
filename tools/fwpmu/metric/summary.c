// SPDX-License-Identifier: GPL-2.0
/* All that a report says of a log, gathered in one pass. */
#include <math.h>
#include <time.h>

#include "metric/summary.h"

#define HOUR		3600
/* Of the events that no metric uses, so many get figures of their own */
#define LOOSE_MAX	32
#define METRICS_MAX	256

json_t *clock_json(struct clock clock)
{
	time_t time = llround(clock.shown);
	char text[64] = "";
	struct tm tm = {};

	if (!clock.dated)
		return json_sprintf("+%lld:%02d:%02d", (long long)time / HOUR, (int)(time / 60 % 60),
				    (int)(time % 60));
	gmtime_r(&time, &tm);
	tm.tm_gmtoff = clock.offset;
	strftime(text, sizeof(text), !clock.zoned ? "%FT%T" : clock.offset ? "%FT%T%z" : "%FT%TZ", &tm);
	return json_string(text);
}

struct tally *section_tally(const struct section *section, const char *name)
{
	for (size_t i = 0; i < section->count; i++)
		if (!strcmp(tally_metric(section->tally[i])->name, name))
			return section->tally[i];
	return NULL;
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

static void try_metric(struct summary *summary, const struct log *log, size_t index,
		       const char *name)
{
	char *why __autofree = NULL;
	struct section *section = &summary->section[index];
	const struct log_sheet *sheet = log->sheet[index];
	struct tally *tally;

	if (section_tally(section, name) || section->count == METRICS_MAX)
		return;
	tally = tally_new(log, sheet, summary->library, name, &why);
	if (!tally)
		return;
	if (summary->charts) {
		tally->series = xcalloc(1, sizeof(*tally->series));
		tally->chart_places = charts_places(summary->library, sheet->sheet.scope, name);
	}
	section->tally = xgrow(section->tally, section->count + 1, sizeof(tally));
	section->tally[section->count++] = tally;
}

static bool is_used(const struct section *section, int column)
{
	for (size_t i = 0; i < section->count; i++)
		for (size_t j = 0; j < section->tally[i]->fit.sheet.events.count; j++)
			if (section->tally[i]->column[j] == column)
				return true;
	return false;
}

/* A log may name more events as it goes on. */
static void fit_section(struct summary *summary, const struct log *log, size_t index)
{
	struct strings names __autostrings = library_metric_names(summary->library);
	const struct log_sheet *sheet = log->sheet[index];
	struct section *section = &summary->section[index];
	const struct strings *events = &sheet->sheet.events;
	size_t fitted;

	for (size_t i = 0; i < names.count; i++)
		if (strcmp(library_metric(summary->library, names.item[i])->source, EVENT_SOURCE))
			try_metric(summary, log, index, names.item[i]);
	fitted = section->count;

	section->total = xgrow(section->total, events->count, sizeof(*section->total));
	for (size_t i = section->columns; i < events->count; i++) {
		const char *event = events->item[i];

		section->total[i] = 0;
		/* lshwc gives whole sets, which nobody chose one by one. */
		if (is_used(section, i) || section->count >= fitted + LOOSE_MAX ||
		    (fitted && starts_with(event, "event=")) || section_tally(section, event))
			continue;
		if (!library_metric(summary->library, event))
			free(library_add_event(summary->library, event, sheet_has_levels(&sheet->sheet)));
		try_metric(summary, log, index, event);
	}
	section->columns = events->count;
}

static void close_gap(struct summary *summary, struct summary_gap *gap)
{
	struct clock from = gap->clock;

	if (!gap->cause)
		return;
	from.shown -= gap->to - gap->from;
	summary->gaps = summary->gaps ?: json_array();
	if (summary->gap_count++ < SUMMARY_GAPS_MAX)
		json_array_append_new(summary->gaps,
				      json_pack("{s:o s:o s:f s:s s:s}", "from", clock_json(from),
						"to", clock_json(gap->clock), "seconds", gap->to - gap->from,
						"cause", gap->cause, "where", gap->where));
	free(gap->where);
	*gap = (struct summary_gap){};
}

/* Takes @next.where. */
static void add_gap(struct summary *summary, struct summary_gap *gap, struct summary_gap next)
{
	if (gap->cause && next.cause && !strcmp(gap->cause, next.cause) &&
	    !strcmp(gap->where, next.where)) {
		next.from = gap->from;
		free(gap->where);
	} else {
		close_gap(summary, gap);
	}
	*gap = next;
}

/* Add the readings to the totals, and tell their time and their gaps.  False without any. */
static bool survey(struct section *section, const struct log_sheet *sheet, struct summary_gap *gap)
{
	const struct reading *first = NULL;
	size_t present = 0, gaps = 0;
	double seconds = 0;

	for (size_t i = 0; i < sheet->place_count; i++) {
		const struct log_place *place = sheet->place[i];

		if (!place->present)
			continue;
		present++;
		seconds = fmax(seconds, place->reading.seconds);
		if (place->reading.gap && !gaps++)
			first = &place->reading;
		for (size_t j = 0; j < place->width; j++)
			section->total[j] += isnan(place->value[j]) ? 0 : place->value[j];
	}
	gap->from = gap->to - seconds;
	if (first) {
		gap->cause = gap_name(first->gap);
		gap->where = xstrdup(sheet->sheet.pmu);
		if (gaps < present)
			append(&gap->where, ", ", "%s %s", sheet->sheet.scope, first->id);
		if (gaps < present && gaps > 1)
			append(&gap->where, " ", "and %zu more", gaps - 1);
	}
	return present;
}

static void close_hour(struct section *section)
{
	const struct tally *cycles = section_tally(section, "cycles");
	double count = 0;
	bool busiest;

	for (size_t i = 0; cycles && i < cycles->fit.sheet.events.count; i++)
		count += cycles->hour->value[i];
	busiest = count > section->busiest_cycles;
	if (busiest) {
		section->busiest_cycles = count;
		section->busiest_hour = section->hour;
	}
	for (size_t i = 0; i < section->count; i++)
		tally_next_hour(section->tally[i], busiest);
}

static void take_span(struct summary *summary, const struct log *log, double from)
{
	bool first = !summary->first.shown && !summary->last.shown;

	if (first)
		summary->shift = log->clock.shown - log->end;
	if (first || from < summary->start) {
		summary->start = from;
		summary->first = log->clock;
		summary->first.shown -= log->end - from;
	}
	if (first || log->end > summary->end) {
		summary->end = log->end;
		summary->last = log->clock;
	}
}

static void take_section(struct summary *summary, const struct log *log, size_t index)
{
	struct summary_gap now = { .to = log->end, .clock = log->clock };
	struct section *section = &summary->section[index];
	const struct log_sheet *sheet = log->sheet[index];
	double shift, hour, slack;

	if (section->columns < sheet->sheet.events.count)
		fit_section(summary, log, index);
	if (!survey(section, sheet, &now))
		return;
	take_span(summary, log, now.from);
	shift = summary->shift;

	slack = fmax(2, (now.to - now.from) / 2);
	summary->overlap |= section->intervals && now.from < section->end - slack;
	if (section->intervals && now.from > section->end + slack) {
		struct summary_gap hole = { section->end, now.from, log->clock, "no data",
					    xstrdup(sheet->sheet.pmu) };

		hole.clock.shown -= now.to - now.from;
		add_gap(summary, &section->gap, hole);
		for (size_t i = 0; i < section->count; i++)
			tally_hole(section->tally[i], hole.from + shift, hole.to + shift);
	}
	add_gap(summary, &section->gap, now);

	/* The hours of the log's own clock; the one that daylight saving time repeats is two. */
	hour = floor((log->clock.shown - (now.to - now.from) / 2) / HOUR) * HOUR;
	if (hour != section->hour || fabs(log->clock.shown - log->end - section->lead) > HOUR / 2)
		close_hour(section);
	section->hour = hour;
	section->lead = log->clock.shown - log->end;

	for (size_t i = 0; i < section->count; i++)
		tally_add(section->tally[i], log, sheet, now.from + shift, now.to + shift);
	section->end = now.to;
	section->intervals++;
}

void summary_take(const struct log *log, void *summary)
{
	for (size_t i = 0; i < log->sheet_count; i++)
		take_section(summary, log, i);
}

void summary_finish(struct summary *summary, const struct log *log)
{
	for (size_t i = 0; i < log->sheet_count; i++) {
		close_hour(&summary->section[i]);
		close_gap(summary, &summary->section[i].gap);
	}
}

void summary_free(struct summary *summary)
{
	for (size_t i = 0; i < LOG_SHEETS_MAX; i++) {
		struct section *section = &summary->section[i];

		while (section->count)
			tally_free(section->tally[--section->count]);
		free(section->tally);
		free(section->total);
		free(section->gap.where);
	}
	json_decref(summary->gaps);
}
