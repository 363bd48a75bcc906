/* SPDX-License-Identifier: GPL-2.0 */
/* The simulated PowerVM's side of H_GET_PERF_COUNTER_INFO.  Its machine is that of 24x7. */
#ifndef FWPMU_SIM_HV_GPCI_H
#define FWPMU_SIM_HV_GPCI_H

#include "../hv_24x7/powervm.h"

#define INFO_TIMEBASE_HZ		512000000
#define INFO_CALLER		U32_MAX
/* Entitlements are in hundredths of a core. */
#define INFO_UNITS		100
/* Partition 0 and this one are firmware's own, under a quirk. */
#define INFO_SERVICE_LPAR	0xfffe

/* What nobody knows of real firmware, and then some faults */
enum info_quirk {
	INFO_END_PARAMETER,
	INFO_END_NOT_AVAILABLE,
	INFO_UNKNOWN_PARAMETER,
	INFO_WITHDRAWN_ANSWER,
	INFO_HIGH_VERSION_REFUSED,
	INFO_NEW_REQUEST,
	INFO_LAB,
	INFO_STOPPED_LISTED,
	INFO_RESTART_CLEARS,
	INFO_SERVICE_PARTITIONS,
	INFO_CUT_ELEMENT,
	INFO_CUT_COUNTED,
	INFO_SMALL_SUCCEEDS,
	INFO_LONGER_ELEMENTS,
	INFO_ELEMENTS_REVERSED,
	INFO_NO_SNAPSHOT,
	INFO_DEDICATED_UNENTITLED,
	INFO_UNITS_THOUSANDTHS,
	INFO_DISPATCHES_NESTED,
	INFO_TLBIE_LATER,
	INFO_WANDERING,
	INFO_OWN_REFUSED,
	INFO_OWN_ID_REFUSED,
	INFO_SYSTEM_REFUSED,
	INFO_BAD_COUNT,
	INFO_BAD_SIZE,
	INFO_BAD_LABEL,
	INFO_QUIRKS
};

enum info_mode { INFO_UNCAPPED, INFO_CAPPED, INFO_DEDICATED };

#define INFO_MODE_NAMES	{ "uncapped", "capped", "dedicated" }

/* With no @units it has its share of the pool; a dedicated one has a core for each virtual CPU. */
struct info_entitlement {
	enum info_mode mode;
	u32 units;
};

/* Guarded by the machine's lock */
struct info_firmware {
	u32 version;
	u32 room;		/* bytes of a buffer that are used */
	u32 quirks;		/* bits of enum info_quirk */
	u32 writes;		/* requests to write that it has been sent */
	u32 turn;		/* counts calls, for what wanders */
	struct info_entitlement lpars[PVM_MAX_LPARS + 1];
};

enum info_index { INFO_NOTHING, INFO_PROCESSOR, INFO_CHIP, INFO_LPAR, INFO_VCPU };

/**
 * struct info_request - what firmware knows of one request
 * @number: which
 * @index: what it has an element for
 * @size: of that
 * @id_at: where that has its index
 * @id_size: in so many bytes
 * @counters_at: its first counter
 * @counters: how many lie side by side
 * @since: the first version that has it
 * @old: version 8 has withdrawn it
 */
struct info_request {
	u32 number;
	enum info_index index;
	u8 size, id_at, id_size, counters_at, counters, since;
	bool old;
};

/* Counter number @which of an element */
struct info_counter {
	const struct info_request *request;
	u32 index, which;
};

static inline bool info_has(const struct info_firmware *firmware, enum info_quirk quirk)
{
	return firmware->quirks & BIT(quirk);
}

/**
 * info_take_cores() - give a partition cores of its own, if it should and can have them
 * @entitlement: the partition's
 * @vcpus: its virtual CPUs
 * @pool: the cores that are still shared, at least one; its own come off the top
 *
 * Ask for each partition in order.  The virtual CPUs of the others are dealt out
 * to the cores that are left in the end.
 *
 * Return: true if it has got them.
 */
static inline bool info_take_cores(const struct info_entitlement *entitlement, u32 vcpus, u32 *pool)
{
	if (entitlement->mode != INFO_DEDICATED || vcpus >= *pool)
		return false;
	*pool -= vcpus;
	return true;
}

/* info.c; both need the machine's lock */
const struct info_request *info_request_of(u32 number);
long info_answer(const struct pvm_machine *machine, struct info_firmware *firmware, u8 *buf,
		size_t size);

/* layout.c: the fields that are no counters */
void info_describe(const struct pvm_machine *machine, const struct info_firmware *firmware,
		  u32 request, u32 index, u8 *element);
u32 info_domains_of(const struct pvm_machine *machine, u32 lpar);

#define INFO_ENTRY_SIZE	28

/* counters.c.  The first three need the machine's lock. */
u64 info_value(const struct pvm_machine *machine, const struct info_firmware *firmware,
	      const struct info_counter *counter, u64 now_us);
void info_entitle(const struct pvm_machine *machine, u32 lpar, u32 units);
void info_clear_partition(const struct pvm_machine *machine, u32 lpar);
int info_counters_init(void);
void info_counters_exit(void);
int info_counter_get(const struct sim_counter *name, u64 *value);
int info_counter_add(const struct sim_counter *name, u64 delta);
int info_counter_set_rate(const struct sim_counter *name, u64 rate);

/* controls.c */
extern struct info_firmware info_firmware;
void info_controls_init(struct dentry *dir);

#endif /* FWPMU_SIM_HV_GPCI_H */
