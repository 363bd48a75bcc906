// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as CSV and as JSON, which hold the same rows.  Only JSON has names. */
#include <math.h>
#include <unistd.h>

#include "fwpmu/watch/output.h"
#include "lib/base/terminal.h"
#include "lib/model/names.h"

/* @class stands for @value if it is there.  A @level is a whole number. */
struct log_row {
	const char *pmu, *scope, *id, *name, *metric, *unit, *class;
	double value, seconds;
	enum gap gap;
	bool level, own;
};

struct row_writer {
	void (*write)(const struct log_row *row, void *context);
	void *context;
};

static void write_figures(const struct row_writer *writer, const struct figures *figures,
			  const struct place *place, struct log_row row)
{
	for (size_t i = 0; i < figures->count; i++) {
		const struct figure *figure = figures->item[i];

		if (!place_has_figure(place, figure))
			continue;
		row.metric = figure->metric->name;
		row.unit = figure->metric->unit;
		row.gap = figure_gap(figure, &place->reading);
		row.value = figure_of(figure, &place->reading);
		row.class = figure_class(figure, row.value);
		writer->write(&row, writer->context);
	}
}

/* With these, a report can take ratios of sums, and the simulator can play the log. */
static void write_events(const struct row_writer *writer, const struct places *places,
			 const struct place *place, struct log_row row)
{
	const struct strings *events = &places->sheet.events;

	for (size_t i = 0; i < events->count; i++) {
		/* "-e NAME" has that row already. */
		if (place->lacks[i] || figures_find(&places->figures, events->item[i]))
			continue;
		row.metric = events->item[i];
		row.unit = "1/s";
		row.gap = isnan(place->reading.value[i]) ? place->reading.gap : GAP_NONE;
		row.value = place->reading.value[i] / place->reading.seconds;
		writer->write(&row, writer->context);
	}
}

static void write_watched(const struct row_writer *writer, const struct places *places, bool events)
{
	struct log_row row = {
		.pmu = places->sheet.pmu,
		.scope = places->sheet.scope->name,
		.level = places->sheet.levels,
	};

	/* The formulas differ from one model to the next. */
	if (events && places->sheet.machine && places->sheet.count)
		writer->write(&(struct log_row){
			.pmu = row.pmu, .scope = machine_scope.name, .id = places->sheet.machine,
			.metric = "machine", .unit = "", .value = 1,
			.seconds = place_at(&places->sheet, 0)->reading.seconds,
		}, writer->context);

	for (size_t i = 0; i < places->sheet.count; i++) {
		const struct place *place = place_at(&places->sheet, i);

		row.id = place->spot.id;
		row.name = place_name(places->sheet.scope, row.id);
		row.own = place_is_own(places->sheet.scope, row.id);
		row.seconds = place->reading.seconds;
		write_figures(writer, &places->figures, place, row);
		if (events && !row.level)
			write_events(writer, places, place, row);
	}
}

static void write_rows(const struct watchlist *list, struct row_writer writer)
{
	for (size_t i = 0; i < list->count; i++)
		write_watched(&writer, list->watched[i], list->chosen);
}

static bool is_simulated(const struct watchlist *list)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->watched[i]->units[0]->simulated)
			return true;
	return false;
}

static char *timestamp(const struct timespec *now)
{
	char seconds[32];

	strftime(seconds, sizeof(seconds), "%FT%T", gmtime(&now->tv_sec));
	return xasprintf("%s.%03ldZ", seconds, now->tv_nsec / 1000000);
}

static void csv_text(const char *text)
{
	putchar(',');
	print_cell(text);
}

static void csv_row(const struct log_row *row, void *time)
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

	/* Only to a person: the lab joins both outputs, and no column can say it. */
	if (!begun && is_simulated(list) && isatty(STDERR_FILENO))
		note("these numbers are simulated");
	if (!begun)
		puts("time,pmu,scope,id,metric,value,unit,seconds,gap");
	begun = true;
	write_rows(list, (struct row_writer){ csv_row, time });
}

static json_t *value_json(const struct log_row *row)
{
	if (!row->class && row->level && fabs(row->value) < 0x1p63 && row->value == trunc(row->value))
		return json_integer(row->value);
	/* NULL for what is not finite */
	return row->class ? json_string(row->class) : json_real(row->value);
}

static void json_row(const struct log_row *row, void *rows)
{
	json_array_append_new(rows, json_pack("{s:s s:s s:s s:s s:o? s:s s:o? s:s? s:s* s:o*}",
		"pmu", row->pmu, "scope", row->scope, "id", row->id, "metric", row->metric,
		"value", value_json(row), "unit", row->unit,
		"seconds", row->gap ? NULL : json_real(row->seconds), "gap", gap_name(row->gap),
		"name", row->name, "self", row->own ? json_true() : NULL));
}

void watch_json(const struct watchlist *list, const struct timespec *now)
{
	char *time __autofree = timestamp(now);
	json_t *rows = json_array();

	write_rows(list, (struct row_writer){ json_row, rows });
	json_print(json_pack("{s:s s:o s:o*}", "time", time, "readings", rows,
			     "simulated", is_simulated(list) ? json_true() : NULL), JSON_COMPACT);
}
