/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The 24x7 catalog, in which firmware names its counters.  Pure code: it
 * allocates nothing, trusts no byte, and returns text as pointers into the
 * caller's buffer.
 */
#ifndef HV24X7_CATALOG_H
#define HV24X7_CATALOG_H

#include <fwpmu/pure.h>
#include <fwpmu/text.h>

/* Firmware's page, whatever the kernel's is. */
#define HV24X7_PAGE_SIZE		4096
/* 16 MiB, 64 times the size of POWER8's catalog. */
#define HV24X7_CATALOG_MAX_PAGES	4096

#define HV24X7_GROUP_SLOTS		16
#define HV24X7_SLOT_VACANT		0xffff

/* Room for what hv24x7_event_name() and hv24x7_event_terms() write. */
#define HV24X7_NAME_SIZE		(FWPMU_NAME_MAX + 1)
#define HV24X7_TERMS_SIZE		64

enum hv24x7_domain {
	HV24X7_PHYS_CHIP = 1,
	HV24X7_PHYS_CORE,
	HV24X7_VCPU_HOME_CORE,
	HV24X7_VCPU_HOME_CHIP,
	HV24X7_VCPU_HOME_NODE,
	HV24X7_VCPU_REMOTE_NODE,
	HV24X7_DOMAIN_MAX = HV24X7_VCPU_REMOTE_NODE,
};

/* Firmware's bytes up to the first NUL: not terminated, and not cleaned. */
struct hv24x7_text {
	const char *bytes;
	u16 len;
};

struct hv24x7_section {
	u16 first_page;
	u16 pages;
	u16 entries;
};

struct hv24x7_header {
	u32 pages;
	u64 version;
	char built[17];		/* YYYYMMDDHHMMSS, cleaned and terminated */
	struct hv24x7_section schemas, events, groups, formulas;
};

struct hv24x7_event {
	struct hv24x7_text name, desc, long_desc;
	u32 offset;		/* of the counter in its domain */
	u32 flags;
	u32 repeat;		/* N of the suffix "__N", or 0 */
	u16 index;		/* in the section; groups refer to it */
	u16 record_len;		/* 0: there is no counter */
	u16 group;
	u16 groups;
	u8 domain;
};

struct hv24x7_group {
	struct hv24x7_text name, desc;
	u32 flags;
	u16 record_offset;
	u16 record_len;
	u16 events[HV24X7_GROUP_SLOTS];	/* unchecked indexes, or vacant */
	u8 slots;			/* at most HV24X7_GROUP_SLOTS */
	u8 schema;
	u8 domain;
};

struct hv24x7_formula {
	struct hv24x7_text name, desc, expression, unit;
	u32 flags;
	u16 group;
};

/**
 * struct hv24x7_cursor - a walk through one section
 * @next: the entry to come
 * @left: bytes from there to the section's end
 * @index: its number
 * @entries: how many the header promised
 * @error: why the walk ended early at entry @index, or NULL
 */
struct hv24x7_cursor {
	const u8 *next;
	size_t left;
	unsigned int index;
	unsigned int entries;
	const char *error;
};

/* Why an event gets no name in sysfs. */
enum hv24x7_skip {
	HV24X7_SKIP_NONE,
	HV24X7_SKIP_RESERVED,
	HV24X7_SKIP_NO_COUNTER,
	HV24X7_SKIP_DOMAIN,
	HV24X7_SKIP_OFFSET,
	HV24X7_SKIP_NAME,
};

const char *hv24x7_parse_header(const void *page, size_t size,
				struct hv24x7_header *header);

void hv24x7_cursor_init(struct hv24x7_cursor *cursor,
			const struct hv24x7_section *section, const void *data);
bool hv24x7_next_event(struct hv24x7_cursor *cursor, struct hv24x7_event *event);
bool hv24x7_next_group(struct hv24x7_cursor *cursor, struct hv24x7_group *group);
bool hv24x7_next_formula(struct hv24x7_cursor *cursor,
			 struct hv24x7_formula *formula);

enum hv24x7_skip hv24x7_event_skip(const struct hv24x7_event *event,
				   unsigned int interface_version);
void hv24x7_number_repeats(struct hv24x7_event *events, size_t count);
void hv24x7_event_name(const struct hv24x7_event *event, char *name);
void hv24x7_event_terms(const struct hv24x7_event *event, char *terms);
const char *hv24x7_domain_name(unsigned int domain);

#endif /* HV24X7_CATALOG_H */
