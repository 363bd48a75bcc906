// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/catalog.c
// seeds: 24x7/power8.catalog 24x7/empty.catalog
/*
 * The input is tried as a whole catalog, as a bare section, and as changes to
 * a valid catalog.  Whatever is let through must be fit for sysfs.
 */
#include "../../src/hv_24x7/catalog.h"
#include "../hv_24x7/catalog_builder.h"

#define MAX_EVENTS	2048

static void touch(const struct hv24x7_text *text)
{
	assert(!memchr(text->bytes, 0, text->len));
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(a, b);
}

static void walk_events(const struct hv24x7_section *section, const u8 *data)
{
	static struct hv24x7_event events[MAX_EVENTS];
	static char names[MAX_EVENTS][HV24X7_NAME_SIZE];
	char terms[HV24X7_TERMS_SIZE];
	struct hv24x7_cursor cursor;
	size_t count = 0, i;

	hv24x7_cursor_init(&cursor, section, data);
	while (count < MAX_EVENTS && hv24x7_next_event(&cursor, &events[count])) {
		touch(&events[count].desc);
		touch(&events[count].long_desc);
		hv24x7_event_name(&events[count], names[count]);
		count += !hv24x7_event_skip(&events[count], 2);
	}
	hv24x7_number_repeats(events, count);

	for (i = 0; i < count; i++) {
		hv24x7_event_name(&events[i], names[i]);
		hv24x7_event_terms(&events[i], terms);
		assert(fwpmu_name_ok(names[i], strlen(names[i])) && strstr(terms, "lpar="));
		assert(!i || events[i - 1].index < events[i].index);
	}
	qsort(names, count, sizeof(*names), compare_names);
	for (i = 1; i < count; i++)
		assert(strcmp(names[i - 1], names[i]));
}

static void walk_groups(const struct hv24x7_section *section, const u8 *data)
{
	struct hv24x7_cursor cursor;
	struct hv24x7_group group;

	hv24x7_cursor_init(&cursor, section, data);
	while (hv24x7_next_group(&cursor, &group)) {
		touch(&group.name);
		touch(&group.desc);
		assert(group.slots <= HV24X7_GROUP_SLOTS);
	}
}

static void walk_formulas(const struct hv24x7_section *section, const u8 *data)
{
	struct hv24x7_formula formula;
	struct hv24x7_cursor cursor;

	hv24x7_cursor_init(&cursor, section, data);
	while (hv24x7_next_formula(&cursor, &formula)) {
		touch(&formula.name);
		touch(&formula.desc);
		touch(&formula.expression);
		touch(&formula.unit);
	}
}

static void walk_catalog(const u8 *data, size_t size)
{
	struct hv24x7_header header;

	if (hv24x7_parse_header(data, size, &header) || header.pages > size / CATALOG_PAGE)
		return;
	walk_events(&header.events, data + header.events.first_page * CATALOG_PAGE);
	walk_groups(&header.groups, data + header.groups.first_page * CATALOG_PAGE);
	walk_formulas(&header.formulas, data + header.formulas.first_page * CATALOG_PAGE);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const names[] = { "A", "A", "A__1", "B", "RESERVED", "A__2", "B" };
	static const struct hv24x7_section bare = { .pages = 1, .entries = U16_MAX };
	struct catalog catalog = catalog_new(1);
	u8 page[CATALOG_PAGE] = {};
	size_t i;

	walk_catalog(data, size);

	memcpy(page, data, min(size, sizeof(page)));
	walk_events(&bare, page);
	walk_groups(&bare, page);
	walk_formulas(&bare, page);

	/* These fill their page to the last byte. */
	for (i = 0; i < 64; i++)
		catalog_add(&catalog, 1 + i % 3, 8 * i, names[i % ARRAY_SIZE(names)],
			    "A description of some size", "");
	for (i = 0; i + 3 <= min(size, sizeof(page)); i += 3)
		catalog.bytes[get_unaligned_be16(data + i) % catalog.size] ^= data[i + 2];
	walk_catalog(catalog.bytes, catalog.size);
	free(catalog.bytes);
	return 0;
}
