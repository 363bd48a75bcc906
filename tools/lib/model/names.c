// SPDX-License-Identifier: GPL-2.0
/* The names of partitions.  No hypercall has them, so they come from the HMC by way of a file. */
#include "lib/model/names.h"
#include "lib/pmu/list.h"

#define FILE_MAX	(16 << 20)
#define NAME_LEN_MAX	255
#define SEPARATORS	"\t;,|:"
#define HOW		"lssyscfg -r lpar -m SYSTEM -F lpar_id,name"

static char *names[OWN_PLACE];
static u64 own_number = U64_MAX;
static char *own_name;

/* The file's separator, and the columns that its header names; -1 without one */
struct name_list {
	const char *path;
	char separator;
	int id, name;
	size_t line, count;
};

/* Quotes are as in CSV, which is also how the HMC writes them. */
static struct strings cells_of(const char *line, char separator)
{
	char *cell __autofree = xcalloc(strlen(line) + 1, 1);
	struct strings cells = {};
	bool quoted = false;
	size_t len = 0;

	for (;; line++) {
		if (*line == '"' && !(quoted && line[1] == '"')) {
			quoted = !quoted;
		} else if (*line && (quoted || *line != separator)) {
			cell[len++] = *line;
			line += *line == '"';
		} else {
			cell[len] = '\0';
			if (len || separator != ' ')
				strings_add(&cells, trim(cell));
			len = 0;
		}
		if (!*line)
			return cells;
	}
}

/* The one that parts the most lines; spaces if none does */
static char separator_of(const struct strings *lines)
{
	char best = ' ';
	size_t most = 0, filled = 0;

	for_each(line, lines->item, lines->count)
		filled += !!(*line)[strspn(*line, " \t")];
	for (const char *c = SEPARATORS; *c; c++) {
		size_t parted = 0;

		for_each(line, lines->item, lines->count)
			parted += !!strchr(*line, *c);
		if (parted > most && (parted >= filled / 2 || parted > 4)) {
			most = parted;
			best = *c;
		}
	}
	return best;
}

/* "lpar_id", "Partition ID" and "id" are all one, with or without "=" after them. */
static bool is_heading(const char *cell, const char *what)
{
	size_t stem = strncasecmp(cell, "partition", strlen("partition")) ? 0 : strlen("partition");

	for_each_family(f)
		for (const struct scope *const *at = f->scopes; *at; at++)
			if ((*at)->division == BY_PARTITION &&
			    !strncasecmp(cell, (*at)->name, strlen((*at)->name)))
				stem = strlen((*at)->name);
	cell += stem + (stem ? strspn(cell + stem, " _-") : 0);
	return strcspn(cell, "=") == strlen(what) && !strncasecmp(cell, what, strlen(what));
}

static int heading_in(const struct strings *cells, const char *what)
{
	for (size_t i = 0; i < cells->count; i++)
		if (is_heading(cells->item[i], what))
			return i;
	return -1;
}

/* A spreadsheet may have made "7.0" of it. */
static bool parse_id(const char *text, u64 *id)
{
	char *whole __autofree = xasprintf("%.*s", (int)strcspn(text, ".,"), text);
	const char *rest = text + strlen(whole);

	return (!*rest || !rest[1 + strspn(rest + 1, "0")]) && parse_u64(whole, id);
}

static void add_name(struct name_list *list, u64 id, const char *text)
{
	char *name = clean_copy(text, strlen(text));

	if (id >= OWN_PLACE)
		die("%s, line %zu: %llu is no partition's id", list->path, list->line, id);
	if (strlen(name) > NAME_LEN_MAX)
		die("%s, line %zu: the name is longer than %d bytes", list->path, list->line,
		    NAME_LEN_MAX);
	if (names[id] && strcmp(names[id], name))
		die("%s, line %zu: partition %llu is both '%s' and '%s'; list one managed system only",
		    list->path, list->line, id, names[id], name);
	free(names[id]);
	names[id] = name;
	list->count++;
}

