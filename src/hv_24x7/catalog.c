// SPDX-License-Identifier: GPL-2.0
/*
 * Page 0 of a catalog locates four sections.  A section is a run of entries,
 * each of which has its length, a fixed part and some strings.  All numbers
 * are big-endian.
 */
#include "catalog.h"

#define CATALOG_MAGIC		0x32347837	/* "24x7" */
#define LONGEST_SUFFIX		(sizeof("__65535") - 1)

struct raw_section {
	__be16 first_page;
	__be16 pages;
	__be16 entries;
	u8 reserved[2];
} __packed;

struct raw_header {
	__be32 magic;
	__be32 pages;
	__be64 version;
	char built[16];
	u8 reserved[32];
	struct raw_section schemas, events, groups, formulas;
} __packed;

struct raw_event {
	__be16 length;
	__be16 formula;
	u8 domain;
	u8 reserved;
	__be16 record_offset;
	__be16 record_len;
	__be16 counter_offset;
	__be32 flags;
	__be16 group;
	__be16 groups;
} __packed;

struct raw_group {
	__be16 length;
	u8 reserved1[2];
	__be32 flags;
	u8 domain;
	u8 reserved2;
	__be16 record_offset;
	__be16 record_len;
	u8 schema;
	u8 slots;
	__be16 events[HV24X7_GROUP_SLOTS];
} __packed;

struct raw_formula {
	__be16 length;
	u8 reserved1[2];
	__be32 flags;
	__be16 group;
	u8 reserved2[6];
} __packed;

static_assert(sizeof(struct raw_header) == 0x60, "catalog header");
static_assert(sizeof(struct raw_event) == 0x14, "event entry");
static_assert(sizeof(struct raw_group) == 0x30, "group entry");
static_assert(sizeof(struct raw_formula) == 0x10, "formula entry");

static bool parse_section(const struct raw_section *raw, u32 catalog_pages,
			  struct hv24x7_section *section)
{
	section->first_page = be16_to_cpu(raw->first_page);
	section->pages = be16_to_cpu(raw->pages);
	section->entries = be16_to_cpu(raw->entries);
	if (!section->pages)
		section->first_page = 0;

	if ((u32)section->first_page + section->pages <= catalog_pages)
		return true;

	memset(section, 0, sizeof(*section));
	return false;
}

/**
 * hv24x7_parse_header() - read page 0
 * @page: the start of the catalog
 * @size: bytes that are there; one page is enough
 * @header: the result
 *
 * All sections lie within @header->pages afterwards.  Only the events are
 * vital: another section that lies outside is returned empty.
 *
 * Return: NULL, or what is wrong with the catalog.
 */
const char *hv24x7_parse_header(const void *page, size_t size,
				struct hv24x7_header *header)
{
	const struct raw_header *raw = page;

	memset(header, 0, sizeof(*header));
	if (size < sizeof(raw->magic) || be32_to_cpu(raw->magic) != CATALOG_MAGIC)
		return "it does not begin with \"24x7\"";
	if (size < sizeof(*raw))
		return "its header is truncated";

	header->pages = be32_to_cpu(raw->pages);
	header->version = be64_to_cpu(raw->version);
	memcpy(header->built, raw->built, sizeof(raw->built));
	fwpmu_text_clean(header->built, strlen(header->built));
	if (!header->pages)
		return "its header gives a length of 0";
	if (header->pages > HV24X7_CATALOG_MAX_PAGES)
		return "it is larger than the limit of 16 MiB";

	parse_section(&raw->schemas, header->pages, &header->schemas);
	parse_section(&raw->groups, header->pages, &header->groups);
	parse_section(&raw->formulas, header->pages, &header->formulas);
	if (!parse_section(&raw->events, header->pages, &header->events))
		return "its events lie beyond its end";
	return NULL;
}

/**
 * hv24x7_cursor_init() - begin a walk through a section
 * @cursor: the walk
 * @section: from the header
 * @data: the section's first page, followed by all its others
 */
void hv24x7_cursor_init(struct hv24x7_cursor *cursor,
			const struct hv24x7_section *section, const void *data)
{
	*cursor = (struct hv24x7_cursor) {
		.next = data,
		.left = (size_t)section->pages * HV24X7_PAGE_SIZE,
		.entries = section->entries,
	};
}

