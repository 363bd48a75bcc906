// SPDX-License-Identifier: GPL-2.0
/* From a 24x7 catalog to JSON, with the names that the driver gives its events. */
#include <ctype.h>
#include <hv_24x7/catalog.h>

#include "fwpmu/pmu/hv_24x7/catalog.h"
#include "lib/model/hv_24x7.h"

/* A saved catalog does not tell; version 2 names all that version 1 does. */
#define INTERFACE_VERSION	2
#define OWN_PARTITION		"lpar=0xffff"

/* Where the header has the numbers of entries, as 16 bits */
#define GROUP_COUNT_OFFSET	0x54
#define FORMULA_COUNT_OFFSET	0x5c
/* Where later catalogs say at which bytes each domain's events and groups begin */
#define DOMAIN_STARTS_OFFSET	0x60
#define DOMAIN_STARTS_SIZE	24

struct decoder {
	const struct blob *catalog;
	const char *pmu;
	json_t *damage;
	struct hv24x7_event *events;	/* by their index */
	size_t event_count;
};

static json_t *text_json(const struct hv24x7_text *text)
{
	char *copy __autofree = xcalloc(text->len + 1, 1);

	/* Long descriptions have line breaks, which would become question marks. */
	for (size_t i = 0; i < text->len; i++)
		copy[i] = isspace((unsigned char)text->bytes[i]) ? ' ' : text->bytes[i];
	fwpmu_text_clean(copy, text->len);
	return json_string(trim(copy));
}

static json_t *name_json(const struct hv24x7_event *event)
{
	char name[HV24X7_NAME_SIZE];

	hv24x7_event_name(event, name);
	return json_string(name);
}

static enum hv24x7_skip skip_of(const struct hv24x7_event *event)
{
	return hv24x7_event_skip(event, INTERFACE_VERSION);
}

static const char *const skip_reasons[] = {
	[HV24X7_SKIP_RESERVED]		= "its name is reserved",
	[HV24X7_SKIP_NO_COUNTER]	= "it has no counter",
	[HV24X7_SKIP_DOMAIN]		= "its domain is unknown",
	[HV24X7_SKIP_OFFSET]		= "its offset is not a multiple of 8",
	[HV24X7_SKIP_NAME]		= "perf cannot spell its name",
};

/* The first chip, core or virtual CPU of a domain, in perf's syntax */
static char *event_spec(const struct decoder *decoder, const struct hv24x7_event *event,
			unsigned int domain)
{
	/* perf insists on the very terms that the event's sysfs file leaves open. */
	const char *index = event->domain == HV24X7_PHYS_CORE ? "core" : "vcpu";
	char name[HV24X7_NAME_SIZE];

	hv24x7_event_name(event, name);
	if (domain == HV24X7_PHYS_CHIP)
		return xasprintf("%s/%s,chip=0/", decoder->pmu, name);
	return xasprintf("%s/%s,domain=%u,%s=0%s/", decoder->pmu, name, domain, index,
			 domain == HV24X7_PHYS_CORE ? "" : "," OWN_PARTITION);
}

static json_t *commands_json(const struct decoder *decoder, const struct hv24x7_event *event)
{
	unsigned int first = min_t(unsigned int, event->domain, HV24X7_VCPU_HOME_CORE);
	unsigned int last = first == HV24X7_PHYS_CHIP ? first : HV24X7_DOMAIN_MAX;
	json_t *list = json_array();

	for (unsigned int domain = first; domain <= last && !skip_of(event); domain++) {
		char *spec __autofree = event_spec(decoder, event, domain);

		json_array_append_new(list, json_pack("{s:i s:s s:o}", "domain", domain,
			"domain_name", hv24x7_domain_name(domain),
			"command", json_sprintf("perf stat -a -e %s sleep 1", spec)));
	}
	return list;
}

static json_t *event_json(const struct decoder *decoder, const struct hv24x7_event *event)
{
	return json_pack("{s:o s:i s:i s:o s:o s:o s:[] s:s? s:o}", "name", name_json(event),
			 "domain", event->domain, "offset", event->offset,
			 "flags", json_u64(event->flags), "description", text_json(&event->desc),
			 "long_description", text_json(&event->long_desc), "groups",
			 "unusable", skip_reasons[skip_of(event)],
			 "commands", commands_json(decoder, event));
}

static void begin(const struct decoder *decoder, struct hv24x7_cursor *cursor,
		  const struct hv24x7_section *section)
{
	hv24x7_cursor_init(cursor, section,
			   decoder->catalog->data + (size_t)section->first_page * HV24X7_PAGE_SIZE);
}

static void end(struct decoder *decoder, const struct hv24x7_cursor *cursor, const char *kind)
{
	if (cursor->error)
		json_array_append_new(decoder->damage,
				      json_sprintf("%s %u of %u: %s", kind, cursor->index + 1,
						   cursor->entries, cursor->error));
}

/* The parser empties a section that lies outside, since the driver can do without. */
static void check_inside(const struct decoder *decoder, struct hv24x7_cursor *cursor,
			 size_t count_offset)
{
	unsigned int promised = get_unaligned_be16(decoder->catalog->data + count_offset);

	if (promised != cursor->entries) {
		cursor->entries = promised;
		cursor->error = "its section lies beyond the catalog's end";
	}
}

