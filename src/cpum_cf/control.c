// SPDX-License-Identifier: GPL-2.0
/*
 * The one owner of each CPU's control word, and the instructions that read.
 *
 * Counting events, diag events and /dev/hwctr sessions take references on the
 * sets they need.  A set runs while it has one, so no user ever pauses or
 * clears another's counters, and the word is loaded only when it changes.
 *
 * A CPU's state is touched only by that CPU with interrupts off, hence no lock.
 */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/percpu.h>
#include <linux/smp.h>

#include "cpum_cf.h"

#define CC_SHORT	2	/* STCCTM: the set has fewer counters */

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

/**
 * struct cf_cpu - the counter sets of one CPU
 * @users: references on each set
 * @epoch: for each set, changes whenever its counters lose their history
 * @auth_changes: how often @authorized has changed
 * @authorized: the sets that we may use
 * @enabled: one half of the control word that the CPU holds ...
 * @active: ... and the other
 * @no_smt: the MT-diagnostic set stands still, whatever the control word says
 */
struct cf_cpu {
	unsigned int users[CF_SETS];
	u64 epoch[CF_SETS];
	unsigned int auth_changes;
	u16 authorized;
	u16 enabled;
	u16 active;
	bool no_smt;
};

static DEFINE_PER_CPU(struct cf_cpu, cf_cpus);
static enum cpuhp_state cf_hotplug;

static struct cf_cpu *cf_this_cpu(void)
{
	lockdep_assert_irqs_disabled();
	return this_cpu_ptr(&cf_cpus);
}

/* Returns how many tries failed, so CF_TRIES if there is no answer. */
static int cf_query(struct cf_info *info)
{
	int failed;

	for (failed = 0; failed < CF_TRIES; failed++) {
		int status = cf_facility.cpu->qctri(info);

		fwpmu_account_call(cf_facility.pmu, "QCTRI", status, 0);
		if (!status)
			break;
	}
	return failed;
}

static void cf_new_epoch(struct cf_cpu *cpu, u16 sets)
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
	cpu->no_smt = !(enabled & active & HWCTR_MT_DIAGNOSTIC);
	cf_note_controls(cpu, (enabled & ~HWCTR_MT_DIAGNOSTIC) | mt,
			 (active & ~HWCTR_MT_DIAGNOSTIC) | mt);
}

static void cf_refresh(struct cf_cpu *cpu)
{
	struct cf_info info;
	int failed = cf_query(&info);

	if (failed < CF_TRIES)
		cf_note_info(cpu, &info);
	while (failed--)
		fwpmu_account_failure(cf_facility.pmu, -EIO, "QCTRI failed");
}

/**
 * cf_authorized() - ask the machine which sets are authorized now
 * @usable: optional; receives those of them that are able to count
 *
 * Return: the mask of the info block.
 */
u16 cf_authorized(u16 *usable)
{
	struct cf_cpu *cpu;
	unsigned long flags;
	u16 authorized;

	local_irq_save(flags);
	cpu = cf_this_cpu();
	cf_refresh(cpu);
	authorized = cpu->authorized;
	if (usable)
		*usable = authorized & cf_facility.machine.present &
			  ~(cpu->no_smt ? HWCTR_MT_DIAGNOSTIC : 0);
	local_irq_restore(flags);
	return authorized;
}

/* References take effect at the next cf_sets_commit(). */
void cf_sets_get(u16 sets)
{
	struct cf_cpu *cpu = cf_this_cpu();
	enum cf_set set;

	cf_for_each_set(set, sets)
		cpu->users[set]++;
}

void cf_sets_put(u16 sets)
{
	struct cf_cpu *cpu = cf_this_cpu();
	enum cf_set set;

	cf_for_each_set(set, sets)
		cpu->users[set]--;
}

static u16 cf_wanted(const struct cf_cpu *cpu)
{
	enum cf_set set;
	u16 sets = 0;

	cf_for_each_set(set, HWCTR_ALL)
		if (cpu->users[set])
			sets |= cf_sets[set].mask;
	return sets;
}

