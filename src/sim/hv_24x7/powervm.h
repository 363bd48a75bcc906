/* SPDX-License-Identifier: GPL-2.0 */
/* What the files of the simulated PowerVM share. */
#ifndef FWPMU_SIM_HV_24X7_H
#define FWPMU_SIM_HV_24X7_H

#include <fwpmu/pure.h>
#include <fwpmu/hcall.h>

struct dentry;
struct seq_file;
struct sim_counter;

#define PVM_PAGE		4096
#define PVM_DOMAINS		6
/* Bytes of counters in each domain: all that a catalog can reach. */
#define PVM_DOMAIN_SIZE		0x20000
#define PVM_MAX_LPARS		1000
#define PVM_MAX_VCPUS		2048
#define PVM_OWN_LPAR		1
#define PVM_CALLER		0xffff

/* Offsets of the counters that run at a believable rate */
#define PVM_CHIP_BUS_CYCLES	0x80
#define PVM_CHIP_READS		0x118	/* four ports, side by side */
#define PVM_CHIP_WRITES		0x158
#define PVM_CORE_CYCLES		0x18
#define PVM_CORE_INSTRUCTIONS	0x20
#define PVM_CORE_32MHZ		0xa0

/* Ways in which real firmware may differ from the default, or be broken */
enum pvm_quirk {
	PVM_RECTANGLES_REFUSED,
	PVM_RECTANGLES_CLIPPED,
	PVM_RECTANGLES_WRONG,
	PVM_ELEMENTS_REVERSED,
	PVM_RESULTS_REVERSED,
	PVM_RESULTS_SPLIT,
	PVM_ABSENT_FAILS,
	PVM_ABSENT_SKIPPED,
	PVM_ABSENT_EMPTIES,
	PVM_PAST_END_ZERO,
	PVM_FULL_OMITS,
	PVM_FULL_FAILS,
	PVM_FAILURE_KEEPS_RESULTS,
	PVM_NO_SNAPSHOT,
	PVM_LPAR0_FAILS,
	PVM_LPAR0_EMPTY,
	PVM_AUTHORITY_AS_PARAMETER,
	PVM_NO_TOPOLOGY,
	PVM_BAD_RESULT_INDEX,
	PVM_BAD_RESULT_COUNT,
	PVM_BAD_ELEMENT_COUNT,
	PVM_BAD_ELEMENT_SIZE,
	PVM_GARBAGE_PARTITION,
	PVM_GARBAGE_INDEX,
	PVM_GARBAGE_THREAD_GROUP,
	PVM_NEVER_COMPLETE,
	PVM_REPLY_V1,
	PVM_ODD_CATALOG_ENTRY,
	PVM_NO_CAPABILITIES,
	PVM_QUIRKS
};

struct pvm_partition {
	u16 vcpus;		/* 0: one for each core */
	bool stopped;
	bool deleted;		/* it is stopped too, and the next start makes a new one */
	u64 stopped_us;		/* when it stopped */
	u64 paused_us;		/* how long it has been stopped before */
};

/* The machine.  Each call holds its lock, so it sees one state throughout. */
struct pvm_machine {
	u32 version;		/* of the interface */
	u32 threads;		/* of a core */
	u32 thread_groups;	/* of an SMT8 core */
	u32 sockets, chips_per_socket, cores_per_chip;
	u32 cores;
	u32 partitions;		/* numbered from 1 */
	u32 privileged;
	u32 absent;		/* an index that no domain has */
	u32 room;		/* bytes of a result buffer that are used */
	u32 refresh_us;
	u32 latency_us;
	u32 quirks;		/* bits of enum pvm_quirk */
	u32 migrations;		/* those that the partition was told of */
	u32 lpar_config_id;	/* added to that of each partition */
	u64 config_id;
	u64 catalog_version;
	u64 catalog_updates;	/* added to the catalog's own version */
	u64 migration_offset;	/* what migrations have added to all counters */
	struct pvm_partition lpars[PVM_MAX_LPARS + 1];
};

/* One counter; the partition is 0 in the physical domains. */
struct pvm_counter {
	u32 domain, lpar, index, offset;
};

static inline bool pvm_has(const struct pvm_machine *machine, enum pvm_quirk quirk)
{
	return machine->quirks & BIT(quirk);
}

/* The chips, the cores, or the virtual CPUs of partition @lpar */
static inline u32 pvm_indexes(const struct pvm_machine *machine, u32 domain, u32 lpar)
{
	if (domain == 1)
		return machine->sockets * machine->chips_per_socket;
	return machine->lpars[lpar].vcpus ?: machine->cores;
}

/* A file that holds one number, which is under the machine's lock */
struct pvm_knob {
	const char *name;
	u32 *value;
	u32 least, most, initial;
};

/* machine.c: the state, and the files that change it */
void pvm_machine_init(struct dentry *dir);
struct pvm_machine *pvm_lock(unsigned long *flags);
void pvm_unlock(unsigned long flags);
unsigned int pvm_processor(void);
unsigned int pvm_threads(void);
unsigned int pvm_migrations(void);
unsigned int pvm_latency_us(void);
void pvm_create_knobs(struct dentry *dir, const struct pvm_knob *knobs, size_t count);
int pvm_set_quirks(char *line, const char *const *names, unsigned int count, u32 *in_force);
int pvm_show_quirks(struct seq_file *file, const char *const *names, unsigned int count, u32 quirks);
int pvm_parse_lpars(const char *list, unsigned long *lpars);

/* ../hv_gpci/model.c.  The second needs the machine's lock, and comes before the start. */
long pvm_counter_info(void *buf, size_t size);
void pvm_partition_starts(const struct pvm_machine *machine, u32 lpar);

/* counters.c: their values and rates.  The first two need the machine's lock. */
u64 pvm_now_us(const struct pvm_machine *machine);
u64 pvm_value(const struct pvm_machine *machine, const struct pvm_counter *counter, u64 now_us);
int pvm_counters_init(void);
void pvm_counters_exit(void);
int pvm_counter_get(const struct sim_counter *name, u64 *value);
int pvm_counter_add(const struct sim_counter *name, u64 delta);
int pvm_counter_set_rate(const struct sim_counter *name, u64 rate);

/* data.c: H_GET_24X7_DATA */
long pvm_get_data(const struct pvm_machine *machine, const u8 *request, size_t request_size,
		  u8 *result, size_t result_size, size_t *used);
void pvm_blame(const struct pvm_machine *machine, u8 *result, unsigned int request);

/* default_catalog.c */
#define PVM_CATALOG_SIZE	(6 * PVM_PAGE)
void pvm_default_catalog(u8 *catalog, bool odd_entry);

#endif /* FWPMU_SIM_HV_24X7_H */
