/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STRESS_H
#define STRESS_H

#include <stdatomic.h>
#include <stdlib.h>

#include "guest.h"
#include "modules.h"

#define WORKERS		4
#define MAX_CPUS	16
#define LPARS		3	/* ours is 1, and never stops */
#define GPCI_LPARS	200	/* hv_gpci counts for more, so that it takes several calls */
#define GPCI_LENGTH	(8ULL << 24)
#define FAMILIES	6	/* of tracepoints */
#define STABLE_CPU	1	/* never goes offline */

enum tally {
	/* What went right */
	EXACT_KVM_HV, EXACT_HV_24X7, EXACT_HV_GPCI, EXACT_IMC, EXACT_CPUM_CF, EXACT_HWCTR,
	EXACT_DIAG, EXACT_LARGE, HOTPLUGS, BURSTS, RELOADS, REFUSED_UNLOADS, PARTITION_STOPS,
	RECONFIGURATIONS, MIGRATIONS, CHECKPOINT_CHANGES, FAILED_OPENS,
	/* ... but need not come about in a short run */
	EXACT_BESIDE_STOPPED, EXACT_AFTER_LAG, LAGGING,
	/* The exceptions that the manual lists */
	GAP, FAILED_RESET, EARLY_RESET, SOURCE_RESET, WENT_OFFLINE, RE_ENABLED,
	WRONG,
	TALLIES
};

/* Of the groups of one driver under one family of tracepoints */
struct trace_tally {
	unsigned long samples;
	unsigned long exact;	/* reads of a group that has been sampled */
};

/* A sequence number is odd while its change is under way. */
struct shared {
	atomic_ulong ops;
	atomic_ulong ops_limit;
	atomic_bool mischief_due;	/* each kind has to happen once */
	atomic_bool tracing_due;	/* and each family has to have its turn */
	atomic_uint hotplug_seq;
	atomic_uint migration_seq;
	atomic_uint reconfigure_seq;
	atomic_uint lpar_seq[LPARS + 1];	/* odd while it is stopped */
	atomic_uint cpu_seq[MAX_CPUS];
	atomic_uint reload_seq[DRIVERS];	/* while odd, nobody keeps it open */
	atomic_uint traced_groups[DRIVERS];	/* that are open */
	atomic_uint type[DRIVERS];
	atomic_ulong tallies[TALLIES];
	bool has_family[FAMILIES];
	struct trace_tally traced[FAMILIES][DRIVERS];
};

extern struct shared *shared;
extern int cpus;
extern bool shared_sw_context;

static inline bool changed_since(const atomic_uint *seq, unsigned int then)
{
	return then % 2 || *seq != then;
}

static inline bool is_powervm(enum driver driver)
{
	return driver == HV_24X7 || driver == HV_GPCI;
}

static inline bool reloading(enum driver driver)
{
	return shared->reload_seq[driver] % 2;
}

static inline bool running(void)
{
	return shared->ops < shared->ops_limit || shared->mischief_due || shared->tracing_due;
}

static inline enum tally tally(enum tally what)
{
	shared->tallies[what]++;
	return what;
}

static inline unsigned int pick(unsigned int below)
{
	return random() % below;
}

#define wrong(...) do { tally(WRONG); diag(__VA_ARGS__); } while (0)

enum account { FAILURES, GAPS, RESETS, ACCOUNTS };

/* As pmu_stat() and sim_add(), but quicker */
uint64_t account_of(enum driver driver, enum account account);
void add_count(enum driver driver, uint64_t config, uint64_t config1, int cpu, uint64_t delta);

/* Stay on that CPU from now on, if it is online. */
void run_on(int cpu);
/* Where a 24x7 or nest event that is opened on @cpu goes, probably */
int owner_of(enum driver driver, int cpu);

/* Add to a cpum_cf counter of a CPU while running there. */
void add_in_person(uint64_t counter, int cpu, uint64_t delta);

/* A worker's spell of operations on one thing.  Each returns their number. */
unsigned int group_spell(int worker);
unsigned int session_spell(int worker);
unsigned int diag_spell(int worker);

/* Close what keeps a driver from being reloaded. */
void groups_let_go(void);
void session_let_go(void);

/* In a safe order, which a process's exit does not promise */
void groups_close(void);

void chaos(void);

void hold_tracepoints(void);
void release_tracepoints(void);
void trace(void);
void report_tracing(void);

#endif /* STRESS_H */
