// SPDX-License-Identifier: GPL-2.0
/* A report, or a comparison of two, as JSON. */
#include "fwpmu-report/output.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

static json_t *clock_json(struct clock clock)
{
	char *text __autofree = clock_text(clock, !clock.zoned ? "%FT%T" :
					   clock.offset ? "%FT%T%z" : "%FT%TZ");

	return json_string(text);
}

static json_t *tally_json(const struct figure *figure)
{
	const struct metric *metric = figure->metric;
	struct tally *tally = tally_of(figure);

	return json_pack("{s:o s:o s:o s:o s:o? s:o s:s s:i s:s s:s s:s s:f s:s}",
			 "value", figure_json(figure, tally_whole(figure)),
			 "median", figure_json(figure, spread_median(&tally->spread)),
			 "p95", figure_json(figure, spread_percentile(&tally->spread, 95)),
			 "peak", figure_json(figure, tally->peak),
			 "peak_time", isnan(tally->peak) ? NULL : clock_json(tally->peak_clock),
			 "gaps", json_u64(tally->gaps), "unit", metric->unit, "decimals", metric->decimals,
			 "heading", metric->heading, "description", metric->description,
			 "formula", metric->text, "scale", metric->scale, "source", metric->source);
}

static json_t *whole_json(const struct figure *figure)
{
	return figure_json(figure, tally_whole(figure));
}

static json_t *busiest_json(const struct figure *figure)
{
	return figure_json(figure, tally_busiest(figure));
}

static json_t *by_name(const struct figures *figures, json_t *(*value)(const struct figure *figure))
{
	json_t *json = json_object();

	for (size_t i = 0; i < figures->count; i++)
		json_object_set_new(json, figure_name(figures->item[i]), value(figures->item[i]));
	return json;
}

static json_t *rank_json(const struct panel *panel, const struct figure *by)
{
	struct ranking ranking = panel_rank(panel, by);
	json_t *ids = json_array();

	for (size_t i = 0; i < ranking.count; i++)
		json_array_append_new(ids, json_string(panel->sheet->reading[ranking.place[i]]->id));
	free(ranking.place);
	return json_pack("{s:s s:o}", "by", figure_name(by), "places", ids);
}

static json_t *views_json(const struct section *section)
{
	json_t *views = json_array();

	for_each(panel, section->panels, section->panel_count) {
		json_t *metrics = json_array();

		for (size_t i = 0; i < panel->shown.count; i++)
			json_array_append_new(metrics, json_string(figure_name(panel->shown.item[i])));
		json_array_append_new(views, json_pack("{s:s s:s s:o s:o*}",
			"name", panel->view ? panel->view->name : "", "title", panel_title(panel),
			"metrics", metrics,
			"rank", panel->view ? rank_json(panel, ranked_by(section, panel)) : NULL));
	}
	return views;
}

static json_t *places_json(const struct section *section)
{
	json_t *places = json_object();

	for (size_t i = 0; i < section->sheet->count; i++) {
		json_auto_t *figures = json_object();

		for (size_t j = 0; j < section->figures.count; j++) {
			const struct figure *figure = section->figures.item[j];

			if (i < tally_of(figure)->place_count && tally_of(figure)->place[i].sum)
				json_object_set_new(figures, figure_name(figure),
						    figure_json(figure, tally_in_place(figure, i)));
		}
		if (json_object_size(figures))
			json_object_set(places, section->sheet->reading[i]->id, figures);
	}
	return places;
}

/* NULL if no place has one */
static json_t *names_json(const struct sheet *sheet)
{
	json_auto_t *names = json_object();

	for_each(reading, sheet->reading, sheet->count)
		if (place_name(sheet->scope, (*reading)->id))
			json_object_set_new(names, (*reading)->id,
					    json_string(place_name(sheet->scope, (*reading)->id)));
	return json_object_size(names) ? json_incref(names) : NULL;
}

static json_t *section_json(const struct section *section)
{
	const struct sheet *sheet = section->sheet;
	json_t *totals = json_object();

	for (size_t i = 0; i < section->columns && !sheet->levels; i++)
		json_object_set_new(totals, sheet->events.item[i], section->total[i] < 0x1p63 ?
				    json_integer(llround(section->total[i])) :
				    json_real(section->total[i]));
	return json_pack("{s:s s:s s:s s:o s:o s:o s:o s:o s:o*}", "pmu", sheet->pmu,
			 "scope", sheet->scope->name, "modifiers", sheet->modifiers ?: "",
			 "intervals", json_u64(section->intervals),
			 "figures", by_name(&section->figures, tally_json),
			 "views", views_json(section), "places", places_json(section), "totals", totals,
			 "names", names_json(sheet));
}

json_t *report_json(const struct report *report)
{
	json_t *sections = json_array(), *gaps = json_array(), *busiest = NULL;

	for_each(section, report->section, LOG_SHEETS_MAX)
		if (section->intervals)
			json_array_append_new(sections, section_json(section));
	for (size_t i = 0; i < min_t(u64, report->gap_count, REPORT_GAPS_MAX); i++) {
		const struct report_gap *gap = &report->gaps[i];

		json_array_append_new(gaps, json_pack("{s:o s:o s:f s:s s:s}",
			"from", clock_json(gap_start(gap)), "to", clock_json(gap->clock),
			"seconds", gap->to - gap->from, "cause", gap->cause, "where", gap->where));
	}
	if (report->busiest)
		busiest = json_pack("{s:o s:o}", "start", clock_json(busiest_start(report)),
				    "figures", by_name(&report->busiest->figures, busiest_json));
	return json_pack("{s:o s:s s:s? s:o s:o s:f s:o s:o s:o? s:o s:o s:o s:o}",
			 "files", json_strings(&report->files), "format", report->log.format,
			 "machine", report->log.machine,
			 "start", clock_json(report->first), "end", clock_json(report->last),
			 "seconds", report->end - report->start,
			 "intervals", json_u64(report->log.intervals),
			 "summary", by_name(&report->whole, whole_json), "busiest_hour", busiest,
			 "sections", sections, "gap_count", json_u64(report->gap_count), "gaps", gaps,
			 "notes", json_strings(&report->notes));
}

json_t *comparison_json(const struct report *pair)
{
	struct change *changes __autofree = NULL;
	size_t count = report_compare(pair, &changes);
	json_t *json = json_object();

	/* json_real() gives NULL for what is not finite. */
	for_each(c, changes, count)
		json_object_set_new(json, figure_name(c->figure[0] ?: c->figure[1]),
				    json_pack("{s:o? s:o? s:o? s:o?}",
					      "before", c->figure[0] ? whole_json(c->figure[0]) : NULL,
					      "after", c->figure[1] ? whole_json(c->figure[1]) : NULL,
					      "change", json_real(c->amount),
					      "percent", json_real(c->percent)));
	return json_pack("{s:o s:o s:o}", "changes", json, "before", report_json(&pair[0]),
			 "after", report_json(&pair[1]));
}
