// SPDX-License-Identifier: GPL-2.0
/* The values and rates of the totals.  A partition's stand still while it is stopped. */
#include <linux/err.h>
#include <linux/mm.h>
#include <linux/slab.h>

#include "totals.h"
#include "../sim.h"

#define STORE_BITS	13
#define TICKS_A_MS	(INFO_TIMEBASE_HZ / MSEC_PER_SEC)

/* Those of a partition, in the order of requests 0x20, 0x30, 0xe0 and 0x100 */
enum {
	ENTITLED, CAPPED, UNCAPPED, DONATED, IDLE,
	RUN_INSTRUCTIONS, RUN_CYCLES,
	WAIT_ENTITLEMENT, WAITS_ENTITLEMENT, WAIT_PROCESSOR, WAITS_PROCESSOR,
	ON_CORE, ON_CHIP, ON_NODE, OFF_NODE, ON_DONATED,
	INSTRUCTIONS, COLLECTED,
	OF_PARTITION
};

/* Both are under the machine's lock.  A reply has hundreds of the first kind. */
static struct sim_cell (*partitions)[OF_PARTITION];
static struct sim_store others;

static struct sim_cell *partition_cell(const struct info_counter *counter)
{
	u32 number = counter->request->number;
	u32 first = number == 0x20 ? ENTITLED : number == 0x30 ? RUN_INSTRUCTIONS :
		    number == 0xe0 ? WAIT_ENTITLEMENT : INSTRUCTIONS;

	return &partitions[counter->index <= PVM_MAX_LPARS ? counter->index : 0][first + counter->which];
}

static u64 key_of(const struct info_counter *counter)
{
	return (u64)counter->request->number << 32 | counter->index << 8 | counter->which;
}

static u64 start_value(u64 key)
{
	return BIT_ULL(52) + (sim_mix(key) >> 24);
}

/* A processor is as busy as the three partitions of the default machine make it. */
static u64 other_rate(const struct info_counter *counter)
{
	u16 random = sim_mix(key_of(counter));

	return SIM_PER_MS(counter->request->number == 0x10 ? TICKS_A_MS - 2048 - random / 64 :
							     1000 + random / 16);
}

/* The time that a partition has run for */
static u64 time_of(const struct pvm_machine *machine, u32 lpar, u64 now_us)
{
	const struct pvm_partition *partition = &machine->lpars[lpar <= PVM_MAX_LPARS ? lpar : 0];

	return (partition->stopped ? partition->stopped_us : now_us) - partition->paused_us;
}

static u64 cell_value(const struct pvm_machine *machine, const struct sim_cell *cell, u64 us)
{
	return cell->added + machine->migration_offset + sim_counted(cell->rate, us);
}

u64 info_value(const struct pvm_machine *machine, const struct info_firmware *firmware,
	      const struct info_counter *counter, u64 now_us)
{
	const struct sim_cell *cell, *all;
	u64 value;

	if (counter->request->index != INFO_LPAR) {
		cell = sim_store_find(&others, key_of(counter)) ?:
		       &(struct sim_cell) { .rate = other_rate(counter) };
		return start_value(key_of(counter)) + cell_value(machine, cell, now_us);
	}

	cell = partition_cell(counter);
	now_us = time_of(machine, counter->index, now_us);
	value = cell_value(machine, cell, now_us);
	if (likely(!firmware->quirks) || counter->index > PVM_MAX_LPARS)
		return value;

	all = partitions[counter->index];
	if (cell == all + ENTITLED && info_has(firmware, INFO_DEDICATED_UNENTITLED) &&
	    firmware->lpars[counter->index].mode == INFO_DEDICATED)
		return 0;
	while (cell > all + ON_CORE && cell <= all + ON_NODE && info_has(firmware, INFO_DISPATCHES_NESTED))
		value += cell_value(machine, --cell, now_us);
	return value;
}

void info_entitle(const struct pvm_machine *machine, u32 lpar, u32 units)
{
	struct sim_cell *cell = &partitions[lpar][ENTITLED];

	sim_change_rate(&cell->added, &cell->rate, SIM_PER_MS(TICKS_A_MS / INFO_UNITS) * units,
			time_of(machine, lpar, pvm_now_us(machine)));
}

void info_clear_partition(const struct pvm_machine *machine, u32 lpar)
{
	u64 us = time_of(machine, lpar, pvm_now_us(machine));
	struct sim_cell *cell;

	for (cell = partitions[lpar]; cell < partitions[lpar] + OF_PARTITION; cell++)
		cell->added -= cell_value(machine, cell, us);
}