static json_t *decode_events(struct decoder *decoder, const struct hv24x7_section *section)
{
	struct hv24x7_event *named __autofree = xcalloc(section->entries, sizeof(*named));
	struct hv24x7_cursor cursor;
	struct hv24x7_event event;
	json_t *list = json_array();
	size_t count = 0;

	decoder->events = xcalloc(section->entries, sizeof(event));
	begin(decoder, &cursor, section);
	while (hv24x7_next_event(&cursor, &event)) {
		decoder->events[decoder->event_count++] = event;
		if (!skip_of(&event))
			named[count++] = event;
	}
	end(decoder, &cursor, "event");

	hv24x7_number_repeats(named, count);
	for (size_t i = 0; i < count; i++)
		decoder->events[named[i].index] = named[i];
	for (size_t i = 0; i < decoder->event_count; i++)
		json_array_append_new(list, event_json(decoder, &decoder->events[i]));
	return list;
}

/* In a catalog that has a section for each domain, a group counts from its domain's first event. */
static size_t first_event(const struct decoder *decoder, unsigned int domain)
{
	size_t index = 0;

	if (memchr_inv(decoder->catalog->data + DOMAIN_STARTS_OFFSET, 0, DOMAIN_STARTS_SIZE))
		while (index < decoder->event_count && decoder->events[index].domain != domain)
			index++;
	return index;
}

/* Also enters the group in the entry of each of its @events. */
static json_t *group_json(const struct decoder *decoder, const struct hv24x7_group *group,
			  json_t *events)
{
	char *specs __autofree = NULL;
	json_t *name = text_json(&group->name), *members = json_array();
	size_t first = first_event(decoder, group->domain);

	for (size_t slot = 0; slot < group->slots; slot++) {
		char *spec __autofree = NULL;
		size_t index = first + group->events[slot];
		const struct hv24x7_event *event;

		if (index >= decoder->event_count)
			continue;
		event = &decoder->events[index];
		json_array_append_new(members, name_json(event));
		json_array_append(json_object_get(json_array_get(events, index), "groups"), name);
		if (skip_of(event))
			continue;
		spec = event_spec(decoder, event, event->domain);
		append(&specs, ",", "%s", spec);
	}

	return json_pack("{s:o s:i s:i s:i s:o s:o s:o s:o?}", "name", name, "domain", group->domain,
			 "offset", group->record_offset, "length", group->record_len,
			 "flags", json_u64(group->flags), "description", text_json(&group->desc),
			 "events", members, "command",
			 specs ? json_sprintf("perf stat -a -e '{%s}' sleep 1", specs) : NULL);
}

static json_t *decode_groups(struct decoder *decoder, const struct hv24x7_section *section,
			     json_t *events)
{
	struct hv24x7_cursor cursor;
	struct hv24x7_group group;
	json_t *list = json_array();

	begin(decoder, &cursor, section);
	while (hv24x7_next_group(&cursor, &group))
		json_array_append_new(list, group_json(decoder, &group, events));
	check_inside(decoder, &cursor, GROUP_COUNT_OFFSET);
	end(decoder, &cursor, "group");
	return list;
}

static json_t *formula_json(const struct hv24x7_formula *formula, json_t *groups)
{
	json_t *group = json_object_get(json_array_get(groups, formula->group), "name");
	json_t *expression = text_json(&formula->expression);
	bool postfix = formula_is_postfix(json_string_value(expression));

	return json_pack("{s:o s:o s:o s:o s:s s:o s:O?}", "name", text_json(&formula->name),
			 "flags", json_u64(formula->flags), "description", text_json(&formula->desc),
			 "expression", expression, "notation", postfix ? "postfix" : "infix",
			 "unit", text_json(&formula->unit), "group", group);
}

static json_t *decode_formulas(struct decoder *decoder, const struct hv24x7_section *section,
			       json_t *groups)
{
	struct hv24x7_formula formula;
	struct hv24x7_cursor cursor;
	json_t *list = json_array();

	begin(decoder, &cursor, section);
	while (hv24x7_next_formula(&cursor, &formula))
		json_array_append_new(list, formula_json(&formula, groups));
	check_inside(decoder, &cursor, FORMULA_COUNT_OFFSET);
	end(decoder, &cursor, "formula");
	return list;
}

json_t *catalog_decode(const struct blob *catalog, const char *pmu)
{
	struct decoder decoder = { .catalog = catalog, .pmu = pmu, .damage = json_array() };
	json_t *events, *groups, *formulas;
	struct hv24x7_header header;

	hv24x7_parse_header(catalog->data, catalog->size, &header);
	events = decode_events(&decoder, &header.events);
	groups = decode_groups(&decoder, &header.groups, events);
	formulas = decode_formulas(&decoder, &header.formulas, groups);
	free(decoder.events);

	/* A version takes all 64 bits, which a JSON number does not keep. */
	return json_pack("{s:o s:s s:o s:o s:o s:o s:o}", "version", json_sprintf("%llu", header.version),
			 "built", header.built, "size", json_u64(catalog->size), "events", events,
			 "groups", groups, "formulas", formulas, "damage", decoder.damage);
}
