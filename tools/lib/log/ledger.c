// SPDX-License-Identifier: GPL-2.0
/* In a log with a row for each counter: which rows an interval has, lacks and repeats. */
#include "lib/log/ledger.h"

/* For a message; good until the next call */
static const char *name_of(const struct sheet *sheet, const struct reading *place, int column)
{
	static char name[3 * LOG_NAME_MAX + sizeof(" of  ")];

	snprintf(name, sizeof(name), "%s of %s %s", sheet->events.item[column], sheet->scope->name,
		 place->id);
	return name;
}

static const char *counter_of(const struct account *account)
{
	return name_of(account->sheet, account->place, account->column);
}

struct account *ledger_account(struct ledger *ledger, struct sheet *sheet, struct reading *place,
			       int column, const char *member)
{
	char *key __autofree = xasprintf("%p %d %s", place, column, member ?: "");
	size_t index = json_integer_value(json_object_get(ledger->index, key));
	struct account *account;

	if (!index && ledger->count == LOG_SERIES_MAX)
		log_fault(ledger->log, "the log has more than %d counters", LOG_SERIES_MAX);
	if (ledger->log->fault)
		return NULL;
	if (index)
		return ledger->account[index - 1];

	account = xcalloc(1, sizeof(*account));
	*account = (struct account){ sheet, place, column, .part = member };
	push(ledger->account, ledger->count, account);
	ledger->index = ledger->index ?: json_object();
	json_object_set_new_nocheck(ledger->index, key, json_integer(ledger->count));
	return account;
}

static bool has_row(const struct ledger *ledger, const struct account *account)
{
	return account->interval == ledger->closed + 1;
}

void ledger_put(struct ledger *ledger, struct account *account, struct amount amount, u64 line)
{
	struct amount *kept = &account->now;

	if (!has_row(ledger, account) || kept->gap) {
		account->rows += !has_row(ledger, account);
		account->interval = ledger->closed + 1;
		*kept = amount;
		return;
	}
	if (amount.gap)
		return;
	/* Rows that agree, but for their rounding, lose nothing. */
	if (fabs(amount.value - kept->value) > kept->value * 1e-9)
		log_note(ledger->log, line,
			 "Some counters have several rows, such as %s; the one that ran longest is used",
			 counter_of(account));
	if (amount.share >= 100 && kept->share >= 100) {
		account->copies[0] += kept->value;
		account->copies[1] += amount.value;
	}
	if (amount.share >= kept->share)
		*kept = amount;
}

bool ledger_agrees(const struct ledger *ledger)
{
	for (size_t i = 0; ledger->closed && i < ledger->count; i++)
		if (!ledger->account[i]->sheet->scope->idles &&
		    (i >= ledger->known || !has_row(ledger, ledger->account[i])))
			return false;
	return true;
}

bool ledger_falls_short(const struct ledger *ledger)
{
	json_auto_t *awake = json_object();

	for_each(at, ledger->account, ledger->count)
		if ((*at)->sheet->scope->idles && has_row(ledger, *at))
			json_object_set_new(awake, (*at)->place->id, json_true());
	for_each(at, ledger->account, ledger->count) {
		if (has_row(ledger, *at))
			continue;
		if (!(*at)->sheet->scope->idles)
			return ledger->count == ledger->known;
		/* An event that was never 0 has not become so while its thread runs. */
		if ((*at)->rows == ledger->closed && (*at)->rows > 1 &&
		    json_object_get(awake, (*at)->place->id))
			return true;
	}
	return false;
}

static void post(struct ledger *ledger, struct account *account, u64 line)
{
	struct amount now = has_row(ledger, account) ? account->now : (struct amount){ .gap = GAP_OUTAGE };
	double *slot = log_slot(ledger->log, account->place, account->column);

	if (!has_row(ledger, account)) {
		log_note(ledger->log, line,
			 "Rows are missing, such as %s; each is a gap", counter_of(account));
		account->level = NAN;
	}
	if (!slot)
		return;
	if (account->rises && !now.gap) {
		account->level += now.value;
		now = (struct amount){ account->level, .gap = isnan(account->level) ? GAP_OUTAGE : GAP_NONE };
	}
	/* NAN is a slot that nothing was added to, so a missing part is infinite for now. */
	*slot = (isnan(*slot) || !account->part ? 0 : *slot) + (now.gap ? INFINITY : now.value);
	account->place->gap = account->place->gap ?: now.gap;
}

static void note_idle(struct log *log, const struct sheet *sheet, const struct reading *place, u64 line)
{
	log_note(log, line, "Where a %s has no rows, such as %s, it is taken to have counted nothing",
		 sheet->scope->name, place->id);
}

static void note_newcomer(struct log *log, const struct account *account, u64 line)
{
	if (account->sheet->scope->idles)
		note_idle(log, account->sheet, account->place, line);
	else
		log_note(log, line,
			 "Some counters have no rows at first, such as %s; earlier figures are without them",
			 counter_of(account));
}

/* Where perf leaves out what is 0, a place has all the events that any place has. */
static void fill_idle(struct ledger *ledger, const struct sheet *sheet, u64 line)
{
	for_each(at, sheet->reading, sheet->count) {
		struct reading *place = *at;

		if (!place->present && place->width)
			note_idle(ledger->log, sheet, place, line);
		for (size_t i = 0; place->present && !place->gap && i < sheet->events.count; i++) {
			double *slot = log_slot(ledger->log, place, i);

			if (!slot || !isnan(*slot))
				continue;
			log_note(ledger->log, line,
				 "An event without a row, such as %s, is taken as 0",
				 name_of(sheet, place, i));
			*slot = 0;
		}
	}
}

void ledger_close(struct ledger *ledger, u64 line)
{
	struct log *log = ledger->log;

	for (size_t i = ledger->known; ledger->closed && i < ledger->count; i++)
		note_newcomer(log, ledger->account[i], line);
	/* A row for a whole sum replaces those for its parts. */
	for (int part = 1; part >= 0; part--)
		for_each(account, ledger->account, ledger->count)
			if ((*account)->part == part &&
			    (has_row(ledger, *account) || !(*account)->sheet->scope->idles))
				post(ledger, *account, line);
	for_each(account, ledger->account, ledger->count)
		if (isinf(reading_value((*account)->place, (*account)->column)))
			(*account)->place->value[(*account)->column] = NAN;
	for_each(sheet, log->sheet, log->sheet_count)
		if ((*sheet)->scope->idles)
			fill_idle(ledger, *sheet, line);
	ledger->known = ledger->count;
	ledger->closed++;
}

void ledger_finish(struct ledger *ledger)
{
	for_each(at, ledger->account, ledger->count) {
		const double *copies = (*at)->copies;

		/* Copies are read a moment apart, which may matter to a few counts. */
		if (fabs(copies[0] - copies[1]) > fmax(copies[0], copies[1]) / 10 + 1000)
			log_fault_at(ledger->log, 0,
				     "the rows of %s are of counters that differ; give each its own name=, and put modifiers on events, not on groups",
				     counter_of(*at));
		free(*at);
	}
	free(ledger->account);
	json_decref(ledger->index);
	*ledger = (struct ledger){ ledger->log };
}
