// SPDX-License-Identifier: GPL-2.0
/* From a summary to the document that text, JSON and HTML all show. */
#include <math.h>

#include "metric/report.h"

#define CHART_PLACES	6

/* A section, and the log's sheet that it is of */
struct part {
	const struct library *library;
	const struct section *section;
	const struct log_sheet *sheet;
};

struct ranked {
	size_t place;
	double figure;
};

static json_t *value_json(const struct tally *tally, double value)
{
	const char *class = figure_class(tally->fit.figure, value);

	return class ? json_string(class) : isfinite(value) ? json_real(value) : json_null();
}

static json_t *figure_json(struct tally *tally)
{
	const struct metric *metric = tally_metric(tally);

	return json_pack("{s:o s:o s:o s:o s:o? s:o s:s s:i s:s s:s s:s s:f s:s}",
			 "value", value_json(tally, tally_whole(tally)),
			 "median", value_json(tally, spread_median(&tally->spread)),
			 "p95", value_json(tally, spread_percentile(&tally->spread, 95)),
			 "peak", value_json(tally, tally->peak),
			 "peak_time", isnan(tally->peak) ? NULL : clock_json(tally->peak_clock),
			 "gaps", json_u64(tally->gaps), "unit", metric->unit, "decimals", metric->decimals,
			 "heading", metric->heading, "description", metric->description,
			 "formula", metric->text, "scale", metric->scale, "source", metric->source);
}

static double place_figure(const struct tally *tally, size_t place)
{
	return place < tally->place_count ? tally_figure(tally, tally->place[place]) : NAN;
}

static int highest_first(const void *a, const void *b)
{
	const struct ranked *left = a, *right = b;

	return (left->figure < right->figure) - (left->figure > right->figure) ?:
	       (left->place > right->place) - (left->place < right->place);
}

/* The places that have this figure, highest first */
static struct ranked *rank_places(const struct tally *tally, size_t *count)
{
	struct ranked *ranked = xcalloc(tally->place_count, sizeof(*ranked));

	*count = 0;
	for (size_t i = 0; i < tally->place_count; i++)
		if (!isnan(place_figure(tally, i)))
			ranked[(*count)++] = (struct ranked){ i, place_figure(tally, i) };
	sort(ranked, *count, sizeof(*ranked), highest_first, NULL);
	return ranked;
}

static void add_line(json_t *lines, const struct series *series, json_t *name)
{
	json_t *line = series_json(series);

	json_object_set_new(line, "name", name);
	json_array_append_new(lines, line);
}

static void add_lines(json_t *lines, const struct part *part, const struct tally *tally)
{
	struct ranked *ranked __autofree = NULL;
	size_t count = 0;

	if (tally->chart_places)
		ranked = rank_places(tally, &count);
	else
		add_line(lines, tally->series, json_string(tally_metric(tally)->name));
	for (size_t i = 0; i < min_t(size_t, count, CHART_PLACES); i++)
		add_line(lines, tally->place[ranked[i].place]->series,
			 json_sprintf("%s %s", part->sheet->sheet.scope,
				      part->sheet->place[ranked[i].place]->reading.id));
}

/* @text names metrics and groups.  Adds nothing if the log has none of them. */
static void add_chart(json_t *charts, const struct part *part, const char *text)
{
	struct strings words __autostrings = strings_split(text, " ");
	const struct tally *first = NULL;
	json_t *lines = json_array();

	for (size_t i = 0; i < words.count; i++) {
		struct strings names __autostrings = library_select(part->library, words.item[i]);

		for (size_t j = 0; j < names.count; j++) {
			const struct tally *tally = section_tally(part->section, names.item[j]);

			if (!tally || !tally->series || isnan(tally->peak))
				continue;
			first = first ?: tally;
			add_lines(lines, part, tally);
		}
	}
	if (first)
		json_array_append_new(charts, json_pack("{s:s s:s s:O}", "title", text, "unit",
							tally_metric(first)->unit, "lines", lines));
	json_decref(lines);
}

