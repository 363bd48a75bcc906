// SPDX-License-Identifier: GPL-2.0
/* What a report says, and in which order, whatever shows it. */
#include <math.h>

#include "output/report.h"

/* How many a terminal gets, and a web page */
#define PLACES_SHOWN(page)	((page)->brief ? 8u : 32u)
#define GAPS_SHOWN(page)	((page)->brief ? 8u : 100u)

__printf(3, 4)
static void say(struct page *page, void (*how)(struct page *, const char *), const char *fmt, ...)
{
	char *text __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	text = xvasprintf(fmt, args);
	va_end(args);
	how(page, text);
}

static u64 count_of(json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

/* Takes the reference to @rows. */
static void show_table(struct page *page, json_t *rows, size_t left, size_t right)
{
	page->table(page, rows, left, right);
	json_decref(rows);
}

static json_t *value_cell(json_t *value, json_t *figure)
{
	double number = json_number_value(value);
	const char *prefix = "kMGTPE";

	if (!json_is_number(value))
		return json_string(json_string_value(value) ?: "-");
	if (fabs(number) < 1e5 || fabs(number) >= 1e21)
		return fabs(number) < 1e5 ? json_sprintf("%.*f", (int)count_of(figure, "decimals"), number) :
					    json_sprintf("%.3g", number);
	for (number /= 1000; fabs(number) >= 1000 && prefix[1]; prefix++)
		number /= 1000;
	return json_sprintf("%#.4g%c", number, *prefix);
}

/* Without its zone, and from character @skip on if it has a date */
static json_t *time_cell(json_t *object, const char *key, int skip)
{
	const char *time = json_text(object, key);

	if (!strchr(time, 'T'))
		return json_string(*time ? time : "-");
	return json_sprintf("%.*s %.8s", (int)strcspn(time, "T") - skip, time + skip, strchr(time, 'T') + 1);
}

static char *duration(double seconds)
{
	return seconds < 120 ? xasprintf("%.3g s", seconds) :
	       seconds < 7200 ? xasprintf("%.3g min", seconds / 60) :
	       seconds < 172800 ? xasprintf("%.3g h", seconds / 3600) :
	       xasprintf("%.1f days", seconds / 86400);
}

static json_t *name_cell(const char *name, json_t *figure)
{
	const char *unit = json_text(figure, "unit");

	/* Those say it themselves. */
	if (!*unit || strstr(unit, "/instruction"))
		return json_string(name);
	return json_sprintf("%s %s", name, strcmp(unit, "1/s") ? unit : "/s");
}

static char *files_of(json_t *report)
{
	json_t *files = json_object_get(report, "files");
	char *text = xstrdup(json_string_value(json_array_get(files, 0)));

	if (json_array_size(files) > 1)
		append(&text, " ", "and %zu more", json_array_size(files) - 1);
	return text;
}

static void show_span(struct page *page, json_t *report, const char *lead)
{
	char *length __autofree = duration(json_number_value(json_object_get(report, "seconds")));
	char *files __autofree = files_of(report);
	char *title __autofree = xasprintf("%s%s", lead, files);
	const char *machine = json_text(report, "machine"), *end = json_text(report, "end");
	json_t *from = time_cell(report, "start", 0), *to = time_cell(report, "end", 0);
	const char *zone = strchr(end, 'T') ? strchr(end, 'T') + strlen("T00:00:00") : "";

	page->heading(page, 1, title);
	say(page, page->text, "%s%s%s, %s to %s%s%s (%s, %llu interval%s)", json_text(report, "format"),
	    *machine ? " on " : "", machine, json_string_value(from), json_string_value(to),
	    *zone ? " " : "", strcmp(zone, "Z") ? zone : "UTC", length, count_of(report, "intervals"),
	    plural(count_of(report, "intervals")));
	json_decref(from);
	json_decref(to);
}

static void show_figures(struct page *page, json_t *figures, json_t *names)
{
	json_t *rows = json_pack("[[s s s s s s]]", "", "whole log", "median", "95th", "peak", "at");
	static const char *const keys[] = { "value", "median", "p95", "peak" };
	json_t *name;
	size_t i;

	json_array_foreach(names, i, name) {
		json_t *figure = json_object_get(figures, json_string_value(name));
		json_t *row = json_pack("[o]", name_cell(json_string_value(name), figure));

		for (size_t k = 0; k < ARRAY_SIZE(keys); k++)
			json_array_append_new(row, value_cell(json_object_get(figure, keys[k]), figure));
		json_array_append_new(row, time_cell(figure, "peak_time", strlen("2026-")));
		json_array_append_new(rows, row);
	}
	show_table(page, rows, 1, 5);
}

static void show_places(struct page *page, json_t *section, json_t *view)
{
	json_t *figures = json_object_get(section, "figures"), *names = json_object_get(view, "metrics");
	json_t *rank = json_object_get(view, "rank"), *order = json_object_get(rank, "places");
	size_t count = json_array_size(order), i, j;
	json_t *rows, *row, *name, *id;

	if (count < 2)
		return;
	row = json_pack("[s]", json_text(section, "scope"));
	rows = json_pack("[o]", row);
	json_array_foreach(names, j, name)
		json_array_append(row, json_object_get(json_object_get(figures, json_string_value(name)),
						       "heading"));
	json_array_foreach(order, i, id) {
		json_t *place = json_object_get(json_object_get(section, "places"), json_string_value(id));

		if (i == PLACES_SHOWN(page))
			break;
		row = json_pack("[O]", id);
		json_array_foreach(names, j, name)
			json_array_append_new(row, value_cell(json_object_get(place, json_string_value(name)),
							      json_object_get(figures, json_string_value(name))));
		json_array_append_new(rows, row);
	}
	show_table(page, rows, 1, SIZE_MAX);
	if (count > PLACES_SHOWN(page))
		say(page, page->text, "The %u of %zu with the highest %s; --json has all.",
		    PLACES_SHOWN(page), count, json_text(rank, "by"));
}

static void show_section(struct page *page, json_t *report, json_t *section)
{
	json_t *view;
	size_t i;

	json_array_foreach(json_object_get(section, "views"), i, view) {
		char *title __autofree = xasprintf("%s (%s)", json_text(view, "title"),
						   json_text(section, "pmu"));

		page->heading(page, 2, title);
		if (page->charts)
			page->charts(page, report, json_object_get(view, "charts"));
		show_figures(page, json_object_get(section, "figures"), json_object_get(view, "metrics"));
		show_places(page, section, view);
	}
}

static void show_gaps(struct page *page, json_t *report)
{
	u64 count = count_of(report, "gap_count");
	json_t *rows, *gap;
	size_t i;

	page->heading(page, 2, count ? "Gaps, which no figure includes" : "No gaps");
	if (!count)
		return;
	rows = json_pack("[[s s s s]]", "from", "for", "cause", "where");
	json_array_foreach(json_object_get(report, "gaps"), i, gap) {
		char *length __autofree = duration(json_number_value(json_object_get(gap, "seconds")));

		if (i < GAPS_SHOWN(page))
			json_array_append_new(rows, json_pack("[o s s s]", time_cell(gap, "from", 0), length,
							      json_text(gap, "cause"),
							      json_text(gap, "where")));
	}
	show_table(page, rows, 1, 2);
	if (count > GAPS_SHOWN(page))
		say(page, page->text, "The first %u of %llu.", GAPS_SHOWN(page), count);
}

static void show_class(struct page *page, json_t *figures, const char *when)
{
	if (*json_text(figures, "lspr"))
		say(page, page->verdict, "LSPR class %s: %s (L1MP %.2f, RNI %.2f)", when,
		    json_text(figures, "lspr"), json_number_value(json_object_get(figures, "l1mp")),
		    json_number_value(json_object_get(figures, "rni")));
}

static void show_verdict(struct page *page, json_t *report)
{
	json_t *hour = json_object_get(report, "busiest_hour"), *start = time_cell(hour, "start", 0);
	const char *text = json_string_value(start);
	char *when = xasprintf("in the busiest hour, %.*s", (int)strlen(text) - 3, text);
	json_t *note;
	size_t i;

	json_array_foreach(json_object_get(report, "notes"), i, note)
		page->text(page, json_string_value(note));
	show_class(page, json_object_get(report, "summary"), "overall");
	show_class(page, json_object_get(hour, "figures"), when);
	json_decref(start);
	free(when);
}

static void show_formulas(struct page *page, json_t *report)
{
	json_t *rows = json_pack("[[s s s s]]", "metric", "meaning", "formula", "source");
	json_t *section, *figure;
	const char *name;
	size_t i;

	json_array_foreach(json_object_get(report, "sections"), i, section) {
		json_object_foreach(json_object_get(section, "figures"), name, figure) {
			double scale = json_number_value(json_object_get(figure, "scale"));
			const char *formula = json_text(figure, "formula");

			json_array_append_new(rows, json_pack("[s s o s]", name, json_text(figure, "description"),
							      scale == 1 ? json_string(formula) :
							      json_sprintf("(%s) * %g", formula, scale),
							      json_text(figure, "source")));
		}
	}
	page->heading(page, 2, "Formulas");
	show_table(page, rows, SIZE_MAX, SIZE_MAX);
	page->text(page, "A figure for the whole log is its formula over the sums of the counts. 'fwpmu metrics' explains the names that stand for several events.");
}

/* A terminal shows the end of a text first, and a browser the beginning. */
static void show_report(struct page *page, json_t *report, const char *lead)
{
	json_t *section;
	size_t i;

	show_span(page, report, lead);
	if (!page->brief)
		show_verdict(page, report);
	json_array_foreach(json_object_get(report, "sections"), i, section)
		show_section(page, report, section);
	show_gaps(page, report);
	if (page->brief)
		show_verdict(page, report);
	else
		show_formulas(page, report);
}

static void show_outline(struct page *page, json_t *report, const char *lead)
{
	u64 gaps = count_of(report, "gap_count");

	show_span(page, report, lead);
	if (gaps)
		say(page, page->text, "It has %llu gap%s.", gaps, plural(gaps));
	show_verdict(page, report);
}

static json_t *find_figure(json_t *report, const char *name)
{
	json_t *section, *figure = NULL;
	size_t i;

	json_array_foreach(json_object_get(report, "sections"), i, section)
		figure = figure ?: json_object_get(json_object_get(section, "figures"), name);
	return figure;
}

static json_t *change_row(json_t *change, const char *name, json_t *figure)
{
	json_t *amount = json_object_get(change, "change"), *percent = json_object_get(change, "percent");
	json_t *cell = value_cell(amount, figure), *row;

	row = json_pack("[o o o s+ o]", name_cell(name, figure),
			value_cell(json_object_get(change, "before"), figure),
			value_cell(json_object_get(change, "after"), figure),
			json_number_value(amount) > 0 ? "+" : "", json_string_value(cell),
			json_is_number(percent) ? json_sprintf("%+.1f%%", json_number_value(percent)) :
						  json_string("-"));
	json_decref(cell);
	return row;
}

static void show_comparison(struct page *page, json_t *comparison)
{
	json_t *before = json_object_get(comparison, "before"), *after = json_object_get(comparison, "after");
	json_t *rows = json_pack("[[s s s s s]]", "", "before", "after", "change", ""), *change;
	void (*show)(struct page *page, json_t *report, const char *lead);
	const char *name;

	json_object_foreach(json_object_get(comparison, "changes"), name, change)
		json_array_append_new(rows, change_row(change, name,
						       find_figure(before, name) ?: find_figure(after, name)));
	page->heading(page, 1, "Before and after, each for the whole log");
	show_table(page, rows, 1, SIZE_MAX);

	show = page->brief ? show_outline : show_report;
	show(page, before, "Before: ");
	show(page, after, "After: ");
}

void report_show(struct page *page, json_t *document)
{
	if (json_object_get(document, "changes"))
		show_comparison(page, document);
	else
		show_report(page, document, "");
}
