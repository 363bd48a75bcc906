/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STRESS_H
#define STRESS_H

#include <stdatomic.h>
#include <stdlib.h>

#include "guest.h"
#include "modules.h"

#define WORKERS		4
#define MAX_CPUS	16
#define STABLE_CPU	1	/* never goes offline */

enum tally {
	/* What went right */
	EXACT_KVM_HV, EXACT_HV_24X7, EXACT_IMC, EXACT_CPUM_CF, EXACT_HWCTR, EXACT_DIAG,
	HOTPLUGS, BURSTS, RELOADS, REFUSED_UNLOADS, FAILED_OPENS,
	/* The exceptions that the manual lists */
	GAP, FAILED_RESET, EARLY_RESET, SOURCE_RESET, WENT_OFFLINE, RE_ENABLED,
	WRONG,
	TALLIES
};

/* A sequence number is odd while its change is under way. */
struct shared {
	atomic_ulong ops;
	atomic_ulong ops_limit;
	atomic_uint hotplug_seq;
	atomic_uint cpu_seq[MAX_CPUS];
	atomic_uint reload_seq[DRIVERS];	/* while odd, nobody keeps it open */
	atomic_uint type[DRIVERS];
	atomic_ulong tallies[TALLIES];
};

extern struct shared *shared;
extern int cpus;
extern bool on_linux_6_1;

static inline bool changed_since(const atomic_uint *seq, unsigned int then)
{
	return then % 2 || *seq != then;
}

static inline bool reloading(enum driver driver)
{
	return shared->reload_seq[driver] % 2;
}

static inline bool running(void)
{
	return shared->ops < shared->ops_limit;
}

static inline void tally(enum tally what)
{
	shared->tallies[what]++;
}

static inline unsigned int pick(unsigned int below)
{
	return random() % below;
}

#define wrong(...) do { tally(WRONG); diag(__VA_ARGS__); } while (0)

/* Add to a cpum_cf counter of a CPU while running there. */
void add_in_person(uint64_t counter, int cpu, uint64_t delta);

/* One operation of a worker */
void group_step(int worker);
void session_step(int worker);
void diag_step(int worker);

/* In a safe order, which a process's exit does not promise */
void groups_close(void);

void chaos(void);

#endif /* STRESS_H */
