// SPDX-License-Identifier: GPL-2.0
/* A sparse map from a counter to what users have added to it. */
#include <linux/slab.h>

#include "sim.h"

struct sim_cell {
	struct hlist_node node;
	u64 key;
	u64 value;
};

/* Cells stay until the store is freed, so readers need no lock. */
static struct sim_cell *find_cell(struct sim_store *store, u64 key)
{
	struct sim_cell *cell;

	hash_for_each_possible_rcu(store->cells, cell, node, key, true)
		if (cell->key == key)
			return cell;
	return NULL;
}

u64 sim_store_get(struct sim_store *store, u64 key)
{
	struct sim_cell *cell = find_cell(store, key);

	return cell ? READ_ONCE(cell->value) : 0;
}

int sim_store_add(struct sim_store *store, u64 key, u64 delta)
{
	struct sim_cell *cell = find_cell(store, key);

	if (!cell) {
		cell = kzalloc(sizeof(*cell), GFP_KERNEL);
		if (!cell)
			return -ENOMEM;
		cell->key = key;
		hash_add_rcu(store->cells, &cell->node, key);
	}
	WRITE_ONCE(cell->value, cell->value + delta);
	return 0;
}

/* Only once nobody reads. */
void sim_store_free(struct sim_store *store)
{
	struct hlist_node *next;
	struct sim_cell *cell;
	int bucket;

	hash_for_each_safe(store->cells, bucket, next, cell, node)
		kfree(cell);
	hash_init(store->cells);
}
