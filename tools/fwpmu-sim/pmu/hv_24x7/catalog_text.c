// SPDX-License-Identifier: GPL-2.0
/* A 24x7 catalog that is made from a list of events, by the simulator's own writer. */
#include <sim/hv_24x7/catalog.h>

#include "fwpmu-sim/model/event_list.h"
#include "fwpmu-sim/pmu/hv_24x7/powervm.h"
#include "lib/base/words.h"

/* No entry of an event or a group is longer. */
#define ENTRY_MAX	(EVENT_NAME_MAX + EVENT_DESC_MAX + 64)

static u8 domain_of(const char *path, const struct event_title *section)
{
	if (!strcasecmp(section->detail, "chip"))
		return 1;
	if (strcasecmp(section->detail, "core"))
		die("%s: the events of [%s] are for a chip or a core, not for '%s'", path,
		    section->name, word_shown(section->detail));
	return 2;
}

struct blob catalog_from_text(const char *path)
{
	static struct event_list list;
	struct pvm_group *groups __autofree = NULL;
	struct pvm_catalog catalog;
	struct strings names __autostrings = {};
	size_t records[3] = {};
	struct blob blob;

	event_list_read(&list, path);
	groups = xcalloc(list.events, sizeof(*groups));
	catalog = (struct pvm_catalog){ .version = BIT_ULL(32) | list.events, .groups = groups };
	for_each(s, list.section, list.count) {
		u8 domain = domain_of(path, s);

		for (size_t i = 0; i < s->events.count; i++) {
			if (i % PVM_SLOTS == 0) {
				size_t offset = records[domain]++ * PVM_RECORD_SIZE + PVM_FIRST_COUNTER;

				if (offset > U16_MAX)
					die("%s has too many titles; each takes a record, of which 1,024 fit",
					    path);
				strings_addf(&names, "%s_%zu", s->name, i / PVM_SLOTS);
				groups[catalog.nr_groups++] = (struct pvm_group){
					.name = names.item[names.count - 1],
					.domain = domain,
					.offset = offset,
				};
			}
			groups[catalog.nr_groups - 1].events[i % PVM_SLOTS] = (struct pvm_event){
				.name = s->events.item[i],
				.desc = *s->descriptions.item[i] ? s->descriptions.item[i] : NULL,
			};
		}
	}

	catalog.event_pages = DIV_ROUND_UP(list.events * ENTRY_MAX, PVM_PAGE);
	catalog.group_pages = DIV_ROUND_UP(catalog.nr_groups * ENTRY_MAX, PVM_PAGE);
	blob.size = pvm_catalog_size(&catalog);
	blob.data = xcalloc(blob.size + 1, 1);
	pvm_write_catalog(&catalog, (u8 *)blob.data);
	return blob;
}