/* A string begins with a length that counts itself. */
static bool take_text(const u8 *entry, size_t length, size_t *at,
		      struct hv24x7_text *text)
{
	size_t size;

	if (length - *at < sizeof(__be16))
		return false;
	size = get_unaligned_be16(entry + *at);
	if (size < sizeof(__be16) || size > length - *at)
		return false;

	text->bytes = (const char *)entry + *at + sizeof(__be16);
	text->len = strnlen(text->bytes, size - sizeof(__be16));
	*at += size;
	return true;
}

static const void *malformed(struct hv24x7_cursor *cursor, const char *why)
{
	cursor->error = why;
	return NULL;
}

/* Step over an entry of @fixed bytes and the strings in the list @texts. */
static const void *take_entry(struct hv24x7_cursor *cursor, size_t fixed,
			      struct hv24x7_text *const *texts)
{
	const u8 *entry = cursor->next;
	size_t length, at = fixed;

	if (cursor->index >= cursor->entries)
		return NULL;
	if (cursor->left < fixed)
		return malformed(cursor, "the section ends before it");

	/* It should be a multiple of 16, but nothing has ever held firmware to that. */
	length = get_unaligned_be16(entry);
	if (length < fixed)
		return malformed(cursor, "its length is impossible");
	if (length > cursor->left)
		return malformed(cursor, "it overruns the section");
	for (; *texts; texts++)
		if (!take_text(entry, length, &at, *texts))
			return malformed(cursor, "a string overruns it");

	cursor->next += length;
	cursor->left -= length;
	cursor->index++;
	return entry;
}

/* These three return false at the end, and at the first malformed entry. */
bool hv24x7_next_event(struct hv24x7_cursor *cursor, struct hv24x7_event *event)
{
	struct hv24x7_text *const texts[] = {
		&event->name, &event->desc, &event->long_desc, NULL
	};
	const struct raw_event *raw = take_entry(cursor, sizeof(*raw), texts);

	if (!raw)
		return false;

	event->offset = be16_to_cpu(raw->record_offset) +
			be16_to_cpu(raw->counter_offset);
	event->flags = be32_to_cpu(raw->flags);
	event->repeat = 0;
	event->index = cursor->index - 1;
	event->record_len = be16_to_cpu(raw->record_len);
	event->group = be16_to_cpu(raw->group);
	event->groups = be16_to_cpu(raw->groups);
	event->domain = raw->domain;
	return true;
}

bool hv24x7_next_group(struct hv24x7_cursor *cursor, struct hv24x7_group *group)
{
	struct hv24x7_text *const texts[] = { &group->name, &group->desc, NULL };
	const struct raw_group *raw = take_entry(cursor, sizeof(*raw), texts);
	unsigned int i;

	if (!raw)
		return false;

	group->flags = be32_to_cpu(raw->flags);
	group->record_offset = be16_to_cpu(raw->record_offset);
	group->record_len = be16_to_cpu(raw->record_len);
	group->slots = min_t(u8, raw->slots, HV24X7_GROUP_SLOTS);
	group->schema = raw->schema;
	group->domain = raw->domain;
	for (i = 0; i < HV24X7_GROUP_SLOTS; i++)
		group->events[i] = i < group->slots ? be16_to_cpu(raw->events[i]) :
						      HV24X7_SLOT_VACANT;
	return true;
}

bool hv24x7_next_formula(struct hv24x7_cursor *cursor,
			 struct hv24x7_formula *formula)
{
	struct hv24x7_text *const texts[] = {
		&formula->name, &formula->desc, &formula->expression,
		&formula->unit, NULL
	};
	const struct raw_formula *raw = take_entry(cursor, sizeof(*raw), texts);

	if (!raw)
		return false;

	formula->flags = be32_to_cpu(raw->flags);
	formula->group = be16_to_cpu(raw->group);
	return true;
}

/**
 * hv24x7_event_skip() - decide whether an event gets a name in sysfs
 * @event: the event
 * @interface_version: 1 or 2; version 1 names physical domains only
 *
 * Return: HV24X7_SKIP_NONE if it does, else the reason.
 */
