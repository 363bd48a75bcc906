// SPDX-License-Identifier: GPL-2.0
/* fwpmu metrics: each metric and view, with its formula, unit and source. */
#include "lib/command/command.h"
#include "lib/model/builtin.h"
#include "lib/model/fit.h"
#include "lib/model/rule.h"
#include "lib/pmu/list.h"

struct listing {
	struct library library;
	struct strings names;	/* of the metrics asked for, or none for all */
	const char *machine;	/* as --machine names it */
	const struct family *family;	/* whose model that is, or NULL */
	const char *model;
};

static const char *model_offers(const struct sheet *sheet, const char *event)
{
	const struct listing *listing = sheet->source;

	return listing->family->models->has(listing->model, event) ? event : NULL;
}

static bool is_used_on_model(struct listing *listing, const struct metric *metric)
{
	struct sheet sheet = {
		.kind = listing->family->name, .scope = listing->family->scopes[0],
		.machine = listing->model, .offers = model_offers, .source = listing,
	};
	struct figure figure;

	char *why __autofree = figure_fit(&figure, &sheet, &listing->library, metric->name);

	strings_free(&sheet.events);
	if (!why)
		figure_free(&figure);
	return !why && figure.metric == metric;
}

static bool is_listed(struct listing *listing, const struct metric *metric)
{
	const struct family *family = metric->pmu ? family_in_name(metric->pmu) : NULL;

	if (listing->names.count && !strings_has(&listing->names, metric->name))
		return false;
	if (listing->model)
		return is_used_on_model(listing, metric);
	return !listing->machine || !family || !family->models;
}

static bool uses(json_t *metrics, const char *name)
{
	json_t *metric;
	size_t i;

	json_array_foreach(metrics, i, metric)
		if (strstr(json_text(metric, "formula"), name))
			return true;
	return false;
}

static json_t *rules_json(const struct library *library, const struct strings *shown)
{
	json_t *rules = json_array();

	for_each(rule, library->rules, library->rule_count) {
		char *when __autofree = rule_condition(rule);
		bool any = !rule->metrics.count;

		for_each(name, rule->metrics.item, rule->metrics.count)
			any |= strings_has(shown, *name);
		if (any && rule->gravity)
			json_array_append_new(rules, json_pack("{s:s s:i s:s s:s}", "name", rule->name,
							       "gravity", rule->gravity, "when", when,
							       "text", rule->text));
	}
	return rules;
}

static json_t *listing_json(struct listing *listing)
{
	json_t *metrics = json_array(), *aliases = json_array(), *views = json_array();
	const struct library *library = &listing->library;
	struct strings shown __autostrings = {};

	for (size_t i = 0; i < library->metric_count; i++) {
		const struct metric *m = library->metrics[i];

		if (!is_listed(listing, m))
			continue;
		strings_add(&shown, m->name);
		json_array_append_new(metrics,
				      json_pack("{s:s s:s s:s s:f s:s s:s s:o s:o s:o}", "name", m->name,
						"description", m->description, "formula", m->text,
						"scale", m->scale, "unit", m->unit, "source", m->source,
						"machines", json_strings(&m->machines),
						"groups", json_strings(&m->groups),
						"classes", json_strings(&m->classes)));
	}
	for (size_t i = 0; i < library->alias_count; i++) {
		const struct alias *alias = &library->aliases[i];

		if (uses(metrics, alias->name))
			json_array_append_new(aliases,
					      json_pack("{s:s s:o}", "name", alias->name,
							alias->sum ? "sum_of" : "first_of",
							json_strings(&alias->events)));
	}
	for (size_t i = 0; i < library->view_count && !listing->names.count; i++) {
		const struct view *view = &library->views[i];

		if (strings_has(&shown, view->needs.item[0]) &&
		    (!listing->model || strings_has(&view->scopes, listing->family->scopes[0]->name)))
			json_array_append_new(views,
					      json_pack("{s:s s:s s:o s:o}", "name", view->name,
							"description", view->title,
							"scopes", json_strings(&view->scopes),
							"metrics", json_strings(&view->metrics)));
	}
	return json_pack("{s:o s:o s:o s:o}", "metrics", metrics, "aliases", aliases, "views", views,
			 "rules", listing->names.count ? json_array() : rules_json(library, &shown));
}

