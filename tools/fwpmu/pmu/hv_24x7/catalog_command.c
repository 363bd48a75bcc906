// SPDX-License-Identifier: GPL-2.0
/* fwpmu catalog: choose entries of a live or saved 24x7 catalog. */
#include "fwpmu/pmu/hv_24x7/catalog.h"
#include "lib/command/command.h"
#include "lib/pmu/list.h"
#include "lib/profile/hv_24x7/hv_24x7.h"

static const char *const sections[] = { "events", "groups", "formulas" };

struct query {
	const char *file;
	struct strings words;
	const char *name;
	bool only[ARRAY_SIZE(sections)];
	bool all;
	bool verbose;
	bool json;
};

static void parse_options(char **argv, struct query *query)
{
	struct strings searches __autostrings = {};
	char *words __autofree = NULL;

	query->file = *parse_arguments(argv, (struct flag []){
		{ "search", 's', .values = &searches }, { "show", .value = &query->name },
		{ "events", .on = &query->only[0] }, { "groups", .on = &query->only[1] },
		{ "formulas", .on = &query->only[2] }, { "all", 'a', &query->all },
		{ "verbose", 'v', &query->verbose }, { "json", .on = &query->json }, {}
	}, 0, 1);
	query->verbose |= !!query->name;
	query->all |= !!query->name;
	words = strings_join(&searches, " ");
	query->words = strings_split(words, " ");
}

static bool has_kinds(const struct query *query)
{
	return query->only[0] || query->only[1] || query->only[2];
}

static bool mentions(json_t *entry, const char *word)
{
	static const char *const keys[] = { "name", "description", "long_description", "expression" };

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		if (strcasestr(json_text(entry, keys[i]), word))
			return true;
	return false;
}

static bool wanted(const struct query *query, json_t *entry)
{
	if (!query->all && *json_text(entry, "unusable"))
		return false;
	if (query->name && strcasecmp(json_text(entry, "name"), query->name))
		return false;
	for (size_t i = 0; i < query->words.count; i++)
		if (!mentions(entry, query->words.item[i]))
			return false;
	return true;
}

/* A copy of @catalog with the wanted entries.  Dies if a search finds none. */
static json_t *select_entries(const struct query *query, json_t *catalog)
{
	struct strings names __autostrings = {};
	json_t *chosen = json_copy(catalog);
	size_t count = 0;

	for (size_t s = 0; s < ARRAY_SIZE(sections); s++) {
		json_t *list = json_array(), *entry;
		size_t i;

		json_object_set_new(chosen, sections[s], list);
		if (has_kinds(query) && !query->only[s])
			continue;
		json_array_foreach(json_object_get(catalog, sections[s]), i, entry) {
			strings_add(&names, json_text(entry, "name"));
			if (wanted(query, entry))
				json_array_append(list, entry);
		}
		count += json_array_size(list);
	}

	if (!count && query->name)
		die("the catalog has nothing named '%s'%s", query->name,
		    strings_suggest(&names, query->name));
	if (!count && query->words.count)
		die("nothing in the catalog matches the search%s",
		    query->all ? "" : "; --all also searches events that cannot be counted");
	return chosen;
}

static char *catalog_path(const char *file, const struct pmu *pmu)
{
	if (!file && !pmu)
		die("there is no hv_24x7 PMU to ask ('fwpmu status' says why); name a saved catalog");
	if (!file)
		return xasprintf("%s/interface/catalog", pmu->dir);
	if (file_exists("%s/hv_24x7/catalog", file))
		return xasprintf("%s/hv_24x7/catalog", file);
	if (file_exists("%s/hv_24x7/events", file))
		die("%s has only a list of events; play it with 'fwpmu sim start --profile'", file);
	return xstrdup(file);
}

static void print(const struct query *query, json_t *whole)
{
	json_auto_t *chosen = select_entries(query, whole);

	if (query->json) {
		json_print(json_incref(chosen), JSON_INDENT(2));
	} else if (query->verbose) {
		catalog_print_details(chosen);
	} else if (query->words.count || has_kinds(query)) {
		catalog_print_list(chosen);
	} else {
		catalog_print_list(chosen);
		catalog_print_summary(whole, query->all);
	}
}

static int run_catalog(char **argv)
{
	char *path __autofree = NULL;
	struct blob blob __autoblob = {};
	const struct pmu *pmu = pmu_preferred(&hv_24x7_family);
	json_auto_t *whole = NULL;
	struct query query = {};
	json_t *damage;
	size_t i;

	parse_options(argv, &query);
	path = catalog_path(query.file, pmu);
	blob = catalog_load(path);
	whole = catalog_decode(&blob, pmu && !query.file ? pmu->name : "hv_24x7");

	json_array_foreach(json_object_get(whole, "damage"), i, damage)
		note("%s is damaged from %s", path, json_string_value(damage));
	print(&query, whole);
	strings_free(&query.words);
	return i ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct command catalog_command = {
	.name = "catalog",
	.arguments = "[FILE] [OPTION]...",
	.help = "List the events, groups and formulas of this machine's 24x7 catalog, or of one\n"
		"saved in FILE, which may also be a profile.  Needs no privilege.\n"
		"\n"
		"  -s, --search WORDS   only entries whose name or text has all these words\n"
		"      --show NAME      one entry in full, with a perf command for each domain\n"
		"      --events, --groups, --formulas\n"
		"                       only entries of that kind\n"
		"  -a, --all            also events that cannot be counted\n"
		"  -v, --verbose        every entry in full\n"
		"      --json           print one JSON object\n"
		"\n"
		"Example: fwpmu catalog --search tlb --verbose\n",
	.run = run_catalog,
};
