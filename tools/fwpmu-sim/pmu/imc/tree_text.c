// SPDX-License-Identifier: GPL-2.0
/* An IMC catalog that is made from a list of events.  Each unit gets one posting group. */
#include <libfdt.h>

#include "fwpmu-sim/model/event_list.h"
#include "fwpmu-sim/pmu/imc/tree_text.h"
#include "lib/base/words.h"

/* A group has an update count at each end, and so many lie where counters move. */
#define GROUP_SIZE	0x110
#define GROUP_EVENTS	(GROUP_SIZE / 8 - 2)
#define GROUPS		15
#define TREE_ROOM	(GROUPS * (GROUP_EVENTS + 2) * 512)

static int begin_counter_node(void *fdt, const char *stem, u32 offset)
{
	char *name __autofree = xasprintf("%s@%x", stem, offset);
	const fdt32_t reg[] = { cpu_to_fdt32(offset), cpu_to_fdt32(8) };

	return fdt_begin_node(fdt, name) ?: fdt_property(fdt, "reg", reg, sizeof(reg));
}

static int begin_parent_node(void *fdt, const char *name)
{
	return fdt_begin_node(fdt, name) ?: fdt_property_u32(fdt, "#address-cells", 1) ?:
	       fdt_property_u32(fdt, "#size-cells", 1);
}

static int put_events(void *fdt, const struct event_title *unit, u32 phandle)
{
	char *name __autofree = xasprintf("events-%u", phandle);
	int err = begin_parent_node(fdt, name) ?: fdt_property_u32(fdt, "phandle", phandle);

	for (size_t i = 0; !err && i < unit->events.count; i++)
		err = begin_counter_node(fdt, "event", 8 * i) ?:
		      fdt_property_string(fdt, "event-name", unit->events.item[i]) ?:
		      fdt_property_string(fdt, "desc", unit->descriptions.item[i]) ?:
		      fdt_end_node(fdt);
	return err ?: fdt_end_node(fdt);
}

static int put_unit(void *fdt, const struct event_title *unit, u32 number)
{
	return put_events(fdt, unit, number + 1) ?:
	       begin_counter_node(fdt, unit->name, number * GROUP_SIZE + 8) ?:
	       fdt_property_string(fdt, "compatible", "ibm,imc-counters") ?:
	       fdt_property_string(fdt, "events-prefix", "") ?:
	       fdt_property_string(fdt, "scale", unit->detail) ?:
	       fdt_property_u32(fdt, "events", number + 1) ?:
	       fdt_property_u32(fdt, "type", 0x10) ?:
	       fdt_property_u32(fdt, "offset", 0x180000) ?:
	       fdt_property_u32(fdt, "size", 0x40000) ?:
	       fdt_property_u32(fdt, "cb_offset", 0x3fc00) ?: fdt_end_node(fdt);
}

struct blob tree_from_text(const char *path)
{
	static struct event_list list;
	char *fdt = xcalloc(TREE_ROOM + 1, 1);
	int err = fdt_create(fdt, TREE_ROOM) ?: fdt_finish_reservemap(fdt) ?:
		  begin_parent_node(fdt, "") ?:
		  fdt_property_string(fdt, "compatible", "ibm,opal-in-memory-counters");

	event_list_read(&list, path);
	for (size_t i = 0; !err && i < list.count; i++) {
		if (i == GROUPS || list.section[i].events.count > GROUP_EVENTS)
			die("%s: there is room for %d units of %d events, and so not for [%s]", path,
			    GROUPS, GROUP_EVENTS, list.section[i].name);
		word_number(path, list.section[i].detail, 1, U32_MAX);
		err = put_unit(fdt, &list.section[i], i);
	}
	err = err ?: fdt_end_node(fdt) ?: fdt_finish(fdt);
	if (err)
		die("%s: cannot make a device tree: %s", path, fdt_strerror(err));
	return (struct blob){ fdt, fdt_totalsize(fdt) };
}
