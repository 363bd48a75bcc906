/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Which counter sets run on a CPU.  Its state is touched only by that CPU with
 * interrupts off, hence no lock.
 *
 * Whoever runs with interrupts off brings a budget: the number of instructions
 * that may be executed beyond one try at each set that it reads.
 */
#ifndef CPUM_CF_CONTROL_H
#define CPUM_CF_CONTROL_H

#include <linux/percpu.h>

#include "cpum_cf.h"

#define CF_BUDGET	16
#define CF_TRIES	4	/* at one set, or at a QCTRI in process context */

/**
 * struct cf_cpu - the counter sets of one CPU
 * @users: references on each set
 * @epoch: for each set, changes whenever its counters lose their history
 * @auth_changes: how often @authorized has changed
 * @wanted: the sets that have users
 * @authorized: those that we may use
 * @usable: those of them that the machine has, and can run without SMT if it is off
 * @enabled: one half of the control word that the CPU holds ...
 * @active: ... and the other
 * @running: the usable sets that are enabled and active
 */
struct cf_cpu {
	unsigned int users[CF_SETS];
	u64 epoch[CF_SETS];
	unsigned int auth_changes;
	u16 wanted;
	u16 authorized;
	u16 usable;
	u16 enabled;
	u16 active;
	u16 running;
};

DECLARE_PER_CPU(struct cf_cpu, cf_cpus);

/* Process context */
int cf_control_probe(void);
u16 cf_authorized(u16 *usable);
void cf_sets_recheck_all_cpus(void);

/* The rest is for the executing CPU, with interrupts off. */
void cf_sets_get(u16 sets);
void cf_sets_put(u16 sets);
void cf_sets_commit(unsigned int *budget);
void cf_sets_recheck(unsigned int *budget);
void cf_new_epoch(struct cf_cpu *cpu, u16 sets);

static inline struct cf_cpu *cf_this_cpu(void)
{
	lockdep_assert_irqs_disabled();
	return this_cpu_ptr(&cf_cpus);
}

static inline bool cf_spend(unsigned int *budget)
{
	if (!*budget)
		return false;
	--*budget;
	return true;
}

/* References take effect at the next cf_sets_commit(). */
static inline void cf_set_get(enum cf_set set)
{
	struct cf_cpu *cpu = cf_this_cpu();

	if (!cpu->users[set]++)
		cpu->wanted |= cf_sets[set].mask;
}

static inline void cf_set_put(enum cf_set set)
{
	struct cf_cpu *cpu = cf_this_cpu();

	if (!--cpu->users[set])
		cpu->wanted &= ~cf_sets[set].mask;
}

/**
 * cf_set_status() - can a set that has users be read?
 * @set: the set
 *
 * Return: 0; -EACCES without authorization; -ENODEV if the machine lacks the
 * set, or needs SMT for it; -EIO if loading the control word failed.
 */
static inline int cf_set_status(enum cf_set set)
{
	const struct cf_cpu *cpu = cf_this_cpu();
	u16 mask = cf_sets[set].mask;

	if (likely(cpu->running & mask))
		return 0;
	if (!(cpu->authorized & mask))
		return -EACCES;
	return cpu->usable & mask ? -EIO : -ENODEV;
}

static inline u64 cf_set_epoch(enum cf_set set)
{
	return cf_this_cpu()->epoch[set];
}

#endif /* CPUM_CF_CONTROL_H */
