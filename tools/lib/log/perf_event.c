// SPDX-License-Identifier: GPL-2.0
/* Which counter a row of perf is about.  One counter has many spellings. */
#include <ctype.h>

#include "lib/log/perf_event.h"
#include "lib/pmu/list.h"

/* The PMU of a processor that nothing names */
#define ANY_PROCESSOR	"cpu"
#define ROOT_CGROUP	"/"

bool perf_is_modifiers(const char *text)
{
	return *text && !text[strspn(text, "ukhGHIpPSDWebRX")];
}

/* Add those of a set of letters that are given.  To name all of a set is to leave nothing out. */
static void keep_letters(char *kept, const char *given, const char *set)
{
	char *start = kept + strlen(kept), *end = start;

	for (const char *letter = set; *letter; letter++)
		if (strchr(given, *letter))
			*end++ = *letter;
	*(end - start > 1 && (size_t)(end - start) == strlen(set) ? start : end) = '\0';
}

/* @modifiers gets those that change what is counted, always in the same order. */
static void parse(struct event_text *event, const char *text, char modifiers[static 8])
{
	char *copy __autofree = xstrdup(text);
	char *given __autofree = xstrdup("");
	char *pmu __autofree = NULL;
	char *unit = strstr(copy, " ["), *mark;

	/* --no-merge writes "NAME [pmu]", and modifiers on either side of that. */
	if (unit && strchr(unit, ']')) {
		pmu = strndup(unit + 2, strcspn(unit + 2, "]"));
		memmove(unit, strchr(unit, ']') + 1, strlen(strchr(unit, ']')));
	}
	while ((mark = strrchr(copy, ':')) && perf_is_modifiers(mark + 1)) {
		append(&given, "", "%s", mark + 1);
		*mark = '\0';
	}
	mark = strrchr(copy, '/');
	if (mark && mark != strchr(copy, '/'))
		append(&given, "", "%s", mark + 1);
	*modifiers = '\0';
	keep_letters(modifiers, given, "ukh");
	keep_letters(modifiers, given, "GH");
	keep_letters(modifiers, given, "I");

	event_text_parse(event, copy);
	if (pmu && !event->pmu)
		event->pmu = xstrdup(pmu);
}

/* If all processors have this event, the name that formulas know it by, as a string to free */
static char *common_name(const struct event_text *event, bool numbered)
{
	const char *name = event->terms.count == 1 ? event->terms.item[0] : "";
	u64 code;

	if (!strcasecmp(name, "cycles") || !strcasecmp(name, "cpu-cycles") ||
	    !strcasecmp(name, "cpu_cycles"))
		return xstrdup("CPU_CYCLES");
	if (!strcasecmp(name, "instructions"))
		return xstrdup("INSTRUCTIONS");
	if ((*name == 'r' && parse_hex(name + 1, &code)) ||
	    (starts_with(name, "config=") && parse_u64(name + 7, &code)))
		return numbered ? xasprintf("event=%llu", code) : xstrdup(name);
	return NULL;
}

/* perf lets a name stand without its PMU. */
static const struct family *owner_of(const struct event_text *event)
{
	if (event->pmu)
		return family_in_name(event->pmu);
	for_each_family(f)
		if (event->terms.count && f->naming.owns && f->naming.owns(event->terms.item[0]))
			return f;
	return NULL;
}

const struct family *perf_processor_of(const char *text)
{
	struct event_text event __autoevent = {};
	char *common __autofree = NULL;
	const struct family *family;
	char modifiers[8];

	parse(&event, text, modifiers);
	common = event.pmu ? NULL : common_name(&event, false);
	family = common ? NULL : owner_of(&event);
	return family && family->models ? family : NULL;
}

static void name_pmu(struct event_text *event, const struct family *processor)
{
	const struct family *family = owner_of(event);
	bool named = event->pmu && strcasecmp(event->pmu, ANY_PROCESSOR);
	char *common = named && (!family || !family->models) ? NULL :
		       common_name(event, named || processor);

	if (common) {
		free(event->terms.item[0]);
		event->terms.item[0] = common;
	}
	if (event->pmu)
		return;
	if (common || (family && family->models))
		event->pmu = xstrdup(processor ? processor->name : ANY_PROCESSOR);
	else
		event->pmu = xstrdup(family ? family->name : UNKNOWN_PMU);
}

/* perf repeats a cgroup as it was typed. */
static char *cgroup_id(const char *name)
{
	struct strings steps __autostrings = strings_split(name, "/");

	return steps.count ? strings_join(&steps, "/") : xstrdup(ROOT_CGROUP);
}

static bool encloses(const struct reading *outer, const struct reading *inner)
{
	size_t len = strlen(outer->id);

	return !strcmp(outer->id, ROOT_CGROUP) ? strcmp(inner->id, ROOT_CGROUP) :
	       !strncmp(outer->id, inner->id, len) && inner->id[len] == '/';
}

static void nest(struct reading *outer, struct reading *inner)
{
	if (encloses(outer, inner) && (!inner->outer || encloses(inner->outer, outer)))
		inner->outer = outer;
}

static struct reading *place_in(struct log *log, struct sheet *sheet, const char *id)
{
	size_t before = sheet ? sheet->count : 0;
	struct reading *place = log_place(log, sheet, id);

	if (!place || sheet->scope != &cgroup_scope || sheet->count == before)
		return place;
	for_each(other, sheet->reading, before) {
		nest(*other, place);
		nest(place, *other);
	}
	return place;
}

/* Where an event counts that its terms do not place */
static const struct scope *place_by_row(const struct perf_row *row, char **id, char **member)
{
	if (!row->cgroup) {
		*id = xstrdup(row->place ?: "all");
		return row->thread ? &thread_scope : &cpu_scope;
	}
	*id = cgroup_id(row->cgroup);
	*member = row->place ? xstrdup(row->place) : NULL;
	return &cgroup_scope;
}

struct account *perf_account(struct ledger *ledger, const struct perf_row *row,
			     const struct family *processor)
{
	struct event_text event __autoevent = {};
	char *column __autofree = NULL;
	char *member __autofree = NULL;
	char *id __autofree = NULL;
	const struct family *family;
	const struct scope *scope;
	struct reading *place;
	struct sheet *sheet;
	char modifiers[8];
	const char *pmu;

	parse(&event, row->event, modifiers);
	name_pmu(&event, processor);
	pmu = event.pmu;
	family = family_in_name(pmu);
	scope = family && family->naming.locate ? family->naming.locate(&event, &id, &member) : NULL;
	if (scope && (row->thread || (row->cgroup && *row->cgroup)))
		log_fault(ledger->log, "%.80s counts for a whole %s, and not for a thread or cgroup",
			  row->event, scope->name);
	if (!scope)
		scope = place_by_row(row, &id, &member);
	/* perf names a nest counter by the CPU that reads it, not by its chip. */
	if (!id)
		id = xasprintf("%s%s", row->place && isdigit((unsigned char)*row->place) ? "CPU" : "",
			       row->place ?: "all");
	column = event_text_column(&event);

	/* The PMUs of a chip's units are one sheet, but a code means another event in each. */
	if (family && family->unit_prefix && pmu_kind(pmu) == family->name && !strchr(column, '=')) {
		member = strcmp(pmu, family->name) ? xstrdup(pmu) : NULL;
		pmu = family->name;
	}
	sheet = log_sheet(ledger->log, pmu, scope->name, modifiers);
	place = place_in(ledger->log, sheet, id);
	return ledger_account(ledger, sheet, place, log_column(ledger->log, sheet, column), member);
}
