// SPDX-License-Identifier: GPL-2.0
/* A sparse map from a counter to what users have done to it. */
#include <linux/err.h>
#include <linux/hash.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "sim.h"

/* Bounds the memory, and the time of a lookup with interrupts off. */
#define CELLS_PER_BUCKET	16

int sim_store_init(struct sim_store *store, unsigned int bits)
{
	store->bits = bits;
	store->buckets = kvcalloc(BIT(bits), sizeof(*store->buckets), GFP_KERNEL);
	return store->buckets ? 0 : -ENOMEM;
}

/* Neighbouring keys are read together, so they get neighbouring buckets. */
static struct sim_cell **bucket(const struct sim_store *store, u64 key)
{
	return &store->buckets[(hash_64(key >> 8, store->bits) + key) & (BIT(store->bits) - 1)];
}

/* Cells stay until the store is freed, so this needs no lock. */
struct sim_cell *sim_store_find(const struct sim_store *store, u64 key)
{
	/* Pairs with sim_store_insert(). */
	struct sim_cell *cell = smp_load_acquire(bucket(store, key));

	while (cell && cell->key != key)
		cell = cell->next;
	return cell;
}

/* The cell of @key, which starts with @rate if it is new; or an ERR_PTR(). */
struct sim_cell *sim_store_insert(struct sim_store *store, u64 key, u64 rate)
{
	struct sim_cell *cell = sim_store_find(store, key), **head = bucket(store, key);

	if (cell)
		return cell;
	if (store->cells >= CELLS_PER_BUCKET << store->bits)
		return ERR_PTR(-ENOSPC);

	cell = kmalloc(sizeof(*cell), GFP_KERNEL);
	if (!cell)
		return ERR_PTR(-ENOMEM);
	*cell = (struct sim_cell) { .next = *head, .key = key, .rate = rate };
	store->cells++;
	/* A reader that finds the cell finds it whole. */
	smp_store_release(head, cell);
	return cell;
}

/* Only once nobody reads. */
void sim_store_free(struct sim_store *store)
{
	struct sim_cell *cell, *next;
	size_t i;

	for (i = 0; i < BIT(store->bits); i++) {
		for (cell = store->buckets[i]; cell; cell = next) {
			next = cell->next;
			kfree(cell);
		}
	}
	kvfree(store->buckets);
}
