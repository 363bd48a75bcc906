// SPDX-License-Identifier: GPL-2.0
/* Gathering what a log says of one interval, into sheets that grow as it names more. */
#include <ctype.h>

#include "lib/log/log.h"
#include "lib/pmu/list.h"

#define NOTES_MAX	20
#define NAME_LENGTH_MAX	160

/* A sheet's source.  @scope is for one that no PMU has. */
struct log_index {
	json_t *columns, *places;
	struct scope scope;
};

void log_fault(struct log *log, const char *fmt, ...)
{
	char *cause __autofree = formatted(fmt);

	if (!log->fault)
		log->fault = cleaned(log->line ? xasprintf("line %llu: %s", log->line, cause) :
						 xstrdup(cause));
}

void log_note(struct log *log, const char *fmt, ...)
{
	char *text __autofree = cleaned(formatted(fmt));

	if (log->notes.count < NOTES_MAX)
		strings_add_once(&log->notes, text);
}

/* Names are alike in any letter case.  jansson's objects serve as hash tables. */
static const char *key_of(const char *name, char *key)
{
	size_t len;

	for (len = 0; name[len] && len < NAME_LENGTH_MAX; len++)
		key[len] = isprint((unsigned char)name[len]) ? tolower((unsigned char)name[len]) : '?';
	key[len] = '\0';
	return key;
}

static int index_find(json_t *index, const char *name)
{
	char key[NAME_LENGTH_MAX + 1];

	return json_integer_value(json_object_get(index, key_of(name, key))) - 1;
}

/* Returns the name to show, or NULL after a fault. */
static char *index_add(struct log *log, json_t *index, const char *name, size_t most,
		       const char *what)
{
	char key[NAME_LENGTH_MAX + 1];

	if (json_object_size(index) == most)
		log_fault(log, "the log has more than %zu %s", most, what);
	if (strlen(name) > NAME_LENGTH_MAX)
		log_fault(log, "the name '%.40s...' is longer than %d bytes", name, NAME_LENGTH_MAX);
	if (log->fault)
		return NULL;
	json_object_set_new(index, key_of(name, key), json_integer(json_object_size(index) + 1));
	return clean_copy(name, strlen(name));
}

static struct log_index *index_of(const struct sheet *sheet)
{
	return sheet->source;
}

int log_find(const struct sheet *sheet, const char *event)
{
	char *other __autofree = NULL;
	int column = index_find(index_of(sheet)->columns, event);
	const struct family *family = column < 0 ? family_in_name(sheet->kind) : NULL;

	if (!family || !family->naming.alias)
		return column;
	other = family->naming.alias(sheet->machine, event);
	return index_find(index_of(sheet)->columns, other);
}

static const char *log_offers(const struct sheet *sheet, const char *event)
{
	int column = log_find(sheet, event);

	return column < 0 ? NULL : sheet->events.item[column];
}

static struct sheet *sheet_new(const char *pmu, const char *scope)
{
	const struct family *family = family_in_name(pmu);
	struct log_index *index = xcalloc(1, sizeof(*index));
	struct sheet *sheet = xcalloc(1, sizeof(*sheet));

	*index = (struct log_index){ json_object(), json_object(), { xstrdup(scope) } };
	*sheet = (struct sheet){ xstrdup(pmu), .partial = true, .offers = log_offers, .source = index };
	sheet->kind = pmu_kind(sheet->pmu);
	sheet->scope = (family ? family_scope(family, scope) : NULL) ?: scope_named(scope) ?:
		       &index->scope;
	sheet->levels = sheet->scope->levels;
	return sheet;
}

struct sheet *log_sheet(struct log *log, const char *pmu, const char *scope)
{
	char pmu_key[NAME_LENGTH_MAX + 1], scope_key[NAME_LENGTH_MAX + 1];
	size_t i = 0;

