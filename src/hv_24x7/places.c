// SPDX-License-Identifier: GPL-2.0
/* The places that have open events, in a table under the slow lock. */
#include <linux/slab.h>

#include "driver.h"

/* The place of a counter, or NULL if that has no events. */
struct hv24x7_open_place *hv24x7_find_place(struct hv24x7 *hv, u64 key)
{
	u64 id = hv24x7_key_place(key);
	struct hv24x7_open_place *place;

	lockdep_assert_held(&hv->slow.lock);
	hash_for_each_possible(hv->slow.table, place, hash_node, id)
		if (place->id == id)
			return place;
	return NULL;
}

int hv24x7_join_place(struct hv24x7 *hv, struct hv24x7_open_event *event)
{
	struct hv24x7_open_place *place = hv24x7_find_place(hv, event->counter.key);

	if (!place) {
		place = kzalloc(sizeof(*place), GFP_KERNEL);
		if (!place)
			return -ENOMEM;

		place->id = hv24x7_key_place(event->counter.key);
		INIT_LIST_HEAD(&place->events);
		hash_add(hv->slow.table, &place->hash_node, place->id);
		list_add_tail(&place->node, &hv->slow.places);
		hv->slow.nr_places++;
	}
	list_add_tail(&event->node, &place->events);
	place->nr_events++;
	event->counter.place = &place->base;
	return 0;
}

void hv24x7_leave_place(struct hv24x7 *hv, struct hv24x7_open_event *event)
{
	struct hv24x7_open_place *place = place_of(event);

	hv24x7_forget_probes(hv, event);
	list_del(&event->node);
	if (--place->nr_events)
		return;

	hash_del(&place->hash_node);
	list_del(&place->node);
	hv->slow.nr_places--;
	kfree(place);
}

/* For users.  Virtual CPUs mostly go with their partition, and are too many to list. */
void hv24x7_name_place(struct fwpmu_event *ev, char *text, size_t size)
{
	u64 key = to_open_event(ev)->counter.key;
	u8 domain = hv24x7_key_domain(key);

	if (hv24x7_physical(domain))
		snprintf(text, size, "%s %u", domain == HV24X7_PHYS_CHIP ? "chip" : "core",
			 hv24x7_key_index(key));
	else if (hv24x7_key_privileged(key))
		snprintf(text, size, "partition %u", hv24x7_key_lpar(key));
	else
		snprintf(text, size, "virtual CPU %u", hv24x7_key_index(key));
}
