// SPDX-License-Identifier: GPL-2.0
/*
 * Logs of fwpmu watch.  Rates become amounts again, and levels stay.  Other
 * figures are left out: ratios cannot be added up, and their events are there.
 */
#include "lib/log/formats.h"
#include "lib/log/record.h"
#include "lib/pmu/list.h"

enum { TIME, PMU, SCOPE, ID, METRIC, VALUE, UNIT, SECONDS, GAP, FIELDS };

static const char *const field_names[FIELDS] = {
	"time", "pmu", "scope", "id", "metric", "value", "unit", "seconds", "gap",
};

/**
 * struct watch - a log's state between rows
 * @in: the file
 * @stamp: the time of the interval being gathered, as the log spells it
 * @clock: what that came to
 * @seconds: its length, if any row has told
 * @last_end: the end of the one before, or NAN
 * @point: the decimal mark
 */
struct watch {
	struct input *in;
	char *stamp;
	struct clock clock;
	double seconds, last_end;
	char point;
};

static struct watch watch_begin(struct input *in)
{
	in->log->format = "fwpmu watch";
	return (struct watch){ .in = in, .seconds = NAN, .last_end = NAN, .point = '.' };
}

static void finish_interval(struct watch *watch)
{
	double end = watch->clock.shown - watch->clock.offset;

	if (!watch->stamp)
		return;
	/* A gap does not say how long it was. */
	log_emit(watch->in->log, end,
		 isnan(watch->seconds) ? fmax(end - watch->last_end, 0) : watch->seconds, watch->clock);
	watch->last_end = end;
	watch->seconds = NAN;
}

static void watch_end(struct watch *watch, bool cut)
{
	if (cut)
		input_cut_off(watch->in);
	else
		finish_interval(watch);
	free(watch->stamp);
}

static double number_of(struct watch *watch, const char *text)
{
	double number = NAN;
	const char *fault = *text ? spelled_real(text, watch->point, &number) : NULL;

	if (fault || number < 0 || number > 1e30)
		log_fault(watch->in->log, "'%.40s' %s", text, fault ?: "is out of range");
	return number;
}

static void take_machine(struct watch *watch, const char *name)
{
	struct log *log = watch->in->log;
	const struct family *family;
	const char *model = model_named(name, &family);

	if (model && log->machine && strcmp(model, log->machine))
		log_fault(watch->in->log, "this is a log of a %s, not of a %s", model, log->machine);
	log->machine = log->machine ?: model;
}

static void take_row(struct watch *watch, const char *const *field)
{
	const struct scope *scope = scope_named(field[SCOPE]);
	bool level = scope && scope->levels;
	struct input *in = watch->in;
	struct sheet *sheet;
	struct reading *place;
	double *slot, seconds;
	int column;

	if (!watch->stamp || strcmp(field[TIME], watch->stamp)) {
		finish_interval(watch);
		free(watch->stamp);
		watch->stamp = xstrdup(field[TIME]);
		input_clock(in, watch->stamp, &watch->clock);
	}
	if (!strcasecmp(field[METRIC], "machine"))
		take_machine(watch, field[ID]);
	/* What -e named comes again, as its column. */
	if (!(level || strcasestr(field[UNIT], "/s")) || strchr(field[METRIC], '/'))
		return;

	sheet = log_sheet(in->log, field[PMU], field[SCOPE]);
	place = log_place(in->log, sheet, field[ID]);
	column = log_column(in->log, sheet, field[METRIC]);
	slot = log_slot(in->log, place, column);
	if (!slot)
		return;

	if (strpbrk(field[SECONDS], ".,"))
		watch->point = strchr(field[SECONDS], '.') ? '.' : ',';
	seconds = number_of(watch, field[SECONDS]);
	if (!isnan(seconds)) {
		place->seconds = seconds;
		watch->seconds = seconds;
	}
	*slot = number_of(watch, field[VALUE]) * (level ? 1 : seconds);
	if (isnan(*slot))
		place->gap = strcasecmp(field[GAP], "reset") ? GAP_OUTAGE : GAP_RESET;
}

static bool read_header(const struct input *in, int *cell)
{
	int found[FIELDS];

	for (int i = 0; i < FIELDS; i++) {
		found[i] = input_find(in, field_names[i]);
		if (found[i] < 0)
			return false;
	}
	memcpy(cell, found, sizeof(found));
	return true;
}

bool watch_read_csv(struct input *in)
{
	const char *field[FIELDS];
	struct watch watch;
	int cell[FIELDS];
	bool cut = false;

	if (!read_header(in, cell))
		return false;
	watch = watch_begin(in);
	while (!cut && input_row(in)) {
		if (read_header(in, cell))
			continue;
		for (int i = 0; i < FIELDS; i++)
			field[i] = input_cell(in, cell[i]);
		cut = in->unfinished && in->all_cells < FIELDS;
		if (cut && watch.stamp && !starts_with(watch.stamp, field[TIME]))
			finish_interval(&watch);
		else if (!cut && (!*field[TIME] || !*field[METRIC]))
			input_stray(in);
		else if (!cut)
			take_row(&watch, field);
	}
	watch_end(&watch, cut);
	return true;
}

bool watch_read_json(struct input *in, json_t *first)
{
	json_t *record, *head = first;
	const char *field[FIELDS];
	struct watch watch;

	if (!json_object_get(first, "time") || !json_object_get(first, "readings"))
		return false;
	watch = watch_begin(in);
	json_incref(head);
	while ((record = input_record(in))) {
		if (json_object_get(record, "readings")) {
			finish_interval(&watch);
			json_decref(head);
			head = record;
			continue;
		}
		for (int i = 0; i < FIELDS; i++) {
			field[i] = json_text(i == TIME ? head : record, field_names[i]);
			if (!strcmp(field[i], "null"))
				field[i] = "";
		}
		take_row(&watch, field);
		json_decref(record);
	}
	json_decref(head);
	watch_end(&watch, in->unfinished);
	return true;
}
