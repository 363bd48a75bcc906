// SPDX-License-Identifier: GPL-2.0
/*
 * The one owner of each CPU's control word.
 *
 * Counting events, diag events and /dev/hwctr sessions take references on the
 * sets they need.  A set runs while it has one, so no user ever pauses or
 * clears another's counters, and the word is loaded only when it changes.
 */
#include <linux/smp.h>

#include "control.h"

/* What QCTRI stores */
struct cf_info {
	__be16 cfvn;
	__be16 authorized;
	__be16 enabled;
	__be16 active;
	__be16 max_cpu;
	__be16 csvn;
	u8 reserved[52];
} __aligned(8);

static_assert(sizeof(struct cf_info) == 64);

DEFINE_PER_CPU(struct cf_cpu, cf_cpus);

static int cf_query(struct cf_info *info)
{
	int status = cf_facility.cpu->qctri(info);

	fwpmu_account_call(cf_facility.pmu, "QCTRI", status, 0);
	return status;
}

/* The counters of these sets have lost their history. */
void cf_new_epoch(struct cf_cpu *cpu, u16 sets)
{
	enum cf_set set;

	cf_for_each_set(set, sets)
		cpu->epoch[set]++;
}

static void cf_note_controls(struct cf_cpu *cpu, u16 enabled, u16 active)
{
	/*
	 * Disabling clears a set, and it comes back at zero.  Only the MT set
	 * may have run on meanwhile.
	 */
	cf_new_epoch(cpu, (cpu->enabled ^ enabled) & (cpu->enabled | HWCTR_MT_DIAGNOSTIC));
	cpu->enabled = enabled;
	cpu->active = active;
	cpu->running = enabled & active & cpu->usable;
}

static void cf_note_info(struct cf_cpu *cpu, const struct cf_info *info)
{
	u16 authorized = be16_to_cpu(info->authorized);
	u16 enabled = be16_to_cpu(info->enabled) & HWCTR_ALL;
	u16 active = be16_to_cpu(info->active) & HWCTR_ALL;
	/* The block's MT bits tell about SMT, not about what we loaded. */
	u16 mt = cpu->enabled & authorized & HWCTR_MT_DIAGNOSTIC;

	cpu->auth_changes += authorized != cpu->authorized;
	cpu->authorized = authorized;
	cpu->usable = authorized & cf_facility.machine.present;
	if (!(enabled & active & HWCTR_MT_DIAGNOSTIC))
		cpu->usable &= ~HWCTR_MT_DIAGNOSTIC;
	cf_note_controls(cpu, (enabled & ~HWCTR_MT_DIAGNOSTIC) | mt,
			 (active & ~HWCTR_MT_DIAGNOSTIC) | mt);
}

static bool cf_refresh(struct cf_cpu *cpu)
{
	struct cf_info info;

	if (cf_query(&info)) {
		fwpmu_account_failure(cf_facility.pmu, -EIO, "QCTRI failed");
		return false;
	}
	cf_note_info(cpu, &info);
	return true;
}

/**
 * cf_authorized() - ask the machine which sets are authorized now
 * @usable: optional; receives those of them that are able to count
 *
 * Return: the mask of the info block, or the last one if there is no answer.
 */
u16 cf_authorized(u16 *usable)
{
	unsigned int tries = CF_TRIES;
	struct cf_cpu *cpu;
	unsigned long flags;
	u16 authorized;

	local_irq_save(flags);
	cpu = cf_this_cpu();
	while (tries-- && !cf_refresh(cpu))
		;
	authorized = cpu->authorized;
	if (usable)
		*usable = cpu->usable;
	local_irq_restore(flags);
	return authorized;
}

void cf_sets_get(u16 sets)
{
	enum cf_set set;

	cf_for_each_set(set, sets)
		cf_set_get(set);
}

void cf_sets_put(u16 sets)
{
	enum cf_set set;

	cf_for_each_set(set, sets)
		cf_set_put(set);
}

static int cf_load(struct cf_cpu *cpu, u16 sets)
{
	int status = cf_facility.cpu->lcctl((u64)sets << 16 | sets);

	if (!status)
		cf_note_controls(cpu, sets, sets);
	fwpmu_account_call(cf_facility.pmu, "LCCTL", status, 0);
	if (status)
		fwpmu_account_failure(cf_facility.pmu, -EIO,
				      "LCCTL of sets %#x failed with status %d", sets, status);
	return status;
}

static void cf_make_wanted_run(struct cf_cpu *cpu, bool stale, unsigned int *budget)
{
	do {
		u16 sets;

		if (stale && cf_spend(budget))
			cf_refresh(cpu);
		sets = cpu->wanted & cpu->authorized;
		if ((cpu->enabled == sets && cpu->active == sets) || !cf_spend(budget))
			return;
		/* Authorization may have changed before its alert gets here. */
		stale = cf_load(cpu, sets);
	} while (stale);
}

/*
 * Run the authorized sets that have users, and no others.  If the budget does
 * not suffice, cf_set_status() says so and the next call tries again.
 */
void cf_sets_commit(unsigned int *budget)
{
	struct cf_cpu *cpu = cf_this_cpu();

	cf_make_wanted_run(cpu, cpu->wanted & ~cpu->authorized, budget);
}

/* Likewise, where the CPU may not hold what we loaded: ask it first. */
void cf_sets_recheck(unsigned int *budget)
{
	cf_make_wanted_run(cf_this_cpu(), true, budget);
}

static void cf_recheck_this_cpu(void *unused)
{
	unsigned int budget = CF_BUDGET;

	cf_sets_recheck(&budget);
}

void cf_sets_recheck_all_cpus(void)
{
	on_each_cpu(cf_recheck_this_cpu, NULL, true);
}

/* Only asks: another driver may yet turn out to own the control words. */
int cf_control_probe(void)
{
	unsigned int tries = CF_TRIES;
	struct cf_info info;
	int cpu;

	while (cf_query(&info))
		if (!--tries)
			return fwpmu_load_error(THIS_MODULE, -EIO,
						"the counter facility does not answer QCTRI");

	cf_machine_set_version(&cf_facility.machine, be16_to_cpu(info.cfvn),
			       be16_to_cpu(info.csvn));
	for_each_possible_cpu(cpu) {
		struct cf_cpu *state = per_cpu_ptr(&cf_cpus, cpu);

		state->authorized = be16_to_cpu(info.authorized);
		state->usable = state->authorized & cf_facility.machine.present;
	}
	return 0;
}