	key_of(pmu, pmu_key);
	key_of(scope, scope_key);
	while (i < log->sheet_count &&
	       (strcmp(log->sheet[i]->pmu, pmu_key) || strcmp(log->sheet[i]->scope->name, scope_key)))
		i++;
	if (i == LOG_SHEETS_MAX) {
		log_fault(log, "the log has more than %d pairs of PMU and scope", LOG_SHEETS_MAX);
		return NULL;
	}
	if (i == log->sheet_count)
		log->sheet[log->sheet_count++] = sheet_new(pmu_key, scope_key);
	log->sheet[i]->machine = log->machine;
	return log->sheet[i];
}

struct reading *log_place(struct log *log, struct sheet *sheet, const char *id)
{
	int index = sheet ? index_find(index_of(sheet)->places, id) : -1;
	struct reading *place;

	if (index >= 0)
		return sheet->reading[index];
	id = sheet ? index_add(log, index_of(sheet)->places, id, LOG_PLACES_MAX,
			       "places of one kind") : NULL;
	if (!id)
		return NULL;

	place = xcalloc(1, sizeof(*place));
	*place = (struct reading){ .id = id, .seconds = NAN };
	push(sheet->reading, sheet->count, place);
	return place;
}

int log_column(struct log *log, struct sheet *sheet, const char *event)
{
	char *name __autofree = NULL;
	int column = sheet ? log_find(sheet, event) : -1;

	if (column >= 0 || !sheet)
		return column;
	name = index_add(log, index_of(sheet)->columns, event, LOG_COLUMNS_MAX, "events of one PMU");
	if (!name)
		return -1;
	strings_add(&sheet->events, name);
	return sheet->events.count - 1;
}

double *log_slot(struct log *log, struct reading *place, size_t column)
{
	if (log->fault)
		return NULL;
	if (column >= place->width) {
		log->series += column + 1 - place->width;
		if (log->series > LOG_SERIES_MAX) {
			log_fault(log, "the log has more than %d counters", LOG_SERIES_MAX);
			return NULL;
		}
		place->value = xgrow(place->value, column + 1, sizeof(*place->value));
		while (place->width <= column)
			place->value[place->width++] = NAN;
	}
	place->present = true;
	return &place->value[column];
}

static void clear_place(struct reading *place)
{
	for (size_t i = 0; place->present && i < place->width; i++)
		place->value[i] = NAN;
	place->present = false;
	place->gap = GAP_NONE;
	place->seconds = NAN;
}

void log_discard(struct log *log)
{
	for (size_t i = 0; i < log->sheet_count; i++)
		for (size_t j = 0; j < log->sheet[i]->count; j++)
			clear_place(log->sheet[i]->reading[j]);
}

void log_emit(struct log *log, double end, double seconds, struct clock clock)
{
	bool any = false;

	for (size_t i = 0; i < log->sheet_count; i++) {
		log->sheet[i]->machine = log->machine;
		for (size_t j = 0; j < log->sheet[i]->count; j++) {
			struct reading *place = log->sheet[i]->reading[j];

			any |= place->present;
			if (isnan(place->seconds))
				place->seconds = seconds;
		}
	}
	if (any && !log->fault) {
		log->end = end;
		log->clock = clock;
		log->intervals++;
		log->take(log, log->context);
	}
	log_discard(log);
}

void log_free(struct log *log)
{
	while (log->sheet_count) {
		struct sheet *sheet = log->sheet[--log->sheet_count];

		for (size_t i = 0; i < sheet->count; i++) {
			free((char *)sheet->reading[i]->id);
			free(sheet->reading[i]->value);
			free(sheet->reading[i]);
		}
		free(sheet->reading);
		free((char *)sheet->pmu);
		free((char *)index_of(sheet)->scope.name);
		strings_free(&sheet->events);
		json_decref(index_of(sheet)->columns);
		json_decref(index_of(sheet)->places);
		free(sheet->source);
		free(sheet);
	}
	strings_free(&log->notes);
}
