// SPDX-License-Identifier: GPL-2.0
/* From firmware's catalog to events/, event_descs/ and event_long_descs/. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/mm.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "driver.h"

/* What a sysfs file holds on any kernel, beside its newline */
#define LONGEST_TEXT	(HV24X7_PAGE_SIZE - 2)

/* The working memory of a load, and what it found wrong but got past */
struct load {
	struct hv24x7 *hv;
	void *page;
	struct hv24x7_header header;
	void *section;
	struct hv24x7_event *events;
	struct hv24x7_cursor cursor;
	unsigned int unusable;
};

static int get_page_of(struct load *load, u32 index)
{
	long status = hv24x7_get_catalog_page(load->hv, load->page, load->header.version, index);

	if (status == FWPMU_H_FUNCTION)
		return fwpmu_load_error(THIS_MODULE, -ENODEV,
					"the hypervisor has no 24x7 counters (H_GET_24X7_CATALOG_PAGE)");
	if (status)
		return fwpmu_load_error(THIS_MODULE, -EIO,
					"cannot read page %u of the catalog (H_GET_24X7_CATALOG_PAGE status %ld)",
					index, status);
	return 0;
}

static int get_header(struct load *load)
{
	const char *why;
	int err;

	load->page = kmalloc(HV24X7_PAGE_SIZE, GFP_KERNEL);
	err = load->page ? get_page_of(load, 0) : fwpmu_no_memory(THIS_MODULE);
	if (err)
		return err;

	why = hv24x7_parse_header(load->page, HV24X7_PAGE_SIZE, &load->header);
	if (!why)
		return 0;
	err = load->header.pages > HV24X7_CATALOG_MAX_PAGES ? -EFBIG : -EINVAL;
	return fwpmu_load_error(THIS_MODULE, err, "cannot use the catalog: %s", why);
}

/* Entries straddle pages, so they are parsed from one copy of the section. */
static int get_section(struct load *load)
{
	const struct hv24x7_section *section = &load->header.events;
	unsigned int i;
	int err;

	load->section = kvmalloc_array(section->pages, HV24X7_PAGE_SIZE, GFP_KERNEL);
	load->events = kvmalloc_array(section->entries, sizeof(*load->events), GFP_KERNEL);
	if (!load->section || !load->events)
		return fwpmu_no_memory(THIS_MODULE);

	for (i = 0; i < section->pages; i++) {
		err = get_page_of(load, section->first_page + i);
		if (err)
			return err;
		memcpy(load->section + i * HV24X7_PAGE_SIZE, load->page, HV24X7_PAGE_SIZE);
		cond_resched();
	}
	return 0;
}

static int add_text(struct hv24x7 *hv, const char *dir, const char *name,
		    const struct hv24x7_text *text)
{
	if (!text->len)
		return 0;
	return fwpmu_pmu_add_file(hv->pmu, dir, name, "%.*s",
				  min_t(int, text->len, LONGEST_TEXT), text->bytes);
}

static int add_event(struct hv24x7 *hv, const struct hv24x7_event *event)
{
	char name[HV24X7_NAME_SIZE], terms[HV24X7_TERMS_SIZE];

	hv24x7_event_name(event, name);
	hv24x7_event_terms(event, terms);
	__set_bit(event->offset / HV24X7_COUNTER_SIZE,
		  hv->named[event->domain != HV24X7_PHYS_CHIP]);

	return fwpmu_pmu_add_file(hv->pmu, "events", name, "%s", terms) ?:
	       add_text(hv, "event_descs", name, &event->desc) ?:
	       add_text(hv, "event_long_descs", name, &event->long_desc);
}

static int add_events(struct load *load)
{
	unsigned int version = hv24x7_interface_version(load->hv), count = 0, i;
	struct hv24x7_event event;

	hv24x7_cursor_init(&load->cursor, &load->header.events, load->section);
	while (hv24x7_next_event(&load->cursor, &event)) {
		enum hv24x7_skip skip = hv24x7_event_skip(&event, version);

		if (!skip)
			load->events[count++] = event;
		else if (skip == HV24X7_SKIP_NAME || skip == HV24X7_SKIP_OFFSET)
			load->unusable++;
	}
	hv24x7_number_repeats(load->events, count);

	for (i = 0; i < count; i++) {
		int err = add_event(load->hv, &load->events[i]);

		if (err)
			return fwpmu_load_error(THIS_MODULE, err,
						"cannot add event %u of the catalog (%pe)",
						load->events[i].index, ERR_PTR(err));
		cond_resched();
	}
	return 0;
}

static void report_damage(const struct load *load)
{
	if (load->cursor.error)
		pr_warn("ignoring the catalog from event %u of %u on: %s\n",
			load->cursor.index, load->cursor.entries, load->cursor.error);
	if (load->unusable)
		pr_warn("ignoring %u events of the catalog for their names or offsets\n",
			load->unusable);
}

/* A failure has been logged. */
int hv24x7_load_catalog(struct hv24x7 *hv)
{
	struct load load = { .hv = hv };
	int err = get_header(&load) ?: get_section(&load) ?: add_events(&load);

	if (!err)
		report_damage(&load);
	hv->catalog_version = load.header.version;

	kvfree(load.events);
	kvfree(load.section);
	kfree(load.page);
	return err;
}

/* Does the catalog have an event at this offset? */
bool hv24x7_is_named(const struct hv24x7 *hv, u64 key)
{
	u32 bit = hv24x7_key_offset(key) / HV24X7_COUNTER_SIZE;

	return bit < HV24X7_NAMED_OFFSETS &&
	       test_bit(bit, hv->named[hv24x7_key_domain(key) != HV24X7_PHYS_CHIP]);
}