/* The length and the version make no difference. */
static int find_counter(const struct pvm_machine *machine, const struct sim_counter *name,
			struct info_counter *counter)
{
	const struct info_request *request = info_request_of((u32)name->config);
	u32 offset = name->config1 >> 32, index = name->config >> 32;
	bool exists;

	if (!request || offset % 8 || offset < request->counters_at)
		return -EINVAL;
	if (index == INFO_CALLER || request->index == INFO_NOTHING)
		index = request->index == INFO_LPAR ? PVM_OWN_LPAR : 0;
	*counter = (struct info_counter) { request, index, (offset - request->counters_at) / 8 };

	if (request->index == INFO_LPAR)
		exists = index && index <= machine->partitions;
	else
		exists = index < (request->index == INFO_CHIP ? pvm_indexes(machine, 1, 0) : machine->cores);
	return exists && counter->which < request->counters ? 0 : -EINVAL;
}

int info_counter_get(const struct sim_counter *name, u64 *value)
{
	const struct pvm_machine *machine;
	struct info_counter counter;
	unsigned long flags;
	int err;

	machine = pvm_lock(&flags);
	err = find_counter(machine, name, &counter);
	if (!err)
		*value = info_value(machine, &info_firmware, &counter, pvm_now_us(machine));
	pvm_unlock(flags);
	return err;
}

/* With no @rate, that stays.  The time is taken under the lock, so no call sees a fall. */
static int change(const struct sim_counter *name, u64 delta, const u64 *rate)
{
	const struct pvm_machine *machine;
	struct info_counter counter;
	struct sim_cell *cell;
	unsigned long flags;
	bool of_partition;
	int err;
	u64 us;

	err = find_counter(pvm_lock(&flags), name, &counter);
	pvm_unlock(flags);
	if (err)
		return err;
	of_partition = counter.request->index == INFO_LPAR;
	cell = of_partition ? partition_cell(&counter) :
			      sim_store_insert(&others, key_of(&counter), other_rate(&counter));
	if (IS_ERR(cell))
		return PTR_ERR(cell);

	machine = pvm_lock(&flags);
	us = pvm_now_us(machine);
	cell->added += delta;
	if (rate)
		sim_change_rate(&cell->added, &cell->rate, *rate,
				of_partition ? time_of(machine, counter.index, us) : us);
	pvm_unlock(flags);
	return 0;
}

int info_counter_add(const struct sim_counter *name, u64 delta)
{
	return change(name, delta, NULL);
}

int info_counter_set_rate(const struct sim_counter *name, u64 rate)
{
	return change(name, 0, &rate);
}

/* Counts a millisecond.  As in 24x7, a partition has a third of each core, and wants little more. */
static u64 default_rate(u32 which, u16 random)
{
	u64 entitled = (u64)sim_cores * TICKS_A_MS * 3 / 10;
	u64 used = (u64)sim_cores * TICKS_A_MS * 85 / 256 - random / 64;

	switch (which) {
	case ENTITLED:
	case CAPPED:
		return entitled;
	case UNCAPPED:
		return used - entitled;
	case DONATED:
	case ON_DONATED:
		return 0;
	case IDLE:
		return used / 50;
	case RUN_INSTRUCTIONS:
	case INSTRUCTIONS:
		return 4 * used + random;
	case RUN_CYCLES:
		return used * 3400 / 512;
	case WAIT_ENTITLEMENT:
	case WAIT_PROCESSOR:
		return 500 + random / 64;
	case COLLECTED:
		return TICKS_A_MS;
	default:
		return 1 + random % 8;
	}
}

int info_counters_init(void)
{
	u32 lpar, which;

	partitions = kvcalloc(PVM_MAX_LPARS + 1, sizeof(*partitions), GFP_KERNEL);
	if (!partitions || sim_store_init(&others, STORE_BITS)) {
		kvfree(partitions);
		return -ENOMEM;
	}
	for (lpar = 0; lpar <= PVM_MAX_LPARS; lpar++) {
		for (which = 0; which < OF_PARTITION; which++) {
			u64 key = lpar << 8 | which;

			partitions[lpar][which].added = start_value(key);
			partitions[lpar][which].rate = lpar ? SIM_PER_MS(default_rate(which, sim_mix(key))) : 0;
		}
	}
	return 0;
}

void info_counters_exit(void)
{
	sim_store_free(&others);
	kvfree(partitions);
}
