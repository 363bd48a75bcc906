// SPDX-License-Identifier: GPL-2.0
/* Gathering what a log says of one interval, into sheets that grow as it names more. */
#include <ctype.h>

#include "lib/log/log.h"
#include "lib/pmu/list.h"

/* A sheet's source.  @scope is for one that no PMU has. */
struct log_index {
	json_t *columns, *aliases, *places;
	struct scope scope;
};

void log_fault_at(struct log *log, u64 line, const char *fmt, ...)
{
	char *cause __autofree = formatted(fmt);

	if (!log->fault)
		log->fault = cleaned(line ? xasprintf("line %llu: %s", line, cause) : xstrdup(cause));
}

/* Events and PMUs are alike in any letter case.  Returns a string to free. */
static char *folded(const char *name)
{
	char *key = xstrdup(name);

	for (char *c = key; *c; c++)
		*c = isascii(*c) ? tolower(*c) : *c;
	return key;
}

/* jansson's objects serve as hash tables. */
static int index_find(json_t *index, const char *key)
{
	return json_integer_value(json_object_get(index, key)) - 1;
}

static bool index_add(struct log *log, json_t *index, const char *key, size_t most, const char *what)
{
	if (json_object_size(index) == most)
		log_fault(log, "the log has more than %zu %s", most, what);
	if (strlen(key) > LOG_NAME_MAX)
		log_fault(log, "the name '%.40s...' is longer than %d bytes", key, LOG_NAME_MAX);
	return !log->fault &&
	       !json_object_set_new_nocheck(index, key, json_integer(json_object_size(index) + 1));
}

static struct log_index *index_of(const struct sheet *sheet)
{
	return sheet->source;
}

static int column_named(const struct sheet *sheet, const char *name)
{
	char *key __autofree = folded(name);
	int column = index_find(index_of(sheet)->columns, key);

	return column < 0 ? index_find(index_of(sheet)->aliases, key) : column;
}

int log_find(const struct sheet *sheet, const char *event)
{
	char *other __autofree = NULL;
	int column = column_named(sheet, event);
	const struct family *family = column < 0 ? family_in_name(sheet->kind) : NULL;

	if (!family || !family->naming.alias)
		return column;
	other = family->naming.alias(sheet->machine, event);
	return column_named(sheet, other);
}

void log_alias(struct sheet *sheet, const char *name, int column)
{
	char *key __autofree = folded(name);

	if (json_object_size(index_of(sheet)->aliases) < LOG_COLUMNS_MAX && strlen(key) <= LOG_NAME_MAX)
		json_object_set_new_nocheck(index_of(sheet)->aliases, key, json_integer(column + 1));
}

static const char *log_offers(const struct sheet *sheet, const char *event)
{
	int column = log_find(sheet, event);

	return column < 0 ? NULL : sheet->events.item[column];
}

static const struct scope *scope_for(const char *pmu, const char *name)
{
	const struct family *family = family_in_name(pmu);

	if (!strcmp(name, cgroup_scope.name))
		return &cgroup_scope;
	if (!strcmp(name, thread_scope.name))
		return &thread_scope;
	return (family ? family_scope(family, name) : NULL) ?: scope_named(name);
}

static struct sheet *sheet_new(const char *pmu, const char *scope, const char *modifiers)
{
	struct log_index *index = xcalloc(1, sizeof(*index));
	struct sheet *sheet = xcalloc(1, sizeof(*sheet));

	*index = (struct log_index){ json_object(), json_object(), json_object(), { xstrdup(scope) } };
	*sheet = (struct sheet){ xstrdup(pmu), .partial = true, .offers = log_offers, .source = index };
	sheet->kind = pmu_kind(sheet->pmu);
	sheet->scope = scope_for(pmu, scope) ?: &index->scope;
	sheet->modifiers = *modifiers ? xstrdup(modifiers) : NULL;
	sheet->levels = sheet->scope->levels;
	return sheet;
}

struct sheet *log_sheet(struct log *log, const char *pmu, const char *scope, const char *modifiers)
{
	char *pmu_key __autofree = cleaned(folded(pmu));
	char *scope_key __autofree = cleaned(folded(scope));
	size_t i = 0;

	while (i < log->sheet_count &&
	       (strcmp(log->sheet[i]->pmu, pmu_key) || strcmp(log->sheet[i]->scope->name, scope_key) ||
		strcmp(log->sheet[i]->modifiers ?: "", modifiers)))
		i++;
	if (i == LOG_SHEETS_MAX)
		log_fault(log, "the log has more than %d combinations of PMU, scope and modifiers",
			  LOG_SHEETS_MAX);
	if (strlen(pmu) > LOG_NAME_MAX || strlen(scope) > LOG_NAME_MAX)
		log_fault(log, "the name of a PMU or scope is longer than %d bytes", LOG_NAME_MAX);
	if (log->fault)
		return NULL;
	if (i == log->sheet_count)
		log->sheet[log->sheet_count++] = sheet_new(pmu_key, scope_key, modifiers);
	log->sheet[i]->machine = log->machine;
	return log->sheet[i];
}

struct reading *log_place(struct log *log, struct sheet *sheet, const char *id)
{
	int index = sheet ? index_find(index_of(sheet)->places, id) : -1;
	struct reading *place;

	if (index >= 0)
		return sheet->reading[index];
	if (!sheet || !index_add(log, index_of(sheet)->places, id,
				 sheet->scope == &thread_scope ? LOG_THREADS_MAX : LOG_PLACES_MAX,
				 "places of one kind"))
		return NULL;

	place = xcalloc(1, sizeof(*place));
	*place = (struct reading){ .id = clean_copy(id, strlen(id)), .seconds = NAN };
	push(sheet->reading, sheet->count, place);
	return place;
}

int log_column(struct log *log, struct sheet *sheet, const char *event)
{
	char *key __autofree = NULL;
	int column = sheet ? log_find(sheet, event) : -1;

	if (column >= 0 || !sheet)
		return column;
	key = folded(event);
	if (!index_add(log, index_of(sheet)->columns, key, LOG_COLUMNS_MAX, "events of one PMU"))
		return -1;
	push(sheet->events.item, sheet->events.count, clean_copy(event, strlen(event)));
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
	log->untimed = false;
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
		free((char *)sheet->modifiers);
		free((char *)index_of(sheet)->scope.name);
		strings_free(&sheet->events);
		json_decref(index_of(sheet)->columns);
		json_decref(index_of(sheet)->aliases);
		json_decref(index_of(sheet)->places);
		free(sheet->source);
		free(sheet);
	}
	notes_free(&log->notes);
}
