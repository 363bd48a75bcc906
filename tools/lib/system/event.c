// SPDX-License-Identifier: GPL-2.0
/*
 * perf's event syntax, resolved as perf resolves it: through the format/ and
 * events/ files of the PMU, ignoring the case of an event's name, and ORing
 * terms that share bits.
 */
#include <fwpmu/text.h>

#include "lib/system/event.h"

static bool config_word(const char *name, unsigned int *word)
{
	static const char *const names[] = { "config", "config1", "config2" };

	for (*word = 0; *word < ARRAY_SIZE(names); ++*word)
		if (!strcmp(name, names[*word]))
			return true;
	return false;
}

/* "config1:0-15" or "config:0-7,32" */
static bool parse_format(char *format, struct field *field)
{
	struct numbers bits __autonumbers = {};

	if (!config_word(strsep(&format, ":"), &field->word) || !format ||
	    !numbers_parse(&bits, format))
		return false;
	field->mask = 0;
	for_each(bit, bits.item, bits.count) {
		if (*bit > 63)
			return false;
		field->mask |= BIT_ULL(*bit);
	}
	return true;
}

bool event_field(const struct pmu *pmu, const char *name, struct field *field)
{
	char *format __autofree = NULL;

	field->mask = U64_MAX;
	if (config_word(name, &field->word))
		return true;
	if (fwpmu_name_ok(name, strlen(name)))
		format = file_line("%s/format/%s", pmu->dir, name);
	return format && parse_format(format, field);
}

static char *unknown(const struct pmu *pmu, const char *kind, const char *name,
		     struct strings known)
{
	char *hint __autofree = strings_suggest(&known, name);

	strings_free(&known);
	return xasprintf("%s has no %s '%s'%s", pmu->name, kind, name, hint);
}

u64 event_put(struct event *event, const struct field *field, u64 value)
{
	for (u64 mask = field->mask; mask && value; mask &= mask - 1, value >>= 1)
		event->config[field->word] |= value & 1 ? mask & -mask : 0;
	return value;
}

static char *set_term(struct event *event, const char *name, const char *text)
{
	const struct pmu *pmu = event->pmu;
	struct field field;
	u64 value;

	if (!event_field(pmu, name, &field))
		return unknown(pmu, "term", name, file_list("%s/format", pmu->dir));
	if (!parse_u64(text, &value))
		return xasprintf("%s needs a number, not '%s'", name, text);

	if (event_put(event, &field, value))
		return xasprintf("%s=%s is too big: the most is %#llx", name, text,
				 U64_MAX >> (64 - __builtin_popcountll(field.mask)));
	return NULL;
}

char *event_name(const struct pmu *pmu, const char *name)
{
	struct strings names __autostrings = {};

	if (fwpmu_name_ok(name, strlen(name)) && !strchr(name, '.') &&
	    file_exists("%s/events/%s", pmu->dir, name))
		return xstrdup(name);

	names = pmu_events(pmu);
	for (size_t i = 0; i < names.count; i++)
		if (!strcasecmp(names.item[i], name))
			return xstrdup(names.item[i]);
	return NULL;
}

static bool has_term(const struct strings *terms, const char *name)
{
	for (size_t i = 0; i < terms->count; i++)
		if (starts_with(terms->item[i], name) && terms->item[i][strlen(name)] == '=')
			return true;
	return false;
}

/* Set the terms of a named event.  Its "?" terms must be among the @given. */
static char *set_event(struct event *event, const char *name, const struct strings *given)
{
	char *definition __autofree = file_line("%s/events/%s", event->pmu->dir, name);
	char *scale __autofree = file_line("%s/events/%s.scale", event->pmu->dir, name);
	struct strings terms __autostrings = strings_split(definition ?: "", ",");
	char *problem = NULL;

	if (!terms.count)
		return xasprintf("cannot read %s/events/%s", event->pmu->dir, name);
	if (scale)
		event->scale = strtod(scale, NULL);

	for (size_t i = 0; i < terms.count && !problem; i++) {
		char *value = terms.item[i], *term = strsep(&value, "=");

		if (!value || strcmp(value, "?"))
			problem = set_term(event, term, value ?: "1");
		else if (!has_term(given, term))
			problem = xasprintf("%s needs a value for %s: it is %s",
					    name, term, definition);
	}
	return problem;
}

/* A term without a value: an event's name, or a field that is set to 1 */
static char *set_word(struct event *event, const char *word, const struct strings *given,
		      bool *named)
{
	char *name __autofree = NULL;
	struct field field;

	if (event_field(event->pmu, word, &field))
		return set_term(event, word, "1");

	name = event_name(event->pmu, word);
	if (!name)
		return unknown(event->pmu, "event", word, pmu_events(event->pmu));
	if (*named)
		return xasprintf("%s is a second event; name one at a time", name);
	*named = true;
	return set_event(event, name, given);
}

char *event_build(struct event *event, const struct pmu *pmu, const char *terms)
{
	struct strings given __autostrings = strings_split(terms, ",");
	char *problem = NULL;
	bool named = false;

	*event = (struct event){ .pmu = pmu, .scale = 1 };
	if (!given.count)
		return xstrdup("there is nothing between the slashes");

	for (size_t i = 0; i < given.count && !problem; i++) {
		char *copy __autofree = xstrdup(given.item[i]);
		char *value = copy, *term = trim(strsep(&value, "="));
		u64 number;

		if (!value)
			problem = set_word(event, term, &given, &named);
		else if (!strcmp(term, "event") && !parse_u64(trim(value), &number))
			problem = set_word(event, trim(value), &given, &named);
		else if (strcmp(term, "name"))	/* only a label */
			problem = set_term(event, term, trim(value));
	}
	return problem;
}

static char *unknown_pmu(const struct pmu *pmus, const char *name)
{
	struct strings names __autostrings = {};
	char *hint __autofree = NULL;

	for (const struct pmu *pmu = pmus; pmu->name; pmu++) {
		if (!strcmp(pmu->base, name))
			return xasprintf("there is no PMU '%s' (did you mean %s?)", name, pmu->name);
		strings_add(&names, pmu->name);
	}
	hint = strings_suggest(&names, name);
	return xasprintf("there is no firmware PMU '%s'%s", name,
			 *hint ? hint : "; 'fwpmu status' lists them");
}

/* An event's name alone will do where one PMU has it. */
static char *parse_name(struct event *event, const struct pmu *pmus, const char *name)
{
	const struct pmu *found = NULL;

	for (const struct pmu *pmu = pmus; pmu->name; pmu++) {
		char *match __autofree = event_name(pmu, name);

		if (match && found)
			return xasprintf("both %s and %s have this event; write PMU/%s/",
					 found->name, pmu->name, name);
		if (match)
			found = pmu;
	}
	if (!found)
		return xstrdup("no PMU has an event of this name; write PMU/EVENT/ or PMU/TERM=VALUE,.../");
	return event_build(event, found, name);
}

char *event_parse(struct event *event, const struct pmu *pmus, const char *text)
{
	char *copy __autofree = xstrdup(text);
	char *rest = trim(copy), *name = strsep(&rest, "/"), *terms;
	const struct pmu *pmu;

	if (!rest)
		return parse_name(event, pmus, name);

	terms = strsep(&rest, "/");
	if (!rest)
		return xstrdup("the closing '/' is missing");
	if (*rest)
		return xasprintf("unexpected '%s' after the closing '/'", rest);

	pmu = pmu_among(pmus, name);
	return pmu ? event_build(event, pmu, terms) : unknown_pmu(pmus, name);
}
