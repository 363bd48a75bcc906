// SPDX-License-Identifier: GPL-2.0
/* The part of a log that the user wants: --from, --to and --only. */
#include "fwpmu-report/choice.h"
#include "lib/command/command.h"
#include "lib/model/names.h"

/* A date alone stands for its day's start, or with @end for its end. */
static struct bound bound_of(const char *option, const char *text, enum date_order dates, bool end)
{
	char *daily __autofree = text ? xasprintf("1970-01-01 %s", text) : NULL;
	char *midnight __autofree = text ? xasprintf("%s 00:00", text) : NULL;
	unsigned int hours, minutes, seconds = 0;
	struct bound bound = { text };
	const char *fault;
	int len = 0;

	if (!text)
		return bound;
	if (sscanf(text, "+%6u:%2u%n:%2u%n", &hours, &minutes, &len, &seconds, &len) >= 2 && !text[len]) {
		bound.clock.shown = (double)hours * HOUR + minutes * 60 + seconds;
		return bound;
	}
	bound.daily = !spelled_clock(daily, &dates, &bound.clock);
	fault = bound.daily ? NULL : spelled_clock(strchr(text, ':') ? text : midnight, &dates, &bound.clock);
	if (fault)
		usage_error("%s: '%s' %s, 14:05 or +1:30", option, text, fault);
	if (end && !strchr(text, ':'))
		bound.clock.shown += DAY;
	return bound;
}

void choice_set_times(struct choice *choice, const char *from, const char *to, enum date_order dates)
{
	choice->from = bound_of("--from", from, dates, false);
	choice->to = bound_of("--to", to, dates, true);
}

void choice_add_places(struct choice *choice, const char *list)
{
	struct strings items __autostrings = strings_split(list, ",");
	const char *scope = NULL;

	if (!items.count)
		usage_error("--only needs a value");
	for_each(item, items.item, items.count) {
		char *id = strchr(*item, '=');
		struct wish wish = {};

		if (id)
			*id++ = '\0';
		if (id || !scope)
			scope = trim(*item);
		else
			id = *item;
		if (!*scope || (id && !*trim(id)))
			usage_error("--only takes places like chip=0,2-3, not '%s'", list);
		wish.scope = cleaned(xstrdup(scope));
		wish.id = id ? cleaned(xstrdup(trim(id))) : NULL;
		if (id && !numbers_parse(&wish.numbers, wish.id))
			wish.numbers.count = 0;
		push(choice->wishes, choice->wish_count, wish);
	}
}

/* On the clock of the log's start.  A daily one is the first after @earliest. */
static double settle(const struct bound *bound, struct clock start, double earliest)
{
	double time = bound->clock.zoned ? clock_utc(bound->clock) + start.offset : bound->clock.shown;

	if (bound->clock.zoned && !start.zoned)
		die("'%s' has a time zone, and the log has none; give the time on its own clock", bound->text);
	if (bound->daily)
		return time + (floor((earliest - time) / DAY) + 1) * DAY;
	if (bound->clock.dated && !start.dated)
		die("'%s' has a date, and the log has none; give the time from its start, like +1:30",
		    bound->text);
	return bound->clock.dated || !start.dated ? time : start.shown + time;
}

/* Times of day mean the first such stretch that the log reaches into. */
static void settle_both(struct sieve *sieve, struct clock start)
{
	const struct bound *from = &sieve->choice->from, *to = &sieve->choice->to;
	double earliest = start.shown - HOUR;

	if (from->daily && to->daily) {
		double first = settle(from, start, 0);

		earliest = start.shown - (settle(to, start, first) - first);
	}
	sieve->from = from->text ? settle(from, start, earliest) : -INFINITY;
	sieve->to = to->text ? settle(to, start, from->text ? sieve->from : start.shown) : INFINITY;
	if (sieve->to <= sieve->from)
		usage_error("--to %s is not after --from %s", to->text, from->text);
	sieve->start = start;
	sieve->settled = true;
}

