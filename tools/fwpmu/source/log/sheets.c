// SPDX-License-Identifier: GPL-2.0
/* Gathering what a log says of one interval, into sheets that grow as it names more. */
#include <ctype.h>

#include "family/table.h"
#include "source/log/reader.h"

#define NOTES_MAX	20
#define NAME_LENGTH_MAX	160

void log_note(struct log *log, const char *fmt, ...)
{
	char *text __autofree = NULL;
	char *clean __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	text = xvasprintf(fmt, args);
	va_end(args);
	clean = clean_copy(text, strlen(text));
	if (log->notes.count < NOTES_MAX && !strings_has(&log->notes, clean))
		strings_add(&log->notes, clean);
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
static char *index_add(struct input *in, json_t *index, const char *name, size_t most,
		       const char *what)
{
	char key[NAME_LENGTH_MAX + 1];

	if (json_object_size(index) == most)
		input_fault(in, "the log has more than %zu %s", most, what);
	if (strlen(name) > NAME_LENGTH_MAX)
		input_fault(in, "the name '%.40s...' is longer than %d bytes", name, NAME_LENGTH_MAX);
	if (in->log->fault)
		return NULL;
	json_object_set_new(index, key_of(name, key), json_integer(json_object_size(index) + 1));
	return clean_copy(name, strlen(name));
}

struct log_sheet *log_sheet(struct input *in, const char *pmu, const char *scope)
{
	char pmu_key[NAME_LENGTH_MAX + 1], scope_key[NAME_LENGTH_MAX + 1];
	struct log *log = in->log;
	struct log_sheet *sheet;

	key_of(pmu, pmu_key);
	key_of(scope, scope_key);
	for (size_t i = 0; i < log->sheet_count; i++) {
		sheet = log->sheet[i];
		if (!strcmp(sheet->sheet.pmu, pmu_key) && !strcmp(sheet->sheet.scope, scope_key))
			return sheet;
	}
	if (log->sheet_count == LOG_SHEETS_MAX) {
		input_fault(in, "the log has more than %d pairs of PMU and scope", LOG_SHEETS_MAX);
		return NULL;
	}

	sheet = xcalloc(1, sizeof(*sheet));
	sheet->sheet.pmu = xstrdup(pmu_key);
	sheet->sheet.scope = xstrdup(scope_key);
	sheet->family = pmu_kind(sheet->sheet.pmu);
	sheet->column_index = json_object();
	sheet->place_index = json_object();
	log->sheet[log->sheet_count++] = sheet;
	return sheet;
}

struct log_place *log_place(struct input *in, struct log_sheet *sheet, const char *id)
{
	int index = sheet ? index_find(sheet->place_index, id) : -1;
	struct log_place *place;

	if (index >= 0)
		return sheet->place[index];
	id = sheet ? index_add(in, sheet->place_index, id, LOG_PLACES_MAX, "places of one kind") : NULL;
	if (!id)
		return NULL;

	place = xcalloc(1, sizeof(*place));
	place->reading = (struct reading){ .id = id, .seconds = NAN };
	sheet->place = xgrow(sheet->place, sheet->place_count + 1, sizeof(place));
	sheet->place[sheet->place_count++] = place;
	return place;
}

int log_find(const struct log *log, const struct log_sheet *sheet, const char *event)
{
	char *other __autofree = NULL;
	int column = index_find(sheet->column_index, event);
	const struct family *family = column < 0 ? family_in_name(sheet->family) : NULL;

	if (!family || !family->alias)
		return column;
	other = family->alias(log->machine, event);
	return index_find(sheet->column_index, other);
}

int log_column(struct input *in, struct log_sheet *sheet, const char *event)
{
	char *name __autofree = NULL;
	int column = sheet ? log_find(in->log, sheet, event) : -1;

	if (column >= 0 || !sheet)
		return column;
	name = index_add(in, sheet->column_index, event, LOG_COLUMNS_MAX, "events of one PMU");
	if (!name)
		return -1;
	strings_add(&sheet->sheet.events, name);
	return sheet->sheet.events.count - 1;
}

double *log_slot(struct input *in, struct log_place *place, size_t column)
{
	if (in->log->fault)
		return NULL;
	if (column >= place->width) {
		in->log->series += column + 1 - place->width;
		if (in->log->series > LOG_SERIES_MAX) {
			input_fault(in, "the log has more than %d counters", LOG_SERIES_MAX);
			return NULL;
		}
		place->value = xgrow(place->value, column + 1, sizeof(*place->value));
		while (place->width <= column)
			place->value[place->width++] = NAN;
	}
	place->present = true;
	return &place->value[column];
}

static void clear_place(struct log_place *place)
{
	for (size_t i = 0; place->present && i < place->width; i++)
		place->value[i] = NAN;
	place->present = false;
	place->reading.gap = GAP_NONE;
	place->reading.seconds = NAN;
}

void log_discard(struct log *log)
{
	for (size_t i = 0; i < log->sheet_count; i++)
		for (size_t j = 0; j < log->sheet[i]->place_count; j++)
			clear_place(log->sheet[i]->place[j]);
}

void log_emit(struct log *log, double end, double seconds, struct clock clock)
{
	bool any = false;

	for (size_t i = 0; i < log->sheet_count; i++) {
		for (size_t j = 0; j < log->sheet[i]->place_count; j++) {
			struct log_place *place = log->sheet[i]->place[j];

			any |= place->present;
			if (isnan(place->reading.seconds))
				place->reading.seconds = seconds;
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
		struct log_sheet *sheet = log->sheet[--log->sheet_count];

		for (size_t i = 0; i < sheet->place_count; i++) {
			free((char *)sheet->place[i]->reading.id);
			free(sheet->place[i]->value);
			free(sheet->place[i]);
		}
		free(sheet->place);
		free((char *)sheet->sheet.pmu);
		free((char *)sheet->sheet.scope);
		strings_free(&sheet->sheet.events);
		json_decref(sheet->column_index);
		json_decref(sheet->place_index);
		free(sheet);
	}
	strings_free(&log->notes);
}
