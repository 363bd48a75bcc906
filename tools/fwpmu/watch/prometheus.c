// SPDX-License-Identifier: GPL-2.0
/* "fwpmu watch" as a file in Prometheus's text format. */
#include <ctype.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fwpmu/watch/output.h"
#include "lib/model/names.h"
#include "lib/pmu/list.h"

/* Prometheus wants base units, as the end of the name. */
static const struct {
	const char *unit;
	const char *suffix;
	double factor;
} units[] = {
	{ "%", "_ratio", 0.01 }, { "bytes", "_bytes", 1 }, { "B", "_bytes", 1 },
	{ "kB", "_bytes", 1e3 }, { "MB", "_bytes", 1e6 }, { "GB", "_bytes", 1e9 },
	{ "KiB", "_bytes", 0x1p10 }, { "MiB", "_bytes", 0x1p20 }, { "GiB", "_bytes", 0x1p30 },
	{ "k", "", 1e3 }, { "M", "", 1e6 }, { "G", "", 1e9 },
	{ "s", "_seconds", 1 }, { "ms", "_seconds", 1e-3 }, { "us", "_seconds", 1e-6 },
	{ "Hz", "_hertz", 1 }, { "MHz", "_hertz", 1e6 }, { "GHz", "_hertz", 1e9 },
};

/* A figure as Prometheus has it.  A rate becomes the total that it is the rate of. */
struct exported {
	char *name;
	double factor;
	bool total;
};

static struct exported exported_as(const struct metric *metric)
{
	struct exported series = { .factor = 1, .total = ends_with(metric->unit, "/s") };
	size_t len = strlen(metric->unit) - (series.total ? strlen("/s") : 0);
	const char *suffix = metric->classes.count ? "_info" : "";
	char *end;

	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		if (strlen(units[i].unit) == len && !strncmp(metric->unit, units[i].unit, len)) {
			suffix = units[i].suffix;
			series.factor = units[i].factor;
		}
	}

	series.name = xasprintf("fwpmu_%s", metric->name);
	end = series.name;
	for (const char *c = series.name; *c; c++)
		if (isalnum((unsigned char)*c))
			*end++ = tolower((unsigned char)*c);
		else if (end[-1] != '_')
			*end++ = '_';
	end[end[-1] == '_' ? -1 : 0] = '\0';
	append(&series.name, "", "%s%s", ends_with(series.name, suffix) ? "" : suffix,
	       series.total ? "_total" : "");
	return series;
}

/* All text is printable UTF-8 by now. */
static void put_escaped(FILE *out, const char *text, const char *special)
{
	for (; *text; text++) {
		if (strchr(special, *text))
			fputc('\\', out);
		fputc(*text, out);
	}
}

static void put_label(FILE *out, char before, const char *label, const char *value)
{
	fprintf(out, "%c%s=\"", before, label);
	put_escaped(out, value, "\\\"");
	fputc('"', out);
}

/* The file, in which a name's samples stand together below its help */
struct exposition {
	FILE *out;
	struct strings names;	/* those that it has */
	struct strings metrics;	/* those that were offered to it */
	const char *help;	/* of the present one, until its first sample */
};

/* False if the file has that name already. */
static bool begin(struct exposition *writer, const char *name, const char *help)
{
	if (!strings_add_once(&writer->names, name))
		return false;
	writer->help = help;
	return true;
}

/* The present name, with its help before the first sample */
static void put_name(struct exposition *writer)
{
	const char *name = writer->names.item[writer->names.count - 1];

	if (writer->help) {
		fprintf(writer->out, "# HELP %s ", name);
		put_escaped(writer->out, writer->help, "\\");
		fprintf(writer->out, "\n# TYPE %s %s\n", name,
			ends_with(name, "_total") ? "counter" : "gauge");
	}
	writer->help = NULL;
	fputs(name, writer->out);
}

static void put_sample(struct exposition *writer, const struct places *places,
		       const struct place *place, const char *label, const char *text, double value)
{
	if (!isfinite(value))
		return;
	put_name(writer);
	put_label(writer->out, '{', "pmu", places->sheet.pmu);
	fprintf(writer->out, ",scope=\"%s\",id=\"%s\"", places->sheet.scope->name, place->spot.id);
	if (label)
		put_label(writer->out, ',', label, text);
	fprintf(writer->out, "} %.17g\n", value);
}

static void put_up(struct exposition *writer, const struct places *places)
{
	for (size_t i = 0; i < places->sheet.count; i++)
		put_sample(writer, places, place_at(&places->sheet, i), NULL, NULL,
			   place_at(&places->sheet, i)->reading.gap != GAP_OUTAGE);
}

/* Labels of their own would make each series a new one after a rename. */
static void put_names(struct exposition *writer, const struct places *places, bool own)
{
	for (size_t i = 0; i < places->sheet.count; i++) {
		const struct place *place = place_at(&places->sheet, i);
		const char *name = place_name(places->sheet.scope, place->spot.id);

		if (own ? place_is_own(places->sheet.scope, place->spot.id) : !!name)
			put_sample(writer, places, place, own ? NULL : "name", name, 1);
	}
}

/* In an outage there is no sample: one that stood still would be a rate of 0. */
static void put_events(struct exposition *writer, const struct places *places, bool levels)
{
	if (places->sheet.levels != levels)
		return;
	for (size_t i = 0; i < places->sheet.count; i++) {
		const struct place *place = place_at(&places->sheet, i);

		for (size_t c = 0; c < places->sheet.events.count; c++)
			if (!isnan(place->reading.value[c]))
				put_sample(writer, places, place, "event", places->sheet.events.item[c],
					   levels ? place->reading.value[c] : place->total[c]);
	}
}