/* Without a header, the id is the first number and the name the first other cell. */
static void take_line(struct name_list *list, const char *line)
{
	struct strings cells __autostrings = cells_of(line, list->separator);
	int id_at = heading_in(&cells, "id"), name_at = heading_in(&cells, "name");
	const char *id = NULL, *name = NULL;
	bool pairs = id_at >= 0 && strchr(cells.item[id_at], '=');
	u64 number;

	if (id_at >= 0 && name_at >= 0 && !pairs) {
		list->id = list->separator == ' ' ? -1 : id_at;
		list->name = name_at;
		return;
	}
	for (int i = 0; i < (int)cells.count; i++) {
		char *cell = cells.item[i];

		if (pairs)
			cell = strchrnul(cell, '=') + !!strchr(cell, '=');
		if (!id && (pairs ? i == id_at : list->id >= 0 ? i == list->id : parse_id(cell, &number)))
			id = cell;
		else if (!name && *cell && (pairs ? i == name_at : list->id < 0 || i == list->name))
			name = cell;
	}

	/* A title has one cell, or more than two words. */
	if (id && name && parse_id(id, &number) && (list->count || list->separator != ' ' || cells.count == 2))
		add_name(list, number, name);
	else if (list->count && ((id && *id) || name))
		die("%s, line %zu: it is not an id and a name; '" HOW "' makes such a list",
		    list->path, list->line);
}

void names_load(const char *path)
{
	struct name_list list = { path, .id = -1 };
	struct strings lines __autostrings = {};
	struct blob text __autoblob = file_load(path);
	char *rest = text.data + (starts_with(text.data, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
	const char *line_end = strchr(rest, '\n') ? "\n" : "\r";

	if (text.size > FILE_MAX)
		die("%s is larger than %d MiB, and so no list of partitions", path, FILE_MAX >> 20);
	if (strlen(text.data) != text.size)
		die("%s is not UTF-8 text; save it as CSV in UTF-8", path);
	for (char *line; (line = strsep(&rest, line_end));)
		strings_add(&lines, *line == '#' ? "" : line);

	list.separator = separator_of(&lines);
	for (list.line = 1; list.line <= lines.count; list.line++)
		take_line(&list, lines.item[list.line - 1]);
	if (!list.count)
		die("%s has no line with an id and a name; '" HOW "' makes such a list", path);
}

void names_identify(const struct scope *scope, const struct pmu *pmu)
{
	u64 number = own_number;
	char *name = scope->identify(pmu, &number);

	if (!name)
		return;
	free(own_name);
	own_name = name;
	own_number = number;
}

static u64 number_of(const struct scope *scope, const char *id)
{
	u64 number;

	if (scope->division != BY_PARTITION)
		return U64_MAX;
	return !strcmp(id, OWN_ID) ? own_number : parse_u64(id, &number) ? number : U64_MAX;
}

bool place_is_own(const struct scope *scope, const char *id)
{
	return own_name && number_of(scope, id) == own_number;
}

const char *place_name(const struct scope *scope, const char *id)
{
	u64 number = number_of(scope, id);

	if (number < OWN_PLACE && names[number])
		return names[number];
	return place_is_own(scope, id) && *own_name ? own_name : NULL;
}

char *place_label(const struct scope *scope, const char *id, size_t columns)
{
	const char *name = place_name(scope, id) ?: "";
	bool cut = columns && text_width(name) > columns;
	size_t room = columns - 1;

	return xasprintf("%s%s%.*s%s%s", id, *name ? " " : "",
			 (int)(cut ? text_fit(name, &room) : strlen(name)), name, cut ? "~" : "",
			 place_is_own(scope, id) ? OWN_MARK : "");
}

char *name_to_number(const char *name, u64 *number)
{
	struct strings known __autostrings = {};
	char *hint __autofree = NULL;

	*number = OWN_PLACE;
	if (!strcasecmp(name, OWN_ID))
		return NULL;
	/* Letter case counts only where it tells two names apart. */
	for (int exact = 1; exact >= 0; exact--) {
		for (u64 id = 0; id < OWN_PLACE; id++) {
			if (!names[id] || (exact ? strcmp : strcasecmp)(names[id], name))
				continue;
			if (*number != OWN_PLACE)
				return xasprintf("both partition %llu and %llu are called '%s'; give the id",
						 *number, id, name);
			*number = id;
		}
		if (*number != OWN_PLACE)
			return NULL;
	}
	*number = own_number;
	if (own_name && !strcasecmp(own_name, name))
		return NULL;

	for (u64 id = 0; id < OWN_PLACE; id++)
		if (names[id])
			strings_add(&known, names[id]);
	hint = strings_suggest(&known, name);
	return xasprintf("no partition is called '%s'%s", name,
			 known.count ? hint : "; --names FILE gives them names");
}
