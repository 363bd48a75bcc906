// SPDX-License-Identifier: GPL-2.0
/* Reading perf's JSON format for metrics, with the members that we add to it. */
#include <math.h>

#include "lib/model/parser.h"
#include "lib/model/rule.h"

#define METRICS_MAX	10000

static void read_units(struct entry *entry, struct metric *metric)
{
	char *scale = member(entry, "ScaleUnit", "1");
	char *decimals = member(entry, "Decimals", "3");
	char *unit;
	u64 count;

	metric->scale = strtod(scale, &unit);
	if (unit == scale)
		metric->scale = 1;
	metric->unit = trim(unit);
	if (!entry->fault && !isnormal(metric->scale))
		entry->fault = xasprintf("ScaleUnit '%s' has no usable factor", scale);
	if (parse_u64(decimals, &count) && count <= 9)
		metric->decimals = count;
	else if (!entry->fault)
		entry->fault = xstrdup("Decimals is not from 0 to 9");
}

static void read_direction(struct entry *entry, struct metric *metric)
{
	const char *better = member(entry, "Better", "");

	metric->better = !strcasecmp(better, "higher") - !strcasecmp(better, "lower");
	if (*better && !metric->better && !entry->fault)
		entry->fault = xstrdup("Better is neither lower nor higher");
}

/* The new definition goes to position *@at, which then moves on. */
static void add_metric(struct entry *entry, size_t *at, const char *source,
		       char *(*parse)(struct formula *formula, const char *text))
{
	struct library *library = entry->library;
	struct metric *metric = owned(library, xcalloc(1, sizeof(*metric)));

	metric->name = member(entry, "MetricName", "");
	metric->text = member(entry, "MetricExpr", NULL);
	metric->description = member(entry, "BriefDescription", "");
	metric->source = member(entry, "Source", source);
	metric->heading = member(entry, "Heading", metric->name);
	metric->pmu = member(entry, "Unit", NULL);
	metric->machines = members(entry, "Compat");
	metric->groups = members(entry, "MetricGroup");
	metric->classes = members(entry, "Classes");
	metric->limit = member_number(entry, "Limit", 0);
	read_units(entry, metric);
	read_direction(entry, metric);

	if (!entry->fault && (!*metric->name || !metric->text))
		entry->fault = xstrdup("it needs a MetricName and a MetricExpr");
	if (!entry->fault && library->metric_count == METRICS_MAX)
		entry->fault = xasprintf("there are more than %d metrics", METRICS_MAX);
	if (!entry->fault)
		entry->fault = parse(&metric->formula, metric->text);
	if (entry->fault) {
		formula_free(&metric->formula);
		return;
	}

	push(library->metrics, library->metric_count, metric);
	memmove(library->metrics + *at + 1, library->metrics + *at,
		(library->metric_count - 1 - *at) * sizeof(metric));
	library->metrics[(*at)++] = metric;
}

static void add_alias(struct library *library, struct entry *entry)
{
	struct alias alias = { .sum = json_object_get(entry->json, "SumOf") };

	alias.name = member(entry, "EventName", "");
	alias.events = members(entry, alias.sum ? "SumOf" : "FirstOf");
	/* perf's own entries for events have neither: the drivers know those. */
	if (alias.events.count)
		push(library->aliases, library->alias_count, alias);
}

static void add_table(struct library *table, struct entry *view)
{
	json_t *columns = json_object_get(view->json, "Table");
	struct entry column = { table };
	size_t i, at = 0;

	if (columns && !json_is_array(columns))
		column.fault = xstrdup("it is not a list");
	json_array_foreach(columns, i, column.json)
		add_metric(&column, &at, "", formula_parse);
	while (at)
		table->metrics[--at]->tabular = true;
	if (column.fault && !view->fault)
		view->fault = xasprintf("Table: %s", column.fault);
	free(column.fault);
}

