/* SPDX-License-Identifier: GPL-2.0 */
/* Made-up 24x7 catalogs, for tests on the host and in guests. */
#ifndef CATALOG_BUILDER_H
#define CATALOG_BUILDER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CATALOG_PAGE	4096

/* Page 0, then events.  It is whole after every step. */
struct catalog {
	uint8_t *bytes;
	size_t size;
	size_t used;
	unsigned int events;
};

static inline void put_be(uint8_t *at, unsigned int size, uint64_t value)
{
	while (size--) {
		at[size] = value;
		value >>= 8;
	}
}

static inline void catalog_grow(struct catalog *catalog, size_t more)
{
	size_t pages = (catalog->used + more + CATALOG_PAGE - 1) / CATALOG_PAGE;

	catalog->bytes = realloc(catalog->bytes, pages * CATALOG_PAGE);
	if (!catalog->bytes)
		abort();
	memset(catalog->bytes + catalog->size, 0, pages * CATALOG_PAGE - catalog->size);
	catalog->size = pages * CATALOG_PAGE;
	catalog->used += more;

	put_be(catalog->bytes + 4, 4, pages);
	put_be(catalog->bytes + 0x48, 2, 1);
	put_be(catalog->bytes + 0x4a, 2, pages - 1);
}

static inline struct catalog catalog_new(uint64_t version)
{
	struct catalog catalog = {};

	catalog_grow(&catalog, CATALOG_PAGE);
	memcpy(catalog.bytes, "24x7", 4);
	put_be(catalog.bytes + 8, 8, version);
	memcpy(catalog.bytes + 16, "20260101000000", 14);
	return catalog;
}

static inline size_t string_size(const char *text)
{
	return *text ? 2 + ((strlen(text) + 2) & ~1UL) : 2;
}

/* Returns the entry, which is there to be damaged until the next is added. */
static inline uint8_t *catalog_add(struct catalog *catalog, unsigned int domain,
				   uint32_t offset, const char *name, const char *desc,
				   const char *long_desc)
{
	const char *const texts[] = { name, desc, long_desc };
	size_t length = (20 + string_size(name) + string_size(desc) +
			 string_size(long_desc) + 15) & ~15UL;
	uint32_t record = offset > 0xffc0 ? 0xffc0 : offset & ~63U;
	uint8_t *entry, *at;
	unsigned int i;

	catalog_grow(catalog, length);
	put_be(catalog->bytes + 0x4c, 2, ++catalog->events);

	entry = catalog->bytes + catalog->used - length;
	put_be(entry, 2, length);
	entry[4] = domain;
	put_be(entry + 6, 2, record);
	put_be(entry + 8, 2, 64);
	put_be(entry + 10, 2, offset - record);
	for (at = entry + 20, i = 0; i < 3; at += string_size(texts[i++])) {
		put_be(at, 2, string_size(texts[i]));
		memcpy(at + 2, texts[i], strlen(texts[i]));
	}
	return entry;
}

/* Like POWER8's, these core counters come in pairs, one to a record. */
static inline uint32_t paired_offset(unsigned int event)
{
	return event / 2 * 64 + 24 + event % 2 * 8;
}

static inline struct catalog catalog_of_pairs(unsigned int events)
{
	struct catalog catalog = catalog_new(1);
	char name[32];
	unsigned int i;

	for (i = 0; i < events; i++) {
		snprintf(name, sizeof(name), "EVENT_%05u", i);
		catalog_add(&catalog, 2, paired_offset(i % 4000), name,
			    i % 2 ? "" : "One of many events that differ only in their offsets", "");
	}
	return catalog;
}

#endif /* CATALOG_BUILDER_H */
