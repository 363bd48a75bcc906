// SPDX-License-Identifier: GPL-2.0
/* A report, or a comparison of two, as JSON. */
#include "fwpmu-report/compare.h"
#include "fwpmu-report/findings.h"
#include "fwpmu-report/output.h"
#include "fwpmu-report/views.h"
#include "lib/model/names.h"

static json_t *clock_json(struct clock clock)
{
	char *text __autofree = clock_iso(clock);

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

static json_t *rank_json(const struct section *section, const struct panel *panel)
{
	struct figures worst = worst_figures(section, panel);
	struct ranking ranking = rank_by_peak(&worst);
	const struct figure *by = worst_in(&worst, ranking.count ? *ranking.place : 0);
	json_t *ids = json_array();

	for (size_t i = 0; i < ranking.count; i++)
		json_array_append_new(ids, json_string(panel->sheet->reading[ranking.place[i]]->id));
	free(ranking.place);
	free(worst.item);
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
			"rank", panel->view ? rank_json(section, panel) : NULL));
	}
	return views;
}

static json_t *in_place_json(const struct figure *figure, size_t place)
{
	return figure_json(figure, tally_in_place(figure, place));
}

static json_t *peak_json(const struct figure *figure, size_t place)
{
	const struct place_tally *tally = &tally_of(figure)->place[place];

	return json_pack("{s:o s:o?}", "value", figure_json(figure, tally->peak),
			 "time", isnan(tally->peak) ? NULL : clock_json(tally->peak_clock));
}

static json_t *places_json(const struct section *section,
			   json_t *(*value)(const struct figure *figure, size_t place))
{
	json_t *places = json_object();

	for (size_t i = 0; i < section->sheet->count; i++) {
		json_auto_t *figures = json_object();

		for (size_t j = 0; j < section->figures.count; j++) {
			const struct figure *figure = section->figures.item[j];

			if (i < tally_of(figure)->place_count && tally_of(figure)->place[i].sum)
				json_object_set_new(figures, figure_name(figure), value(figure, i));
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
	return json_pack("{s:s s:s s:s s:o s:o s:o s:o s:o s:o s:o*}", "pmu", sheet->pmu,
			 "scope", sheet->scope->name, "modifiers", sheet->modifiers ?: "",
			 "intervals", json_u64(section->intervals),
			 "figures", by_name(&section->figures, tally_json),
			 "views", views_json(section), "places", places_json(section, in_place_json),
			 "peaks", places_json(section, peak_json), "totals", totals,
			 "names", names_json(sheet));
}

static json_t *finding_json(const struct finding *finding)
{
	const struct episode *episode = &finding->trail->strongest;
	const struct figure *figure = finding->lookout->own.figure;
	const struct rule *rule = finding->lookout->rule;
	json_t *with = json_array();

	for_each(one, episode->company, min_t(size_t, episode->company_count, COMPANY_NAMED))
		json_array_append_new(with, json_string(finding->sheet->reading[one->place]->id));
	return json_pack("{s:s s:s s:s s:o? s:o s:o s:s s:s s:s s:i s:b s:o s:o}",
			 "metric", figure ? figure_name(figure) : "missing",
			 "scope", finding->sheet->scope->name, "id", finding->id,
			 "value", json_real(episode->peak), "from", clock_json(episode->first),
			 "to", clock_json(episode->last), "text", finding->text, "pmu", finding->sheet->pmu,
			 "rule", rule->name, "gravity", rule->gravity, "grave", finding_is_grave(finding),
			 "with", with, "likewise", json_strings(&finding->others));
}

static json_t *findings_json(const struct report *report)
{
	struct findings findings __autofindings = findings_of(report);
	json_t *json = json_array();

	for_each(finding, findings.item, findings.count)
		json_array_append_new(json, finding_json(finding));
	return json;
}

static json_t *report_json(const struct report *report)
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
	return json_pack("{s:o s:o s:s s:s? s:o s:o s:f s:f s:o s:o s:o? s:o s:o s:o s:o}",
			 "findings", findings_json(report),
			 "files", json_strings(&report->files), "format", report->log.format,
			 "machine", report->log.machine,
			 "start", clock_json(report->first), "end", clock_json(report->last),
			 "seconds", report->end - report->start, "missing_seconds", report->missing,
			 "intervals", json_u64(report->intervals),
			 "summary", by_name(&report->whole, whole_json), "busiest_hour", busiest,
			 "sections", sections, "gap_count", json_u64(report->gap_count), "gaps", gaps,
			 "notes", json_strings(&report->notes));
}

/* json_real() gives NULL for what is not finite. */
static json_t *shift_json(const struct figure *figure, const struct shift *shift)
{
	return json_pack("{s:o s:o s:o? s:o?}", "before", figure_json(figure, shift->value[0]),
			 "after", figure_json(figure, shift->value[1]), "change", json_real(shift->amount),
			 "percent", json_real(shift->percent));
}

static json_t *comparison_json(const struct report *pair)
{
	struct comparison comparison __autocomparison = comparison_of(pair);
	json_t *changes = json_object(), *verdicts = json_object(), *places = json_array();

	for_each(change, comparison.changes, comparison.count) {
		const struct figure *figure = change_figure(change);

		json_object_set_new(changes, figure_name(figure), shift_json(figure, &change->whole));
		if (change->whole.verdict)
			json_object_set_new(verdicts, figure_name(figure), json_string(change->whole.verdict));
		for_each(mover, change->movers, change->mover_count) {
			json_auto_t *shift = shift_json(figure, &mover->shift);
			json_t *place = json_pack("{s:s s:s s:s s:s?}", "metric", figure_name(figure),
						  "scope", figure->sheet->scope->name, "id", mover->id,
						  "verdict", mover->shift.verdict);

			json_object_update(place, shift);
			json_array_append_new(places, place);
		}
	}
	return json_pack("{s:o s:o s:o s:o s:o s:o}", "changes", changes, "verdicts", verdicts,
			 "places", places, "notes", json_strings(&comparison.notes),
			 "before", report_json(&pair[0]), "after", report_json(&pair[1]));
}

json_t *reports_json(const struct reports *reports)
{
	json_t *each;

	if (reports->form != SIDE_BY_SIDE)
		return (reports->form == COMPARED ? comparison_json : report_json)(reports->item);
	each = json_array();
	for_each(report, reports->item, reports->count)
		json_array_append_new(each, report_json(report));
	return json_pack("{s:o}", "each", each);
}