/* The ids of the places, by the first metric that the view ranks by, or else its first */
static json_t *order_json(const struct part *part, const struct view *view, const char *first)
{
	const struct tally *tally = view->rank.count ? section_tally(part->section, view->rank.item[0]) : NULL;
	json_t *order = json_array();
	struct ranked *ranked;
	size_t count;

	tally = tally ?: section_tally(part->section, first);
	ranked = rank_places(tally, &count);
	for (size_t i = 0; i < count; i++)
		json_array_append_new(order, json_string(part->sheet->place[ranked[i].place]->reading.id));
	free(ranked);
	return json_pack("{s:s s:o}", "by", tally_metric(tally)->name, "places", order);
}

static bool view_fits(const struct part *part, const struct view *view)
{
	size_t found = 0;

	for (size_t i = 0; i < view->needs.count; i++)
		found += !!section_tally(part->section, view->needs.item[i]);
	/* A log may have some links only, or no --machine: more than a CPI is worth showing. */
	for (size_t i = 0; i < view->metrics.count && view->needs.count == 1; i++)
		found += !!section_tally(part->section, view->metrics.item[i]);
	return strings_has(&view->scopes, part->sheet->sheet.scope) &&
	       found >= min_t(size_t, view->needs.count, 2);
}

static void add_view(json_t *views, const struct part *part, const struct view *view,
		     struct strings *shown)
{
	const struct strings *charts = view->charts.count ? &view->charts : &view->metrics;
	json_t *metrics = json_array(), *drawn = json_array(), *json;

	for (size_t i = 0; i < view->metrics.count; i++) {
		if (section_tally(part->section, view->metrics.item[i])) {
			json_array_append_new(metrics, json_string(view->metrics.item[i]));
			strings_add(shown, view->metrics.item[i]);
		}
	}
	for (size_t i = 0; i < charts->count; i++)
		add_chart(drawn, part, charts->item[i]);

	json = json_pack("{s:s s:s s:o}", "name", view->name, "title", view->title, "metrics", metrics);
	if (*view->name && json_array_size(metrics))
		json_object_set_new(json, "rank",
				    order_json(part, view, json_string_value(json_array_get(metrics, 0))));
	if (json_array_size(drawn))
		json_object_set(json, "charts", drawn);
	if (json_array_size(metrics))
		json_array_append(views, json);
	json_decref(drawn);
	json_decref(json);
}

static json_t *views_json(const struct part *part)
{
	struct view others = { .name = "", .title = "Other metrics" };
	struct strings shown __autostrings = {};
	json_t *views = json_array();

	for (size_t i = 0; i < part->library->view_count; i++)
		if (view_fits(part, &part->library->views[i]))
			add_view(views, part, &part->library->views[i], &shown);

	for (size_t i = 0; i < part->section->count; i++) {
		const char *name = tally_metric(part->section->tally[i])->name;

		if (!strings_has(&shown, name))
			strings_add(&others.metrics, name);
	}
	/* Beside a view they need no charts. */
	if (json_array_size(views))
		strings_add(&others.charts, "");
	add_view(views, part, &others, &shown);
	strings_free(&others.metrics);
	strings_free(&others.charts);
	return views;
}

static json_t *places_json(const struct part *part)
{
	json_t *places = json_object();

	for (size_t i = 0; i < part->sheet->place_count; i++) {
		json_t *figures = json_object();

		for (size_t j = 0; j < part->section->count; j++) {
			const struct tally *tally = part->section->tally[j];

			if (i < tally->place_count && tally->place[i])
				json_object_set_new(figures, tally_metric(tally)->name,
						    value_json(tally, place_figure(tally, i)));
		}
		if (json_object_size(figures))
			json_object_set(places, part->sheet->place[i]->reading.id, figures);
		json_decref(figures);
	}
	return places;
}

static json_t *totals_json(const struct part *part)
{
	json_t *totals = json_object();

	/* Levels have none. */
	for (size_t i = 0; i < part->section->columns && !sheet_has_levels(&part->sheet->sheet); i++)
		json_object_set_new(totals, part->sheet->sheet.events.item[i],
				    part->section->total[i] < 0x1p63 ?
				    json_integer(llround(part->section->total[i])) :
				    json_real(part->section->total[i]));
	return totals;
}

static json_t *busiest_json(const struct section *section, struct clock clock)
{
	json_t *figures = json_object();

	for (size_t i = 0; i < section->count; i++)
		json_object_set_new(figures, tally_metric(section->tally[i])->name,
				    value_json(section->tally[i], section->tally[i]->busiest));
	clock.shown = section->busiest_hour;
	clock.zoned &= !clock.offset;
	return json_pack("{s:o s:o}", "start", clock_json(clock), "figures", figures);
}

