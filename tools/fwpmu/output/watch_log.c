// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as CSV and as JSON, which hold the same rows. */
#include <math.h>

#include "output/json.h"
#include "output/watch.h"

/* @class stands for @value if it is there.  A @level is a whole number. */
struct row {
	const char *pmu, *scope, *id, *metric, *unit, *class;
	double value, seconds;
	enum gap gap;
	bool level;
};

struct writer {
	void (*write)(const struct row *row, void *context);
	void *context;
};

static void write_figures(const struct writer *writer, const struct figures *figures,
			  const struct place *place, struct row row)
{
	for (size_t i = 0; i < figures->count; i++) {
		const struct figure *figure = &figures->figure[i];

		if (!place_has_figure(place, figure))
			continue;
		row.metric = figure->metric->name;
		row.unit = figure->metric->unit;
		row.gap = place_gap_of(place, figure);
		row.value = place_figure(place, figure);
		row.class = figure_class(figure, row.value);
		writer->write(&row, writer->context);
	}
}

/* With these, a report can take ratios of sums, and the simulator can play the log. */
static void write_events(const struct writer *writer, const struct figures *figures,
			 const struct place *place, struct row row)
{
	const struct strings *events = &figures->sheet.events;

	for (size_t i = 0; i < events->count; i++) {
		/* "-e NAME" has that row already. */
		if (place->lacks[i] || figures_find(figures, events->item[i]))
			continue;
		row.metric = events->item[i];
		row.unit = "1/s";
		row.gap = isnan(place->value[i]) ? place->gap : GAP_NONE;
		row.value = place->value[i] / place->seconds;
		writer->write(&row, writer->context);
	}
}

static void write_watched(const struct writer *writer, const struct watched *watched, bool events)
{
	const struct places *places = watched->places;
	struct row row = {
		.pmu = places->name,
		.scope = places->scope->name,
		.level = places->units[0]->family->levels,
	};

	/* The formulas differ from one model to the next. */
	if (events && watched->figures.machine && places->count)
		writer->write(&(struct row){
			.pmu = row.pmu, .scope = "machine", .id = watched->figures.machine,
			.metric = "machine", .unit = "", .value = 1,
			.seconds = places->place[0]->seconds,
		}, writer->context);

	for (size_t i = 0; i < places->count; i++) {
		const struct place *place = places->place[i];

		row.id = place->spot.id;
		row.seconds = place->seconds;
		write_figures(writer, &watched->figures, place, row);
		if (events && !row.level)
			write_events(writer, &watched->figures, place, row);
	}
}

static void write_rows(const struct watchlist *list, struct writer writer)
{
	for (size_t i = 0; i < list->count; i++)
		write_watched(&writer, list->watched[i], list->chosen);
}

static char *timestamp(const struct timespec *now)
{
	char seconds[32];

	strftime(seconds, sizeof(seconds), "%FT%T", gmtime(&now->tv_sec));
	return xasprintf("%s.%03ldZ", seconds, now->tv_nsec / 1000000);
}

/* Names come from firmware and from files.  A spreadsheet must not take one for a formula. */
static void csv_text(const char *text)
{
	bool formula = *text && strchr("=+-@", *text);

	if (!formula && !strpbrk(text, ",;\"")) {
		printf(",%s", text);
		return;
	}
	fputs(formula ? ",\"'" : ",\"", stdout);
	for (; *text; text++)
		printf("%s%c", *text == '"' ? "\"" : "", *text);
	putchar('"');
}

static void csv_row(const struct row *row, void *time)
{
	fputs(time, stdout);
	csv_text(row->pmu);
	printf(",%s,%s", row->scope, row->id);
	csv_text(row->metric);
	if (row->class || !isfinite(row->value))
		csv_text(row->class ?: "");
	else
		printf(",%.*g", row->level ? 20 : 12, row->value);
	csv_text(row->unit);
	if (row->gap)
		printf(",,%s\n", gap_name(row->gap));
	else
		printf(",%.9f,\n", row->seconds);
}

void watch_csv(const struct watchlist *list, const struct timespec *now)
{
	char *time __autofree = timestamp(now);
	static bool begun;

	if (!begun)
		puts("time,pmu,scope,id,metric,value,unit,seconds,gap");
	begun = true;
	write_rows(list, (struct writer){ csv_row, time });
}

static json_t *value_json(const struct row *row)
{
	if (row->class)
		return json_string(row->class);
	if (!isfinite(row->value))
		return NULL;
	if (row->level && fabs(row->value) < 0x1p63 && row->value == trunc(row->value))
		return json_integer(row->value);
	return json_real(row->value);
}

static void json_row(const struct row *row, void *rows)
{
	json_array_append_new(rows, json_pack("{s:s s:s s:s s:s s:o? s:s s:o? s:s?}",
		"pmu", row->pmu, "scope", row->scope, "id", row->id, "metric", row->metric,
		"value", value_json(row), "unit", row->unit,
		"seconds", row->gap ? NULL : json_real(row->seconds), "gap", gap_name(row->gap)));
}

void watch_json(const struct watchlist *list, const struct timespec *now)
{
	char *time __autofree = timestamp(now);
	json_t *rows = json_array();

	write_rows(list, (struct writer){ json_row, rows });
	json_print(json_pack("{s:s s:o}", "time", time, "readings", rows), JSON_COMPACT);
}