static int cf_load(struct cf_cpu *cpu, u16 sets)
{
	int status;

	if (cpu->enabled == sets && cpu->active == sets)
		return 0;

	status = cf_facility.cpu->lcctl((u64)sets << 16 | sets);
	if (!status)
		cf_note_controls(cpu, sets, sets);
	fwpmu_account_call(cf_facility.pmu, "LCCTL", status, 0);
	if (status)
		fwpmu_account_failure(cf_facility.pmu, -EIO,
				      "LCCTL of sets %#x failed with status %d", sets, status);
	return status;
}

/**
 * cf_sets_commit() - run the authorized sets that have users, and no others
 *
 * Return: 0 or -EIO, in which case the next call tries again.
 */
int cf_sets_commit(void)
{
	struct cf_cpu *cpu = cf_this_cpu();
	u16 wanted = cf_wanted(cpu);
	int tries;

	for (tries = 0; tries < CF_TRIES; tries++) {
		/* Authorization may have changed before its alert gets here. */
		if (tries || wanted & ~cpu->authorized)
			cf_refresh(cpu);
		if (!cf_load(cpu, wanted & cpu->authorized))
			return 0;
	}
	return -EIO;
}

/* The CPU may not hold what we loaded: ask it, and put that right. */
void cf_sets_recheck(void)
{
	cf_refresh(cf_this_cpu());
	cf_sets_commit();
}

/**
 * cf_set_status() - can a set that has users be read?
 * @set: the set
 *
 * Return: 0; -EACCES without authorization; -ENODEV if the machine lacks the
 * set, or needs SMT for it; -EIO if loading the control word failed.
 */
int cf_set_status(enum cf_set set)
{
	const struct cf_cpu *cpu = cf_this_cpu();

	if (!(cpu->authorized & cf_sets[set].mask))
		return -EACCES;
	if (!cf_facility.machine.size[set] || (set == CF_MT && cpu->no_smt))
		return -ENODEV;
	return cpu->enabled & cpu->active & cf_sets[set].mask ? 0 : -EIO;
}

u64 cf_set_epoch(enum cf_set set)
{
	return cf_this_cpu()->epoch[set];
}

unsigned int cf_auth_changes(void)
{
	return cf_this_cpu()->auth_changes;
}

/* One ECCTR.  Returns 0 or -EIO. */
int cf_read_counter(const struct cf_counter *counter, u64 *value)
{
	unsigned int number = cf_sets[counter->set].first + counter->index;
	int status = cf_facility.cpu->ecctr(number, value);

	fwpmu_account_call(cf_facility.pmu, "ECCTR", status, 1);
	if (!status)
		return 0;
	fwpmu_account_failure(cf_facility.pmu, -EIO,
			      "ECCTR of counter %u failed with status %d", number, status);
	return -EIO;
}

/**
 * cf_read_counters() - read the first counters of a set with one STCCTM
 * @pmu: who accounts for it
 * @set: the set
 * @count: how many
 * @values: receives them
 *
 * Return: 0; -ERANGE if the machine stored fewer and does not say how many,
 * which leaves the others at 0; or -EIO.
 */
int cf_read_counters(struct fwpmu_pmu *pmu, enum cf_set set, unsigned int count,
		     u64 *values)
{
	__be64 *stored = (__force __be64 *)values;
	unsigned int i;
	int status;

	memset(stored, 0, count * sizeof(*stored));
	status = cf_facility.cpu->stcctm(cf_sets[set].m3, count, stored);
	fwpmu_account_call(pmu, "STCCTM", status, count);
	if (status < 0 || status > CC_SHORT) {
		fwpmu_account_failure(pmu, -EIO, "STCCTM of the %s set failed with status %d",
				      cf_sets[set].name, status);
		return -EIO;
	}
	for (i = 0; i < count; i++)
		values[i] = be64_to_cpu(stored[i]);
	return status == CC_SHORT ? -ERANGE : 0;
}

