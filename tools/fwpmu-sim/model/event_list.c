// SPDX-License-Identifier: GPL-2.0
/* A catalog as text: titles, "NAME DESCRIPTION" and "include CATALOG". */
#include <fwpmu/text.h>

#include "fwpmu-sim/model/event_list.h"
#include "fwpmu-sim/model/shipped.h"
#include "lib/base/script.h"

#define EVENTS_MAX	2000
#define INCLUDES_MAX	8

static void check_name(const struct script *script, const char *name)
{
	if (strlen(name) > EVENT_NAME_MAX || !fwpmu_name_ok(name, strlen(name)))
		script_die(script, "'%.40s' is not a name of up to %d letters, digits and '_'", name,
			   EVENT_NAME_MAX);
}

static void add_section(struct event_list *list, const struct script *script, const char *title)
{
	struct strings words __autostrings = strings_split(title, " \t");

	if (words.count != 2)
		script_die(script, "a title has two words, as in [MEMORY chip] or [mcs01 256]");
	check_name(script, words.item[0]);
	push(list->section, list->count, (struct event_title){
		.name = xstrdup(words.item[0]),
		.detail = xstrdup(words.item[1]),
	});
}

/* "A{0,1}" stands for A0 and A1, as in a shell. */
static void add_events(struct event_list *list, const struct script *script, const char *name,
		       const char *description)
{
	char *copy __autofree = xstrdup(name);
	char *tail = copy, *head = strsep(&tail, "{"), *choices = strsep(&tail, "}");

	if (!tail) {
		check_name(script, name);
		if (++list->events > EVENTS_MAX)
			script_die(script, "there are more than %d events", EVENTS_MAX);
		strings_add(&list->section[list->count - 1].events, name);
		strings_add(&list->section[list->count - 1].descriptions, description);
		return;
	}
	while (choices) {
		char *one __autofree = xasprintf("%s%s%s", head, strsep(&choices, ","), tail);

		add_events(list, script, one, description);
	}
}

static void read_into(struct event_list *list, const char *path, unsigned int depth)
{
	struct script script;
	char *line;

	script_open(&script, path);
	while ((line = script_next(&script))) {
		char *title = script_title(&script, line), *included __autofree = NULL;
		const char *name = title ?: strsep(&line, " \t");
		const char *rest = line ? trim(line) : "";

		if (title) {
			add_section(list, &script, title);
		} else if (!strcasecmp(name, "include")) {
			script_check(&script, data_find("catalogs", rest, &included));
			if (depth == INCLUDES_MAX)
				script_die(&script, "catalogs include one another in a circle");
			read_into(list, included, depth + 1);
		} else if (!list->count) {
			script_die(&script, "an event needs a title above it, such as [MEMORY chip]");
		} else if (strlen(rest) > EVENT_DESC_MAX) {
			script_die(&script, "the description is longer than %d bytes", EVENT_DESC_MAX);
		} else {
			add_events(list, &script, name, rest);
		}
	}
	fclose(script.file);
}

void event_list_read(struct event_list *list, const char *path)
{
	read_into(list, path, 0);
	if (!list->events)
		die("%s has no events", path);
}
