// SPDX-License-Identifier: GPL-2.0
/* A decoded 24x7 catalog as text. */
#include <hv_24x7/catalog.h>

#include "output/catalog.h"
#include "output/terminal.h"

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

static char *joined(json_t *entry, const char *key)
{
	char *list = NULL;
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(entry, key), i, item)
		append(&list, " ", "%s", json_string_value(item));
	return list ?: xstrdup("");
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

static char *event_columns(json_t *event)
{
	const char *unusable = json_text(event, "unusable");

	return xasprintf("%-5s  %#7x  %s%s%s%s", scope_of(event), number_of(event, "offset"),
			 *unusable ? "[" : "", unusable, *unusable ? "] " : "",
			 json_text(event, "description"));
}

static char *group_columns(json_t *group)
{
	return xasprintf("%-5s  %6zu  %s", scope_of(group),
			 json_array_size(json_object_get(group, "events")),
			 json_text(group, "description"));
}

static char *formula_columns(json_t *formula)
{
	return xasprintf("%-8s  %s", json_text(formula, "unit"), json_text(formula, "description"));
}

/* A terminal gets what fits on one line; a pipe gets it all. */
static void print_line(int width, const char *name, const char *rest)
{
	char *line __autofree = xasprintf("%-*s  %s", width, name, rest);
	const char *text = trim(line);
	size_t columns = terminal_size().ws_col;

	if (columns > strlen("...") && strlen(text) > columns)
		printf("%.*s...\n", (int)(columns - strlen("...")), text);
	else
		puts(text);
}

static void print_table(json_t *entries, const char *kind, const char *headings,
			char *(*columns)(json_t *), bool *first)
{
	int width = strlen(kind);
	json_t *entry;
	size_t i;

	if (!json_array_size(entries))
		return;
	json_array_foreach(entries, i, entry)
		width = max_t(int, width, strnlen(json_text(entry, "name"), 48));

	if (!*first)
		putchar('\n');
	*first = false;
	print_line(width, kind, headings);
	json_array_foreach(entries, i, entry) {
		char *rest __autofree = columns(entry);

		print_line(width, json_text(entry, "name"), rest);
	}
}

void catalog_print_list(json_t *catalog)
{
	bool first = true;

	print_table(json_object_get(catalog, "events"), "EVENT", "SCOPE   OFFSET  DESCRIPTION",
		    event_columns, &first);
	print_table(json_object_get(catalog, "groups"), "GROUP", "SCOPE  EVENTS  DESCRIPTION",
		    group_columns, &first);
	print_table(json_object_get(catalog, "formulas"), "FORMULA", "UNIT      DESCRIPTION",
		    formula_columns, &first);
}

static void print_field(const char *lead, const char *text)
{
	if (*text)
		print_wrapped(lead, text);
}

static void print_event(json_t *event)
{
	char *groups __autofree = joined(event, "groups");
	json_t *command;
	size_t i;

	printf("%s: %s event at offset %#x\n", json_text(event, "name"), scope_of(event),
	       number_of(event, "offset"));
	print_field("  ", json_text(event, "description"));
	print_field("  ", json_text(event, "long_description"));
	print_field("  Groups: ", groups);
	print_field("  Cannot be counted: ", json_text(event, "unusable"));
	json_array_foreach(json_object_get(event, "commands"), i, command)
		printf("  # %s%s\n  %s\n", json_text(command, "domain_name"),
		       number_of(command, "domain") > HV24X7_PHYS_CORE ? ", this partition" : "",
		       json_text(command, "command"));
}

static void print_group(json_t *group)
{
	char *events __autofree = joined(group, "events");

	printf("%s: %s group at offset %#x\n", json_text(group, "name"), scope_of(group),
	       number_of(group, "offset"));
	print_field("  ", json_text(group, "description"));
	print_field("  Events: ", events);
	if (*json_text(group, "command"))
		printf("  %s\n", json_text(group, "command"));
}

static void print_formula(json_t *formula)
{
	const char *name = json_text(formula, "name");

	printf("%s: formula\n", name);
	print_field("  ", json_text(formula, "description"));
	print_field(strcmp(json_text(formula, "notation"), "postfix") ? "  Infix:   " : "  Postfix: ",
		    json_text(formula, "expression"));
	print_field("  Unit:    ", json_text(formula, "unit"));
	print_field("  Group:   ", json_text(formula, "group"));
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
