// SPDX-License-Identifier: GPL-2.0
/* A decoded 24x7 catalog as text. */
#include <hv_24x7/catalog.h>

#include "fwpmu/pmu/hv_24x7/catalog.h"
#include "lib/base/table.h"
#include "lib/base/terminal.h"

static int number_of(json_t *entry, const char *key)
{
	return json_integer_value(json_object_get(entry, key));
}

static const char *scope_of(json_t *entry)
{
	int domain = number_of(entry, "domain");

	if (domain == HV24X7_PHYS_CHIP)
		return "chip";
	if (domain == HV24X7_PHYS_CORE)
		return "core";
	return hv24x7_domain_name(domain) ? "vcpu" : "?";
}

void catalog_print_summary(json_t *catalog, bool all)
{
	size_t formulas = json_array_size(json_object_get(catalog, "formulas"));
	size_t groups = json_array_size(json_object_get(catalog, "groups"));
	const char *built = json_text(catalog, "built");
	size_t usable = 0, unusable = 0, i;
	json_t *event;

	json_array_foreach(json_object_get(catalog, "events"), i, event) {
		if (*json_text(event, "unusable"))
			unusable++;
		else
			usable++;
	}

	if (usable || groups || formulas || (all && unusable))
		putchar('\n');
	printf("24x7 catalog version %s", json_text(catalog, "version"));
	if (strlen(built) >= strlen("YYYYMMDD"))
		printf(", built %.4s-%.2s-%.2s", built, built + 4, built + 6);
	printf(": %zu event%s, %zu group%s, %zu formula%s\n", usable, plural(usable),
	       groups, plural(groups), formulas, plural(formulas));
	if (unusable)
		printf("%zu more event%s cannot be counted%s.\n", unusable, plural(unusable),
		       all ? "" : "; see --all");
	if (usable)
		puts("--show NAME gives the perf commands for an event or a group.");
}

static void event_cells(struct table *table, json_t *event)
{
	const char *unusable = json_text(event, "unusable");

	table_cell(table, "%s", scope_of(event));
	table_cell(table, "%#x", number_of(event, "offset"));
	table_cell(table, "%s%s%s%s", *unusable ? "[" : "", unusable, *unusable ? "] " : "",
		   json_text(event, "description"));
}

static void group_cells(struct table *table, json_t *group)
{
	table_cell(table, "%s", scope_of(group));
	table_cell(table, "%zu", json_array_size(json_object_get(group, "events")));
	table_cell(table, "%s", json_text(group, "description"));
}

static void formula_cells(struct table *table, json_t *formula)
{
	table_cell(table, "%s", json_text(formula, "unit"));
	table_cell(table, "%s", json_text(formula, "description"));
}

void catalog_print_list(json_t *catalog)
{
	static const struct {
		const char *key, *name, *text, *number;
		void (*cells)(struct table *table, json_t *entry);
	} kinds[] = {
		{ "events", "EVENT", "SCOPE", "OFFSET", event_cells },
		{ "groups", "GROUP", "SCOPE", "EVENTS", group_cells },
		{ "formulas", "FORMULA", "UNIT", NULL, formula_cells },
	};
	bool first = true;

	for (size_t k = 0; k < ARRAY_SIZE(kinds); k++) {
		struct table table __autotable = { .space = 2 };
		json_t *entry;
		size_t i;

		table_left(&table, 0, "%s", kinds[k].name);
		table_left(&table, 0, "%s", kinds[k].text);
		if (kinds[k].number)
			table_right(&table, 0, "%s", kinds[k].number);
		table_left(&table, 0, "DESCRIPTION");
		json_array_foreach(json_object_get(catalog, kinds[k].key), i, entry) {
			table_cell(&table, "%s", json_text(entry, "name"));
			kinds[k].cells(&table, entry);
		}
		if (!i)
			continue;
		fputs(first ? "" : "\n", stdout);
		first = false;
		/* A terminal gets what fits on one line; a pipe gets it all. */
		table_print(&table, "", terminal_size().ws_col);
	}
}

static void print_event(json_t *event)
{
	json_t *command;
	size_t i;

	printf("%s: %s event at offset %#x\n", json_text(event, "name"), scope_of(event),
	       number_of(event, "offset"));
	print_wrapped("  ", json_text(event, "description"));
	print_wrapped("  ", json_text(event, "long_description"));
	print_member("  Groups: ", event, "groups", " ");
	print_wrapped("  Cannot be counted: ", json_text(event, "unusable"));
	json_array_foreach(json_object_get(event, "commands"), i, command)
		printf("  # %s%s\n  %s\n", json_text(command, "domain_name"),
		       number_of(command, "domain") > HV24X7_PHYS_CORE ? ", this partition" : "",
		       json_text(command, "command"));
}

static void print_group(json_t *group)
{
	printf("%s: %s group at offset %#x\n", json_text(group, "name"), scope_of(group),
	       number_of(group, "offset"));
	print_wrapped("  ", json_text(group, "description"));
	print_member("  Events: ", group, "events", " ");
	if (*json_text(group, "command"))
		printf("  %s\n", json_text(group, "command"));
}

static void print_formula(json_t *formula)
{
	const char *name = json_text(formula, "name");

	printf("%s: formula\n", name);
	print_wrapped("  ", json_text(formula, "description"));
	print_wrapped(strcmp(json_text(formula, "notation"), "postfix") ? "  Infix:   " : "  Postfix: ",
		      json_text(formula, "expression"));
	print_wrapped("  Unit:    ", json_text(formula, "unit"));
	print_wrapped("  Group:   ", json_text(formula, "group"));
	/* The name is firmware's, and this line is for pasting. */
	if (fwpmu_name_ok(name, strlen(name)))
		printf("  fwpmu watch -M %s\n", name);
}

static void print_paragraphs(json_t *entries, void (*print)(json_t *), bool *first)
{
	json_t *entry;
	size_t i;

	json_array_foreach(entries, i, entry) {
		if (!*first)
			putchar('\n');
		*first = false;
		print(entry);
	}
}

void catalog_print_details(json_t *catalog)
{
	bool first = true;

	print_paragraphs(json_object_get(catalog, "events"), print_event, &first);
	print_paragraphs(json_object_get(catalog, "groups"), print_group, &first);
	print_paragraphs(json_object_get(catalog, "formulas"), print_formula, &first);
}
