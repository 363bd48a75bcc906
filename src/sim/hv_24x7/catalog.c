// SPDX-License-Identifier: GPL-2.0
/* Writes a 24x7 catalog as firmware lays it out. */
#include "catalog.h"

/* A section that is being written */
struct section {
	u8 *next;
	u16 entries;
	bool odd;	/* the next entry gets one byte too many */
};

static u8 *put_string(u8 *at, const char *text)
{
	size_t size = text ? DIV_ROUND_UP(strlen(text) + 1, 2) * 2 : 0;

	put_unaligned_be16(2 + size, at);
	if (text)
		memcpy(at + 2, text, strlen(text));
	return at + 2 + size;
}

static void end_entry(struct section *section, const u8 *end)
{
	size_t length = DIV_ROUND_UP(end - section->next, 16) * 16 + section->odd;

	put_unaligned_be16(length, section->next);
	section->next += length;
	section->entries++;
	section->odd = false;
}

static void put_record(u8 *at, const struct pvm_group *group)
{
	if (!group->offset)
		return;
	put_unaligned_be16(group->offset - PVM_FIRST_COUNTER, at);
	put_unaligned_be16(PVM_RECORD_SIZE, at + 2);
}

static void put_event(struct section *events, const struct pvm_group *group, u16 group_index,
		      unsigned int slot)
{
	const struct pvm_event *event = &group->events[slot];
	u8 *entry = events->next, *at;

	put_unaligned_be16(U16_MAX, entry + 2);
	entry[4] = group->domain;
	put_record(entry + 6, group);
	put_unaligned_be16(PVM_FIRST_COUNTER + 8 * slot, entry + 10);
	put_unaligned_be16(group_index, entry + 16);
	put_unaligned_be16(1, entry + 18);

	at = put_string(entry + 20, event->name);
	at = put_string(at, event->desc);
	end_entry(events, put_string(at, event->long_desc));
}

static void put_group(struct section *section, struct section *events,
		      const struct pvm_group *group)
{
	u8 *entry = section->next;
	unsigned int slot;

	entry[8] = group->domain;
	put_record(entry + 10, group);
	for (slot = 0; slot < PVM_SLOTS && group->events[slot].name; slot++) {
		put_unaligned_be16(events->entries, entry + 16 + 2 * slot);
		put_event(events, group, section->entries, slot);
	}
	entry[15] = slot;
	end_entry(section, put_string(put_string(entry + 48, group->name), NULL));
}

static void put_formula(struct section *section, const struct pvm_formula *formula)
{
	u8 *at = section->next + 16;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(formula->strings); i++)
		at = put_string(at, formula->strings[i]);
	end_entry(section, at);
}

static void put_section(u8 *at, u16 first_page, u16 pages, const struct section *section)
{
	put_unaligned_be16(first_page, at);
	put_unaligned_be16(pages, at + 2);
	put_unaligned_be16(section->entries, at + 4);
}

/* @bytes has room for pvm_catalog_size(). */
void pvm_write_catalog(const struct pvm_catalog *catalog, u8 *bytes)
{
	static const char built[] = "20200101000000";
	size_t groups_page = 1 + catalog->event_pages;
	size_t formulas_page = groups_page + catalog->group_pages;
	struct section events = { .next = bytes + PVM_PAGE, .odd = catalog->odd_entry };
	struct section groups = { .next = bytes + groups_page * PVM_PAGE };
	struct section formulas = { .next = bytes + formulas_page * PVM_PAGE };
	size_t i;

	memset(bytes, 0, pvm_catalog_size(catalog));
	for (i = 0; i < catalog->nr_groups; i++)
		put_group(&groups, &events, &catalog->groups[i]);
	for (i = 0; i < catalog->nr_formulas; i++)
		put_formula(&formulas, &catalog->formulas[i]);

	put_unaligned_be32(0x32347837, bytes);
	put_unaligned_be32(pvm_catalog_size(catalog) / PVM_PAGE, bytes + 4);
	put_unaligned_be64(catalog->version, bytes + 8);
	memcpy(bytes + 16, built, sizeof(built));
	put_section(bytes + 0x48, 1, catalog->event_pages, &events);
	put_section(bytes + 0x50, groups_page, catalog->group_pages, &groups);
	put_section(bytes + 0x58, formulas_page, 1, &formulas);
}