static void add_view(struct library *library, struct entry *entry)
{
	struct view view = {
		.name = member(entry, "ViewName", ""),
		.title = member(entry, "BriefDescription", ""),
		.scopes = members(entry, "Scopes"),
		.metrics = member_metrics(entry, "Metrics"),
		.needs = member_metrics(entry, "Needs"),
		.rank = member_metrics(entry, "Rank"),
		.worst = member_metrics(entry, "Worst"),
		.charts = members(entry, "Charts"),
		.usual = !strcasecmp(member(entry, "Usual", ""), "yes"),
		.heading = member(entry, "Heading", member(entry, "ViewName", "")),
		.bare_ids = !strcasecmp(member(entry, "RowNames", ""), "id"),
		.verdict = member_metrics(entry, "Verdict"),
		.no_machine = member(entry, "WithoutMachine", ""),
		.no_events = member(entry, "WithoutEvents", ""),
		.recorders = members(entry, "Recorders"),
	};

	add_table(&view.table, entry);
	if (!entry->fault && library_view(library, view.name))
		entry->fault = xstrdup("there is a view of that name already");
	if (!entry->fault && (!*view.name || !view.scopes.count || !view.metrics.count))
		entry->fault = xstrdup("it needs a ViewName, Scopes and Metrics");
	if (!view.needs.count && view.metrics.count)
		view.needs = (struct strings){ view.metrics.item, 1 };
	push(library->views, library->view_count, view);
}

static void add_entry(struct library *library, size_t *at, struct entry *entry, const char *source)
{
	struct strings each = members(entry, "Each");

	if (json_object_get(entry->json, "ViewName"))
		add_view(library, entry);
	else if (json_object_get(entry->json, "FindingName"))
		rule_add(library, entry);
	else if (json_object_get(entry->json, "EventName") && !json_object_get(entry->json, "MetricExpr"))
		add_alias(library, entry);
	else if (!each.count)
		add_metric(entry, at, source, formula_parse);

	for (size_t i = 0; i < each.count && !entry->fault; i++) {
		entry->each = each.item[i];
		add_metric(entry, at, source, formula_parse);
	}
	entry->each = NULL;
}

char *library_add(struct library *library, json_t *entries, const char *source)
{
	struct entry entry = { library };
	size_t i, at = 0;

	if (!json_is_array(entries))
		return xstrdup("it is not a list of metrics: it should begin with '['");
	json_array_foreach(entries, i, entry.json) {
		char *fault __autofree = NULL;
		char *name = member(&entry, "MetricName", NULL);

		name = name ?: member(&entry, "ViewName", member(&entry, "FindingName", "no name"));
		add_entry(library, &at, &entry, source);
		fault = entry.fault;
		if (fault)
			return cleaned(xasprintf("entry %zu (%.60s): %s", i + 1, name, fault));
	}
	return NULL;
}

void library_load(struct library *library, const char *path)
{
	json_error_t error;
	json_t *entries = json_load_file(path, 0, &error);
	size_t before = library->metric_count;
	char *fault;

	if (!entries && error.line < 0)
		die("%s", error.text);
	if (!entries)
		die("%s: line %d, column %d: %s", path, error.line, error.column,
		    clean_copy(error.text, strlen(error.text)));
	fault = library_add(library, entries, path);
	if (fault)
		die("%s: %s", path, fault);
	for_each(metric, library->metrics, library->metric_count - before)
		(*metric)->asked = true;
	json_decref(entries);
}

char *library_add_one(struct library *library, json_t *json, const char *source,
		      char *(*parse)(struct formula *formula, const char *text))
{
	struct entry entry = { library, json };
	size_t at = 0;

	add_metric(&entry, &at, source, parse);
	json_decref(json);
	return entry.fault;
}

char *library_add_event(struct library *library, const char *event, bool level)
{
	char *text __autofree = NULL;

	for (const char *c = event; *c; c++)
		append(&text, "", "%s%c", strchr(",=-", *c) ? "\\" : "", *c == '/' ? '@' : *c);
	append(&text, "", "%s", level ? "" : " / duration_time");
	return library_add_one(library, json_pack("{s:s s:s s:s s:s}", "MetricName", event,
						  "MetricExpr", text, "Decimals", "0",
						  "ScaleUnit", level ? "1" : "1 1/s"),
			       EVENT_SOURCE, formula_parse);
}

void library_free(struct library *library)
{
	for_each(metric, library->metrics, library->metric_count)
		formula_free(&(*metric)->formula);
	for_each(view, library->views, library->view_count)
		library_free(&view->table);
	for_each(memory, library->owned, library->owned_count)
		free(*memory);
	free(library->owned);
	free(library->metrics);
	free(library->aliases);
	free(library->views);
	free(library->rules);
}