/* Only a time with a zone is meant to stay put when the log's clock is changed. */
static double now_for(const struct sieve *sieve, const struct bound *bound, struct clock clock)
{
	return bound->clock.zoned ? clock_utc(clock) + sieve->start.offset : clock.shown;
}

enum when sieve_time(struct sieve *sieve, struct log *log)
{
	const struct bound *from = &sieve->choice->from, *to = &sieve->choice->to;
	struct clock middle;
	double seconds = 0;

	if (!from->text && !to->text)
		return IN_TIME;
	for_each(sheet, log->sheet, log->sheet_count)
		seconds = fmax(seconds, sheet_seconds(*sheet));
	if (!sieve->settled)
		settle_both(sieve, clock_before(log->clock, seconds));
	middle = clock_before(log->clock, seconds / 2);

	if (!sieve->said && middle.dated && (from->text ? from : to)->daily &&
	    middle.shown > (from->text ? sieve->from : sieve->to) + DAY) {
		log_note(log, 0, "The log has %s on several days, and the first is taken; give a date for another",
			 (from->text ? from : to)->text);
		sieve->said = true;
	}
	return now_for(sieve, from, middle) < sieve->from ? TOO_EARLY :
	       now_for(sieve, to, middle) > sieve->to ? TOO_LATE : IN_TIME;
}

static bool grants(const struct wish *wish, const struct scope *scope, const char *id)
{
	u64 number;

	if (strcasecmp(wish->scope, scope->name))
		return false;
	if (!wish->id || !strcmp(wish->id, id))
		return true;
	if (wish->numbers.count)
		return parse_u64(id, &number) && numbers_has(&wish->numbers, number);
	return !strcasecmp(wish->id, place_name(scope, id) ?: id);
}

static bool is_wanted(struct sieve *sieve, const struct sheet *sheet, size_t place)
{
	const struct choice *choice = sieve->choice;
	bool wanted = false;

	sieve->granted = sieve->granted ?: xcalloc(choice->wish_count, sizeof(*sieve->granted));
	for (size_t i = 0; i < choice->wish_count; i++) {
		if (grants(&choice->wishes[i], sheet->scope, sheet->reading[place]->id)) {
			sieve->granted[i] = true;
			wanted = true;
		}
	}
	return wanted;
}

void sieve_hide(struct sieve *sieve, const struct log *log)
{
	for (size_t i = 0; sieve->choice->wish_count && i < log->sheet_count; i++) {
		const struct sheet *sheet = log->sheet[i];
		struct sifted *sifted = &sieve->sheets[i];

		while (sifted->count < sheet->count)
			push(sifted->place, sifted->count,
			     (struct sifted_place){ is_wanted(sieve, sheet, sifted->count) });
		for (size_t j = 0; j < sheet->count; j++) {
			struct reading *reading = sheet->reading[j];

			sifted->place[j].kept = *reading;
			if (!sifted->place[j].wanted)
				*reading = (struct reading){ reading->id, .outer = reading->outer };
		}
	}
}

void sieve_restore(struct sieve *sieve, const struct log *log)
{
	for (size_t i = 0; i < log->sheet_count; i++)
		for (size_t j = 0; j < sieve->sheets[i].count; j++)
			*log->sheet[i]->reading[j] = sieve->sheets[i].place[j].kept;
}

char *sieve_unmet(const struct sieve *sieve)
{
	char *unmet = NULL;

	for (size_t i = 0; sieve->granted && i < sieve->choice->wish_count; i++) {
		const struct wish *wish = &sieve->choice->wishes[i];

		if (!sieve->granted[i])
			append(&unmet, ", ", wish->id ? "%s %s" : "%s", wish->scope, wish->id);
	}
	return unmet;
}

void sieve_free(struct sieve *sieve)
{
	for_each(sifted, sieve->sheets, LOG_SHEETS_MAX)
		free(sifted->place);
	free(sieve->granted);
}