enum hv24x7_skip hv24x7_event_skip(const struct hv24x7_event *event,
				   unsigned int interface_version)
{
	static const char reserved[] = "RESERVED";
	const struct hv24x7_text *name = &event->name;
	u8 last = interface_version == 1 ? HV24X7_PHYS_CORE : HV24X7_DOMAIN_MAX;

	if (name->len >= strlen(reserved) &&
	    !memcmp(name->bytes, reserved, strlen(reserved)))
		return HV24X7_SKIP_RESERVED;
	if (!event->record_len)
		return HV24X7_SKIP_NO_COUNTER;
	if (!event->domain || event->domain > last)
		return HV24X7_SKIP_DOMAIN;
	if (event->offset % sizeof(u64))
		return HV24X7_SKIP_OFFSET;
	if (name->len > FWPMU_NAME_MAX - LONGEST_SUFFIX ||
	    !fwpmu_event_name_ok(name->bytes, name->len))
		return HV24X7_SKIP_NAME;
	return HV24X7_SKIP_NONE;
}

static int compare_text(const struct hv24x7_text *a, const struct hv24x7_text *b)
{
	return memcmp(a->bytes, b->bytes, min(a->len, b->len)) ?: a->len - b->len;
}

static int by_index(const void *left, const void *right)
{
	const struct hv24x7_event *a = left, *b = right;

	return a->index - b->index;
}

static int by_name(const void *left, const void *right)
{
	const struct hv24x7_event *a = left, *b = right;

	return compare_text(&a->name, &b->name) ?: by_index(a, b);
}

/* Does the catalog itself spell the suffixed name of @event? */
static bool name_taken(const struct hv24x7_event *sorted, size_t count,
		       const struct hv24x7_event *event)
{
	char name[HV24X7_NAME_SIZE];
	struct hv24x7_text text = { .bytes = name };
	size_t low = 0, high = count;

	hv24x7_event_name(event, name);
	text.len = strlen(name);
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		int order = compare_text(&text, &sorted[middle].name);

		if (!order)
			return true;
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return false;
}

/**
 * hv24x7_number_repeats() - make the names of events unique
 * @events: those that hv24x7_event_skip() lets through, in catalog order
 * @count: their number
 *
 * The first event of a name keeps it, and later ones get "__1", "__2" and so
 * on, passing over names that the catalog uses itself.
 */
void hv24x7_number_repeats(struct hv24x7_event *events, size_t count)
{
	size_t i;

	sort(events, count, sizeof(*events), by_name, NULL);
	for (i = 1; i < count; i++) {
		if (compare_text(&events[i - 1].name, &events[i].name))
			continue;
		events[i].repeat = events[i - 1].repeat + 1;
		while (name_taken(events, count, &events[i]))
			events[i].repeat++;
	}
	sort(events, count, sizeof(*events), by_index, NULL);
}

/* The name in sysfs, into HV24X7_NAME_SIZE bytes; cleaned if it is skipped. */
void hv24x7_event_name(const struct hv24x7_event *event, char *name)
{
	size_t len = min_t(size_t, event->name.len, HV24X7_NAME_SIZE - 1);

	memcpy(name, event->name.bytes, len);
	fwpmu_text_clean(name, len);
	name[len] = '\0';
	if (event->repeat)
		snprintf(name + len, HV24X7_NAME_SIZE - len, "__%u", event->repeat);
}

/* The content of events/NAME, into HV24X7_TERMS_SIZE bytes. */
void hv24x7_event_terms(const struct hv24x7_event *event, char *terms)
{
	const char *domain = "?", *rest = "vcpu=?,lpar=?";

	if (event->domain == HV24X7_PHYS_CHIP) {
		domain = "1";
		rest = "chip=?,lpar=0x0";
	} else if (event->domain == HV24X7_PHYS_CORE) {
		rest = "core=?,lpar=0x0";
	}
	snprintf(terms, HV24X7_TERMS_SIZE, "domain=%s,offset=0x%x,%s", domain,
		 event->offset, rest);
}

/* NULL if there is no such domain. */
const char *hv24x7_domain_name(unsigned int domain)
{
	static const char *const names[] = {
		[HV24X7_PHYS_CHIP]		= "Physical Chip",
		[HV24X7_PHYS_CORE]		= "Physical Core",
		[HV24X7_VCPU_HOME_CORE]		= "VCPU Home Core",
		[HV24X7_VCPU_HOME_CHIP]		= "VCPU Home Chip",
		[HV24X7_VCPU_HOME_NODE]		= "VCPU Home Node",
		[HV24X7_VCPU_REMOTE_NODE]	= "VCPU Remote Node",
	};

	return domain < ARRAY_SIZE(names) ? names[domain] : NULL;
}