/* A whole set, with retries.  Returns as cf_set_status() does. */
int cf_read_set(struct fwpmu_pmu *pmu, enum cf_set set, u64 *values)
{
	int tries, err;

	for (tries = 0; tries < CF_TRIES; tries++) {
		if (tries)
			cf_sets_recheck();
		err = cf_set_status(set);
		if (!err)
			err = cf_read_counters(pmu, set, cf_facility.machine.size[set], values);
		if (err != -EIO)
			break;
	}
	if (err && err != -ERANGE)
		return err;
	fwpmu_account_read(pmu);
	return 0;
}

static void cf_alert(u32 alerts)
{
	struct cf_cpu *cpu = cf_this_cpu();
	u16 lost = 0;

	if (alerts & CF_ALERT_DATA_LOST)
		lost |= HWCTR_ALL & ~HWCTR_MT_DIAGNOSTIC;
	if (alerts & CF_ALERT_MT_DATA_LOST)
		lost |= HWCTR_MT_DIAGNOSTIC;
	cf_new_epoch(cpu, lost);
	if (lost & cpu->enabled)
		fwpmu_account_failure(cf_facility.pmu, -ENODATA,
				      "CPU %d lost the counter data of sets %#x",
				      smp_processor_id(), lost & cpu->enabled);

	if (alerts & CF_ALERT_AUTH_CHANGED) {
		u16 running = cpu->enabled;

		cf_sets_recheck();
		if (running & ~cpu->authorized)
			fwpmu_account_failure(cf_facility.pmu, -EACCES,
					      "sets %#x lost their authorization while in use",
					      running & ~cpu->authorized);
	}
}

static int cf_cpu_online(unsigned int cpu)
{
	local_irq_disable();
	/* It may have been reset, and has missed any alert. */
	cf_refresh(cf_this_cpu());
	cf_hwctr_cpu_up();
	local_irq_enable();
	return 0;
}

/* perf removes its events after this, and they hold their sets until then. */
static int cf_cpu_offline(unsigned int cpu)
{
	local_irq_disable();
	cf_hwctr_cpu_down();
	local_irq_enable();
	return 0;
}

/* Only asks: another driver may yet turn out to own the control words. */
int cf_control_probe(void)
{
	struct cf_info info;
	int cpu;

	if (cf_query(&info) == CF_TRIES)
		return fwpmu_load_error(THIS_MODULE, -EIO,
					"the counter facility does not answer QCTRI");
	cf_machine_set_version(&cf_facility.machine, be16_to_cpu(info.cfvn),
			       be16_to_cpu(info.csvn));
	for_each_possible_cpu(cpu)
		per_cpu(cf_cpus, cpu).authorized = be16_to_cpu(info.authorized);
	return 0;
}

static void cf_recheck_this_cpu(void *unused)
{
	cf_sets_recheck();
}

int cf_control_init(void)
{
	int err;

	err = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "perf/fwpmu/cpum_cf:online",
					cf_cpu_online, cf_cpu_offline);
	if (err < 0)
		return fwpmu_load_error(THIS_MODULE, err, "cannot follow CPU hotplug");
	cf_hotplug = err;

	err = cf_facility.backend->listen(cf_alert);
	if (err) {
		cpuhp_remove_state_nocalls(cf_hotplug);
		return fwpmu_load_error(THIS_MODULE, err, "cannot receive measurement alerts");
	}

	/* An earlier kernel may have left sets running. */
	on_each_cpu(cf_recheck_this_cpu, NULL, true);
	return 0;
}

static void cf_commit_this_cpu(void *unused)
{
	cf_sets_commit();
}

void cf_control_exit(void)
{
	cf_facility.backend->unlisten();
	cpuhp_remove_state_nocalls(cf_hotplug);
	/* A set still runs where its last user's LCCTL failed. */
	on_each_cpu(cf_commit_this_cpu, NULL, true);
}