static void print_metric(json_t *metric)
{
	double scale = json_real_value(json_object_get(metric, "scale"));

	puts(json_text(metric, "name"));
	print_member("  ", metric, "description", ", ");
	print_member("  Machines: ", metric, "machines", ", ");
	print_member("  Formula:  ", metric, "formula", ", ");
	if (scale != 1)
		printf("  Times:    %g\n", scale);
	print_member("  Unit:     ", metric, "unit", ", ");
	print_member("  From 0:   ", metric, "classes", ", ");
	print_member("  Groups:   ", metric, "groups", ", ");
	print_member("  Source:   ", metric, "source", ", ");
	putchar('\n');
}

static void print_listing(json_t *listing)
{
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(listing, "metrics"), i, item)
		print_metric(item);
	json_array_foreach(json_object_get(listing, "aliases"), i, item) {
		printf("%s stands for those events that the machine has\n", json_text(item, "name"));
		print_member("  The sum of:   ", item, "sum_of", ", ");
		print_member("  The first of: ", item, "first_of", ", ");
		putchar('\n');
	}
	json_array_foreach(json_object_get(listing, "views"), i, item) {
		printf("View %s: %s\n", json_text(item, "name"), json_text(item, "description"));
		print_member("  Rows:    ", item, "scopes", ", ");
		print_member("  Columns: ", item, "metrics", ", ");
	}
	json_array_foreach(json_object_get(listing, "rules"), i, item) {
		printf("%sRule %s: a finding of gravity %lld\n", i ? "" : "\n", json_text(item, "name"),
		       json_integer_value(json_object_get(item, "gravity")));
		print_member("  When: ", item, "when", ", ");
	}
	json_decref(listing);
}

static void choose(struct listing *listing, const char *name)
{
	const struct view *view = library_view(&listing->library, name);
	struct strings some __autostrings = library_select(&listing->library, name);
	struct strings all __autostrings = library_metric_names(&listing->library);
	const struct strings *names = some.count || !view ? &some : &view->metrics;

	if (!names->count)
		die("there is no metric, group or view '%s'%s", name, strings_suggest(&all, name));
	for (size_t i = 0; i < names->count; i++)
		strings_add(&listing->names, names->item[i]);
}

static int run_metrics(char **argv)
{
	static struct listing listing;
	struct strings files __autostrings = {};
	bool json = false;
	char **names = parse_arguments(argv, (struct flag []){
		{ "machine", .value = &listing.machine }, { "metrics", .values = &files },
		{ "json", .on = &json }, {}
	}, 0, SIZE_MAX);

	if (listing.machine)
		listing.model = machine_argument(listing.machine, &listing.family);
	library_init(&listing.library, &files);
	while (*names)
		choose(&listing, *names++);
	if (json)
		json_print(listing_json(&listing), JSON_INDENT(2));
	else
		print_listing(listing_json(&listing));
	return EXIT_SUCCESS;
}

const struct command metrics_command = {
	.name = "metrics",
	.arguments = "[NAME]... [OPTION]...",
	.help = "List each metric with its formula, unit and source, each view, and the rules\n"
		"for a report's findings.  A NAME is a metric, a group of them or a view.  Needs\n"
		"no driver and no privilege.\n"
		"\n"
		"      --machine NAME   only what holds on z13 to z17, or on power8 to power11\n"
		"      --metrics FILE   add a file in the JSON format of perf's metrics\n"
		"      --json           print JSON\n"
		"\n"
		"Example: fwpmu metrics capacity --machine z16\n",
	.run = run_metrics,
};
