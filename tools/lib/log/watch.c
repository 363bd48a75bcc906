// SPDX-License-Identifier: GPL-2.0
/*
 * Logs of fwpmu watch.  Rates become amounts again, and levels stay.  Other
 * figures are left out: ratios cannot be added up, and their events are there.
 */
#include "lib/log/formats.h"
#include "lib/log/ledger.h"
#include "lib/log/record.h"
#include "lib/log/repeat.h"
#include "lib/pmu/list.h"

enum { TIME, PMU, SCOPE, ID, METRIC, VALUE, UNIT, SECONDS, GAP, FIELDS };

static const char *const field_names[FIELDS] = {
	"time", "pmu", "scope", "id", "metric", "value", "unit", "seconds", "gap",
};

/**
 * struct watch - a log's state between rows
 * @in: the file
 * @ledger: the counters of this run of watch
 * @named: their addresses, by the words of a row
 * @stamp: the time of the interval being gathered, as the log spells it
 * @clock: what that came to
 * @line: where it began
 * @seconds: its length, if any row has told
 * @last_end: the end of the one before, or NAN
 * @point: the decimal mark
 * @repeats: the rows of the interval before
 */
struct watch {
	struct input *in;
	struct ledger ledger;
	json_t *named;
	char *stamp;
	struct clock clock;
	u64 line;
	double seconds, last_end;
	char point;
	struct repeats repeats;
};

static struct watch watch_begin(struct input *in)
{
	in->log->format = "fwpmu watch";
	return (struct watch){ in, { in->log }, .seconds = NAN, .last_end = NAN, .point = '.' };
}

/* Each row tells its own time, so a clock that is set makes no rate wrong. */
static void finish_interval(struct watch *watch)
{
	double end = clock_utc(watch->clock);
	struct log *log = watch->in->log;

	if (!watch->stamp)
		return;
	if (end < watch->last_end && !ledger_agrees(&watch->ledger))
		log_fault_at(log, watch->line,
			     "the time goes back, to other counters: keep the rows in the order of watch");
	else if (end < watch->last_end)
		log_note(log, watch->line, "The clock goes back, so it was set, or rows are out of order");
	ledger_close(&watch->ledger, watch->line);
	/* A gap does not say how long it was. */
	log_emit(log, end, isnan(watch->seconds) ? fmax(end - watch->last_end, 0) : watch->seconds,
		 watch->clock);
	watch->last_end = end;
	watch->repeats.next = 0;
	watch->seconds = NAN;
	free(watch->stamp);
	watch->stamp = NULL;
}

