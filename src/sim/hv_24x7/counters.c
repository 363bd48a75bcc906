// SPDX-License-Identifier: GPL-2.0
/*
 * The counters of the simulated PowerVM.  Each has a value and a rate that
 * follow from its name, and takes memory only once a user changes either.
 */
#include <linux/err.h>

#include "powervm.h"
#include "../sim.h"

/* 1,000 partitions have about 2^17 counters with a rate. */
#define STORE_BITS	17

static struct sim_store store;	/* its cells are under the machine's lock */

u64 pvm_now_us(const struct pvm_machine *machine)
{
	u64 now = sim_clock_us();

	return machine->refresh_us ? div_u64(now, machine->refresh_us) * machine->refresh_us : now;
}

static u64 counter_id(const struct pvm_counter *counter)
{
	return (u64)counter->domain << 56 | (u64)counter->lpar << 40 |
	       (u64)counter->index << 24 | counter->offset / 8;
}

/* Counts a millisecond */
static u32 default_rate(const struct pvm_counter *counter, u16 random)
{
	/* A virtual CPU has a part of a core, and mostly runs close to home. */
	u32 share = counter->domain > 2 ? 2 * (counter->domain - 2) : 0;

	if (counter->domain == 1) {
		if (counter->offset == PVM_CHIP_BUS_CYCLES)
			return 8000;
		if (counter->offset - PVM_CHIP_READS < 32)
			return 100 + random % 100;
		if (counter->offset - PVM_CHIP_WRITES < 32)
			return 40 + random % 50;
	} else if (counter->offset == PVM_CORE_CYCLES) {
		return (3400000 + random) >> share;
	} else if (counter->offset == PVM_CORE_INSTRUCTIONS) {
		return (2000000 + 40 * random) >> share;
	} else if (counter->offset == PVM_CORE_32MHZ) {
		return 32000 >> share;
	}
	return (1000 + random) >> share;
}

u64 pvm_value(const struct pvm_machine *machine, const struct pvm_counter *counter, u64 now_us)
{
	u64 id = counter_id(counter), random = sim_mix(id);
	u64 start = BIT_ULL(52) + (random >> 24) + machine->migration_offset;
	const struct sim_cell *cell = sim_store_find(&store, id);

	if (cell)
		return start + cell->added + sim_counted(cell->rate, now_us);
	return start + sim_counted(SIM_PER_MS(default_rate(counter, random)), now_us);
}

static int find_counter(const struct pvm_machine *machine, const struct sim_counter *name,
			struct pvm_counter *counter)
{
	counter->domain = name->config & 0xffff;
	counter->index = (name->config >> 16) & 0xffff;
	counter->offset = name->config >> 32;
	counter->lpar = name->config1 == U32_MAX ? PVM_CALLER : name->config1;

	if (counter->domain <= 2)
		counter->lpar = 0;
	else if (!counter->lpar || counter->lpar == PVM_CALLER)
		counter->lpar = PVM_OWN_LPAR;

	if (!counter->domain || counter->domain > PVM_DOMAINS ||
	    (name->config1 > U16_MAX && name->config1 != U32_MAX) ||
	    counter->lpar > machine->partitions ||
	    counter->index >= pvm_indexes(machine, counter->domain, counter->lpar) ||
	    counter->offset % 8 || counter->offset >= PVM_DOMAIN_SIZE)
		return -EINVAL;
	return 0;
}

int pvm_counter_get(const struct sim_counter *name, u64 *value)
{
	const struct pvm_machine *machine;
	struct pvm_counter counter;
	unsigned long flags;
	int err;

	machine = pvm_lock(&flags);
	err = find_counter(machine, name, &counter);
	if (!err)
		*value = pvm_value(machine, &counter, pvm_now_us(machine));
	pvm_unlock(flags);
	return err;
}

static struct sim_cell *cell_of(const struct sim_counter *name)
{
	struct pvm_counter counter;
	unsigned long flags;
	int err;
	u64 id;

	err = find_counter(pvm_lock(&flags), name, &counter);
	pvm_unlock(flags);
	if (err)
		return ERR_PTR(err);

	id = counter_id(&counter);
	return sim_store_insert(&store, id, SIM_PER_MS(default_rate(&counter, sim_mix(id))));
}

int pvm_counter_add(const struct sim_counter *name, u64 delta)
{
	struct sim_cell *cell = cell_of(name);
	unsigned long flags;

	if (IS_ERR(cell))
		return PTR_ERR(cell);
	pvm_lock(&flags);
	cell->added += delta;
	pvm_unlock(flags);
	return 0;
}

/* The time is taken under the lock, so no call sees the counter fall. */
int pvm_counter_set_rate(const struct sim_counter *name, u64 rate)
{
	struct sim_cell *cell = cell_of(name);
	unsigned long flags;

	if (IS_ERR(cell))
		return PTR_ERR(cell);
	sim_change_rate(&cell->added, &cell->rate, rate, pvm_now_us(pvm_lock(&flags)));
	pvm_unlock(flags);
	return 0;
}

int pvm_counters_init(void)
{
	return sim_store_init(&store, STORE_BITS);
}

void pvm_counters_exit(void)
{
	sim_store_free(&store);
}