/* Where two sections have a metric, the first is the one in @whole. */
static json_t *section_json(const struct part *part, json_t *whole)
{
	json_t *figures = json_object();

	for (size_t i = 0; i < part->section->count; i++) {
		const char *name = tally_metric(part->section->tally[i])->name;
		json_t *figure = figure_json(part->section->tally[i]);
		json_t *value = json_object_get(figure, "value");

		if (!json_object_get(whole, name) && !json_is_null(value))
			json_object_set(whole, name, value);
		json_object_set_new(figures, name, figure);
	}
	return json_pack("{s:s s:s s:o s:o s:o s:o s:o}", "pmu", part->sheet->sheet.pmu,
			 "scope", part->sheet->sheet.scope, "intervals", json_u64(part->section->intervals),
			 "figures", figures, "views", views_json(part), "places", places_json(part),
			 "totals", totals_json(part));
}

/* Why a log of a Z has no class */
static void explain_class(json_t *notes, const struct part *part, const struct log *log)
{
	char *why __autofree = NULL;
	struct tally *tally;

	if (strcmp(part->sheet->family, "cpum_cf") || section_tally(part->section, "lspr"))
		return;
	if (!log->machine) {
		/* perf's "cycles" and "instructions" may be of any processor. */
		if (part->section->columns > 2 || strcmp(log->format, "perf stat"))
			json_array_append_new(notes, json_string("The log does not name its machine, and most formulas differ by model. For the sources of misses, the RNI and the LSPR class, give --machine z13, z14, z15, z16 or z17."));
		return;
	}
	tally = tally_new(log, part->sheet, part->library, "lspr", &why);
	if (tally)
		tally_free(tally);
	else if (why && *why)
		json_array_append_new(notes, json_sprintf("There is no LSPR class: %s. Log the basic and extended sets, as 'lshwc :be' does.", why));
}

json_t *report_json(struct summary *summary, const struct log *log, const struct strings *files)
{
	json_t *whole = json_object(), *sections = json_array(), *busiest = NULL;
	json_t *notes = json_strings(&log->notes);

	if (summary->overlap)
		json_array_append_new(notes, json_string("The logs overlap, or are not in the order of time; what they share counts twice."));
	for (size_t i = 0; i < log->sheet_count; i++) {
		const struct part part = { summary->library, &summary->section[i], log->sheet[i] };

		if (!part.section->intervals)
			continue;
		json_array_append_new(sections, section_json(&part, whole));
		if (!busiest && part.section->busiest_cycles)
			busiest = busiest_json(part.section, summary->first);
		explain_class(notes, &part, log);
	}
	return json_pack("{s:o s:s s:s? s:o s:o s:f s:o s:o s:o? s:o s:o s:o s:o}",
			 "files", json_strings(files), "format", log->format, "machine", log->machine,
			 "start", clock_json(summary->first), "end", clock_json(summary->last),
			 "seconds", summary->end - summary->start, "intervals", json_u64(log->intervals),
			 "summary", whole, "busiest_hour", busiest, "sections", sections,
			 "gap_count", json_u64(summary->gap_count),
			 "gaps", json_incref(summary->gaps) ?: json_array(), "notes", notes);
}

static json_t *change_json(json_t *before, json_t *after)
{
	bool numbers = json_is_number(before) && json_is_number(after);
	double change = json_number_value(after) - json_number_value(before);

	/* json_real() gives NULL for what is not finite. */
	return json_pack("{s:O? s:O? s:o? s:o?}", "before", before, "after", after,
			 "change", numbers ? json_real(change) : NULL,
			 "percent", numbers ? json_real(100 * change / fabs(json_number_value(before))) : NULL);
}

json_t *report_compare(json_t *before, json_t *after)
{
	json_t *was = json_object_get(before, "summary"), *is = json_object_get(after, "summary");
	json_t *both = json_copy(was), *changes = json_object(), *value;
	const char *name;

	json_object_update_missing(both, is);
	json_object_foreach(both, name, value)
		json_object_set_new(changes, name,
				    change_json(json_object_get(was, name), json_object_get(is, name)));
	json_decref(both);
	return json_pack("{s:o s:o s:o}", "changes", changes, "before", before, "after", after);
}