static void put_figure(struct exposition *writer, const struct places *places,
		       const struct figure *figure, const struct exported *series)
{
	for (size_t i = 0; i < places->sheet.count; i++) {
		const struct place *place = place_at(&places->sheet, i);
		double value = figure_of(figure, &place->reading);
		const char *class = figure_class(figure, value);

		if (class)
			value = 1;
		else if (series->total && !isnan(value))
			value = figure_of(figure, &(struct reading){
				.seconds = 1, .value = place->total, .width = place->reading.width
			});
		put_sample(writer, places, place, class ? "class" : NULL, class,
			   value * series->factor);
	}
}

/* One metric, from each PMU that has it in the same unit */
static void put_metric(struct exposition *writer, const struct watchlist *list,
		       const struct metric *metric)
{
	struct exported series = exported_as(metric);
	bool first = strings_add_once(&writer->metrics, metric->name);
	static struct strings told;

	char *name __autofree = series.name;

	if (!begin(writer, name, *metric->description ? metric->description : metric->name)) {
		if (first && strings_add_once(&told, metric->name))
			note("%s is not exported: another series is called %s", metric->name, name);
		return;
	}
	for (size_t i = 0; i < list->count; i++) {
		const struct figure *figure = figures_find(&list->watched[i]->figures, metric->name);

		if (figure && !strcmp(figure->metric->unit, metric->unit))
			put_figure(writer, list->watched[i], figure, &series);
	}
}

static void put_places(struct exposition *writer, const struct watchlist *list)
{
	begin(writer, "fwpmu_place_up", "Whether firmware answered for this place in the last interval");
	for (size_t i = 0; i < list->count; i++)
		put_up(writer, list->watched[i]);
	begin(writer, "fwpmu_place_info", "The name of a partition");
	for (size_t i = 0; i < list->count; i++)
		put_names(writer, list->watched[i], false);
	begin(writer, "fwpmu_place_self", "The partition that this runs in");
	for (size_t i = 0; i < list->count; i++)
		put_names(writer, list->watched[i], true);
	begin(writer, "fwpmu_events_total", "What an event has counted in this place since the start");
	for (size_t i = 0; i < list->count; i++)
		put_events(writer, list->watched[i], false);
	begin(writer, "fwpmu_event_level", "The present value of an event that is a level");
	for (size_t i = 0; i < list->count; i++)
		put_events(writer, list->watched[i], true);

	for (size_t i = 0; i < list->count; i++) {
		const struct figures *figures = &list->watched[i]->figures;

		for (size_t f = 0; f < figures->count; f++)
			/* An event of -e is among the events. */
			if (strcmp(figures->item[f]->metric->source, EVENT_SOURCE))
				put_metric(writer, list, figures->item[f]->metric);
	}
}

static void put_drivers(struct exposition *writer)
{
	static const char *const stats[][3] = {
		{ "calls", "fwpmu_driver_calls_total", "Firmware calls since the driver was loaded" },
		{ "failures", "fwpmu_driver_failures_total", "Firmware calls and reads that failed" },
		{ "resets", "fwpmu_driver_resets_total", "Times that a counter restarted under an event" },
		{ "gaps", "fwpmu_driver_gaps_total", "Reads at a start or a stop that were given up" },
		{ "unanswered", "fwpmu_driver_unanswered_events", "Open events that have no answer" },
	};

	begin(writer, "fwpmu_pmu_info", "Whose driver a PMU has, and where its numbers come from");
	for_each_pmu(pmu) {
		put_name(writer);
		put_label(writer->out, '{', "pmu", pmu->name);
		fprintf(writer->out, ",driver=\"%s\",backend=\"%s\"} 1\n", pmu_driver(pmu),
			pmu_source(pmu));
	}
	for (size_t i = 0; i < ARRAY_SIZE(stats); i++) {
		begin(writer, stats[i][1], stats[i][2]);
		for_each_pmu(pmu) {
			if (!pmu_has_stat(pmu, stats[i][0]))
				continue;
			put_name(writer);
			put_label(writer->out, '{', "pmu", pmu->name);
			fprintf(writer->out, "} %llu\n", pmu_stat(pmu, stats[i][0]));
		}
	}
}

int watch_prometheus(const struct watchlist *list, const struct timespec *now, const char *path)
{
	/* The collector reads only names that end in .prom. */
	char *temporary __autofree = xasprintf("%s.XXXXXX", path);
	int fd = mkstemp(temporary), err = 0;
	struct exposition writer = { .out = fd < 0 ? NULL : fdopen(fd, "w") };
	mode_t mask = umask(0);

	umask(mask);
	if (!writer.out)
		return -errno;

	begin(&writer, "fwpmu_last_update_timestamp_seconds", "When this file was written");
	put_name(&writer);
	fprintf(writer.out, " %.3f\n", now->tv_sec + now->tv_nsec / 1e9);
	put_drivers(&writer);
	put_places(&writer, list);
	strings_free(&writer.names);
	strings_free(&writer.metrics);

	if (fflush(writer.out) || ferror(writer.out) || fchmod(fd, 0666 & ~mask))
		err = -errno ?: -EIO;
	if (fclose(writer.out) || (!err && rename(temporary, path)))
		err = err ?: -errno;
	if (err)
		unlink(temporary);
	return err;
}