/* @cut: in the middle of the last interval */
static void finish_run(struct watch *watch, bool cut)
{
	if (cut || (watch->stamp && ledger_falls_short(&watch->ledger)))
		input_cut_off(watch->in);
	else
		finish_interval(watch);
	log_discard(watch->in->log);
	ledger_finish(&watch->ledger);
	json_decref(watch->named);
	repeats_free(&watch->repeats);
	free(watch->stamp);
	*watch = watch_begin(watch->in);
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

static bool is_rate(const char *unit)
{
	const char *per = strrchr(unit, '/') ?: "";

	return !strcasecmp(per, "/s") || !strcasecmp(per, "/sec") || !strcasecmp(per, "/second");
}

/* Each interval repeats the same words, which are looked into once.  NULL after a fault. */
static struct account *account_of(struct watch *watch, const char *const *field)
{
	char *key __autofree = xasprintf("%s\n%s\n%s\n%s", field[PMU], field[SCOPE], field[ID],
					 field[METRIC]);
	struct account *account = (void *)(intptr_t)json_integer_value(json_object_get(watch->named, key));
	struct log *log = watch->in->log;
	struct reading *place;
	struct sheet *sheet;

	if (account)
		return account;
	sheet = log_sheet(log, field[PMU], field[SCOPE], "");
	place = log_place(log, sheet, field[ID]);
	account = ledger_account(&watch->ledger, sheet, place, log_column(log, sheet, field[METRIC]), NULL);
	watch->named = watch->named ?: json_object();
	if (account && json_object_size(watch->named) < LOG_SERIES_MAX)
		json_object_set_new_nocheck(watch->named, key, json_integer((intptr_t)account));
	return account;
}

static void take_amount(struct watch *watch, struct account *account, double value, double seconds,
			enum gap gap)
{
	struct amount amount = { value * (account->sheet->levels ? 1 : seconds) };

	if (!log_slot(watch->in->log, account->place, account->column))
		return;
	if (!isnan(seconds)) {
		account->place->seconds = seconds;
		watch->seconds = seconds;
	}
	amount.gap = isnan(amount.value) ? gap : GAP_NONE;
	ledger_put(&watch->ledger, account, amount, watch->in->log->line);
}

/* Returns its account, or NULL if it is left out. */
static struct account *take_row(struct watch *watch, const char *const *field)
{
	const struct scope *scope = scope_named(field[SCOPE]);
	bool level = scope && scope->levels;
	struct input *in = watch->in;
	struct account *account;
	double seconds;

	if (!watch->stamp || strcmp(field[TIME], watch->stamp)) {
		finish_interval(watch);
		watch->stamp = xstrdup(field[TIME]);
		watch->line = in->log->line;
		input_clock(in, watch->stamp, &watch->clock);
	}
	if (!strcasecmp(field[METRIC], "machine"))
		take_machine(watch, field[ID]);
	/* What -e named comes again, as its column. */
	if (!(level || is_rate(field[UNIT])) || strchr(field[METRIC], '/'))
		return NULL;

	account = account_of(watch, field);
	if (!account)
		return NULL;

	if (strpbrk(field[SECONDS], ".,"))
		watch->point = strchr(field[SECONDS], '.') ? '.' : ',';
	seconds = number_of(watch, field[SECONDS]);
	take_amount(watch, account, number_of(watch, field[VALUE]), seconds,
		    strcasecmp(field[GAP], "reset") ? GAP_OUTAGE : GAP_RESET);
	if (*field[VALUE] && isnan(seconds))
		log_fault(in->log, "it has a value, but no seconds");
	return account;
}

/* The present line from after its time, if it begins with that of the interval; or NULL */
static const char *after_stamp(const struct watch *watch)
{
	const struct input *in = watch->in;
	size_t len = watch->stamp ? strlen(watch->stamp) : 0;

	return len && len < in->len && !in->unfinished && watch->point == '.' &&
	       !memcmp(in->line, watch->stamp, len) ? in->line + len : NULL;
}

static bool take_repeat(struct watch *watch)
{
	const char *rest = after_stamp(watch), *end = watch->in->line + watch->in->len;
	double value, seconds;
	const struct known_row *row = rest ? repeats_match(&watch->repeats, rest, end, &value, &seconds) :
					     NULL;

	if (row && row->account)
		take_amount(watch, row->account, value, seconds, GAP_OUTAGE);
	return row;
}

/* Only rows in the columns that watch writes are kept. */
static void take_and_learn(struct watch *watch, const char *const *field, const int *cell)
{
	struct account *account = take_row(watch, field);
	const struct input *in = watch->in;
	const char *rest = after_stamp(watch);

	for (int i = 0; i < FIELDS; i++)
		if (cell[i] != i)
			return;
	if (rest && in->all_cells == FIELDS)
		repeats_learn(&watch->repeats, rest, in->line + in->len, &field[VALUE], account);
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
	bool cut = false, header = false;

	if (!read_header(in, cell))
		return false;
	watch = watch_begin(in);
	while (!cut && input_line(in)) {
		if ((!header && take_repeat(&watch)) || !input_is_row(in))
			continue;
		if (read_header(in, cell)) {
			/* The columns may be others now. */
			repeats_free(&watch.repeats);
			watch.repeats = (struct repeats){};
			header = true;
			continue;
		}
		for (int i = 0; i < FIELDS; i++)
			field[i] = input_cell(in, cell[i]);
		/* A header may also be repeated on each page, in the middle of an interval. */
		if (header && watch.stamp && strcmp(watch.stamp, field[TIME]))
			finish_run(&watch, false);
		header = false;
		cut = in->unfinished && in->all_cells < FIELDS;
		if (cut && watch.stamp && !starts_with(watch.stamp, field[TIME]))
			finish_interval(&watch);
		else if (!cut && (!*field[TIME] || !*field[METRIC]))
			input_stray(in);
		else if (!cut)
			take_and_learn(&watch, field, cell);
	}
	finish_run(&watch, cut);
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
		if (*field[METRIC])
			take_row(&watch, field);
		else
			input_stray(in);
		json_decref(record);
	}
	json_decref(head);
	finish_run(&watch, in->unfinished);
	return true;
}
