// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/catalog.c
/* The catalog parser, on made-up catalogs and on POWER8's. */
#include "tap.h"
#include "../../src/hv_24x7/catalog.h"
#include "../hv_24x7/catalog_builder.h"

static struct hv24x7_header header;
static struct hv24x7_cursor cursor;
static struct hv24x7_event events[2000];

/* The events that sysfs would show; returns their number. */
static unsigned int parse(const u8 *bytes, unsigned int version)
{
	unsigned int count = 0;

	if (hv24x7_parse_header(bytes, CATALOG_PAGE, &header))
		bail("the header is refused");
	hv24x7_cursor_init(&cursor, &header.events, bytes + header.events.first_page * CATALOG_PAGE);
	while (hv24x7_next_event(&cursor, &events[count]))
		count += !hv24x7_event_skip(&events[count], version);
	hv24x7_number_repeats(events, count);
	return count;
}

/* Their names, on one line.  Frees the catalog. */
static const char *names(struct catalog *catalog, unsigned int version)
{
	static char line[1024];
	char name[HV24X7_NAME_SIZE];
	unsigned int count = parse(catalog->bytes, version), len = 0, i;

	line[0] = '\0';
	for (i = 0; i < count; i++) {
		hv24x7_event_name(&events[i], name);
		len += snprintf(line + len, sizeof(line) - len, "%s%s", i ? " " : "", name);
	}
	free(catalog->bytes);
	return line;
}

static const char *terms(unsigned int event)
{
	static char text[HV24X7_TERMS_SIZE];

	hv24x7_event_terms(&events[event], text);
	return text;
}

static void bad_header(unsigned int at, unsigned int size, u64 value, const char *why)
{
	struct catalog catalog = catalog_of_pairs(1);

	put_be(catalog.bytes + at, size, value);
	is_str(hv24x7_parse_header(catalog.bytes, CATALOG_PAGE, &header), why, "refused: %s", why);
	free(catalog.bytes);
}

static void test_header(void)
{
	struct catalog catalog = catalog_new(0x1122334455667788);

	ok(hv24x7_parse_header(catalog.bytes, 0x5f, &header), "a short header is refused");
	is_str(names(&catalog, 2), "", "a catalog may have no events");
	is(header.version, 0x1122334455667788, "the version has 64 bits");

	bad_header(0, 1, 0, "it does not begin with \"24x7\"");
	bad_header(4, 4, 0, "its header gives a length of 0");
	bad_header(4, 4, 4097, "it is larger than the limit of 16 MiB");
	bad_header(0x48, 2, 2, "its events lie beyond its end");
}

static struct catalog assorted(void)
{
	struct catalog catalog = catalog_new(1);

	catalog_add(&catalog, 1, 0x80, "CHIP", "", "");
	catalog_add(&catalog, 2, 0x10008, "CORE", "", "");
	catalog_add(&catalog, 3, 0, "VCPU", "", "");
	catalog_add(&catalog, 0, 8, "DOMAIN_0", "", "");
	catalog_add(&catalog, 7, 8, "DOMAIN_7", "", "");
	catalog_add(&catalog, 2, 8, "RESERVED_1", "", "");
	catalog_add(&catalog, 2, 12, "UNALIGNED", "", "");
	put_be(catalog_add(&catalog, 2, 8, "NO_RECORD", "", "") + 8, 2, 0);
	return catalog;
}

static void test_names(void)
{
	static const char *const repeats[] = { "A", "B", "A", "A__2", "A", "A__2" };
	static const char *const hostile[] = { "", ".", "..", "a/b", "a\nb", "\033[2J", "a,b", "ok" };
	struct catalog catalog = assorted();
	char long_name[300] = {};
	unsigned int i;

	is_str(names(&catalog, 1), "CHIP CORE", "version 1 names physical events");
	catalog = assorted();
	is_str(names(&catalog, 2), "CHIP CORE VCPU", "version 2 names all domains");
	is_str(terms(0), "domain=1,offset=0x80,chip=?,lpar=0x0", "a chip event");
	is_str(terms(1), "domain=?,offset=0x10008,core=?,lpar=0x0", "a core event, past 16 bits");
	is_str(terms(2), "domain=?,offset=0x0,vcpu=?,lpar=?", "a virtual CPU's event");

	catalog = catalog_new(1);
	for (i = 0; i < ARRAY_SIZE(repeats); i++)
		catalog_add(&catalog, 1 + i % 3, 8 * i, repeats[i], "", "");
	is_str(names(&catalog, 2), "A B A__1 A__2 A__3 A__2__1", "repeats, across domains too");

	catalog = catalog_new(1);
	catalog_add(&catalog, 2, 8, memset(long_name, 'x', 299), "", "");
	for (i = 0; i < ARRAY_SIZE(hostile); i++)
		catalog_add(&catalog, 2, 8, hostile[i], "", "");
	is_str(names(&catalog, 2), "ok", "hostile names are skipped");
}

/* The second of three entries is 32 bytes long, with its strings' lengths at 20, 24 and 26. */
static void bad_entry(unsigned int at, unsigned int value, const char *what)
{
	struct catalog catalog = catalog_new(1);

	catalog_add(&catalog, 2, 8, "A", "", "");
	put_be(catalog_add(&catalog, 2, 16, "B", "", "") + at, 2, value);
	catalog_add(&catalog, 2, 24, "C", "", "");
	ok(!strcmp(names(&catalog, 2), "A") && cursor.error && cursor.index == 1,
	   "parsing ends at %s, and keeps what came before", what);
}

static void test_odd_length(void)
{
	struct catalog catalog = catalog_new(1);

	put_be(catalog_add(&catalog, 2, 8, "A", "", ""), 2, 32 + 3);
	catalog_grow(&catalog, 3);
	catalog_add(&catalog, 2, 16, "B", "", "");
	is_str(names(&catalog, 2), "A B", "an entry of odd length costs no event");
}

static void test_real_catalog(void)
{
	static u8 bytes[64 * CATALOG_PAGE];
	unsigned int count, descs = 0, i;
	struct hv24x7_group group;
	char path[4096];
	FILE *file;

	snprintf(path, sizeof(path), "%s/24x7/power8.catalog", getenv("FWPMU_DATA") ?: "");
	file = fopen(path, "r");
	if (!file) {
		skip("no power8.catalog", "POWER8's catalog");
		return;
	}
	if (fread(bytes, sizeof(bytes), 1, file) != 1)
		bail("%s is short", path);
	fclose(file);

	count = parse(bytes, 1);
	for (i = 0; i < count; i++)
		descs += !!events[i].desc.len;
	ok(cursor.index == 1246 && count == 253 && descs == 127,
	   "POWER8: 1246 entries, 253 events, 127 descriptions");

	hv24x7_cursor_init(&cursor, &header.groups, bytes + header.groups.first_page * CATALOG_PAGE);
	while (hv24x7_next_group(&cursor, &group))
		;
	ok(cursor.index == 128 && group.slots == 4 && group.events[0] == 0xfb, "and 128 groups");
}

int main(void)
{
	test_header();
	test_names();
	bad_entry(0, 0, "a length of 0");
	test_odd_length();
	bad_entry(0, 4096, "an entry that overruns the section");
	bad_entry(26, 7, "a last string that overruns the entry by a byte");
	bad_entry(20, 1, "a string shorter than its length field");
	test_real_catalog();
	return done_testing();
}
