// SPDX-License-Identifier: GPL-2.0
/*
 * One CPU of each chip, or of the whole machine, owns a PMU's events, and
 * cpumask lists the owners.  pmu->scope would do this on newer kernels, but it
 * knows no chips, does not redirect events, and lets reads arrive on other CPUs.
 */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/device.h>
#include <linux/mutex.h>

#include "internal.h"

static LIST_HEAD(pmus);
static DEFINE_MUTEX(pmus_lock);		/* guards pmus; inside the hotplug lock */
static DEFINE_MUTEX(owners_lock);	/* guards a handover of ownership; innermost */
static enum cpuhp_state hotplug_state;

static int chip_of(struct fwpmu_instance *inst, unsigned int cpu)
{
	const struct fwpmu_driver *driver = inst->pub.driver;

	return driver->domain ? driver->domain(&inst->pub, cpu) : 0;
}

/* The last CPU of @mask on @chip, other than @except; or -1. */
static int last_on_chip(struct fwpmu_instance *inst, const struct cpumask *mask,
			int chip, int except)
{
	int cpu, last = -1;

	for_each_cpu(cpu, mask)
		if (cpu != except && chip_of(inst, cpu) == chip)
			last = cpu;
	return last;
}

int fwpmu_owner_of(struct fwpmu_instance *inst, unsigned int cpu)
{
	int owner;

	/* Tools mostly open on a CPU from cpumask, and need not pay for a search of all chips. */
	if (cpumask_test_cpu(cpu, inst->owners))
		return cpu;

	mutex_lock(&owners_lock);
	owner = last_on_chip(inst, inst->owners, chip_of(inst, cpu), -1);
	mutex_unlock(&owners_lock);
	return owner;
}

static void offer_cpu(struct fwpmu_instance *inst, unsigned int cpu)
{
	int chip = chip_of(inst, cpu);

	mutex_lock(&owners_lock);
	if (chip >= 0 && last_on_chip(inst, inst->owners, chip, -1) < 0)
		cpumask_set_cpu(cpu, inst->owners);
	mutex_unlock(&owners_lock);
}

static void migrate(struct fwpmu_instance *inst, unsigned int from, unsigned int to)
{
	int rounds = READ_ONCE(inst->nr_events);
	struct fwpmu_batch *batch;

	/* It would take the events of all other software PMUs along. */
	if (FWPMU_SHARED_SW_CONTEXT && fwpmu_is(&inst->pub, FWPMU_TASKS))
		return;

	/* None without events: it can cost a grace period, and a chip has 57 PMUs. */
	if (!FWPMU_MIGRATION_STOPS_SHORT)
		rounds = min(rounds, 1);

	/* Counters keep their baseline: no fetch, and the time in transit is counted. */
	batch = per_cpu_ptr(inst->batches, from);
	WRITE_ONCE(batch->mover, current);
	while (rounds--)
		perf_pmu_migrate_context(&inst->pub.pmu, from, to);
	WRITE_ONCE(batch->mover, NULL);
}

static void withdraw_cpu(struct fwpmu_instance *inst, unsigned int cpu)
{
	int heir = -1;

	mutex_lock(&owners_lock);
	if (cpumask_test_and_clear_cpu(cpu, inst->owners))
		heir = last_on_chip(inst, cpu_online_mask, chip_of(inst, cpu), cpu);
	if (heir >= 0)
		cpumask_set_cpu(heir, inst->owners);
	mutex_unlock(&owners_lock);

	if (heir >= 0)
		migrate(inst, cpu, heir);
}

static int tell_pmus(void (*fn)(struct fwpmu_instance *, unsigned int), unsigned int cpu)
{
	struct fwpmu_instance *inst;

	mutex_lock(&pmus_lock);
	list_for_each_entry(inst, &pmus, owner_node)
		fn(inst, cpu);
	mutex_unlock(&pmus_lock);
	return 0;
}

static int cpu_comes(unsigned int cpu)
{
	fwpmu_checkpoints_restart(cpu);
	return tell_pmus(offer_cpu, cpu);
}

static int cpu_goes(unsigned int cpu)
{
	return tell_pmus(withdraw_cpu, cpu);
}

void fwpmu_owners_add(struct fwpmu_instance *inst)
{
	int cpu;

	cpus_read_lock();
	mutex_lock(&pmus_lock);
	for_each_online_cpu(cpu)
		offer_cpu(inst, cpu);
	list_add_tail(&inst->owner_node, &pmus);
	mutex_unlock(&pmus_lock);
	cpus_read_unlock();
}

void fwpmu_owners_remove(struct fwpmu_instance *inst)
{
	mutex_lock(&pmus_lock);
	list_del_init(&inst->owner_node);
	mutex_unlock(&pmus_lock);
}

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	ssize_t len;

	mutex_lock(&owners_lock);
	len = sysfs_emit(buf, "%*pbl\n", cpumask_pr_args(dev_to_instance(dev)->owners));
	mutex_unlock(&owners_lock);
	return len;
}
static DEVICE_ATTR_RO(cpumask);

static struct attribute *owner_attrs[] = {
	&dev_attr_cpumask.attr,
	NULL
};

const struct attribute_group fwpmu_owner_group = {
	.attrs = owner_attrs,
};

int fwpmu_owners_init(void)
{
	int state = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "perf/fwpmu:online",
					      cpu_comes, cpu_goes);

	if (state < 0)
		return state;
	hotplug_state = state;
	return 0;
}

void fwpmu_owners_exit(void)
{
	cpuhp_remove_state_nocalls(hotplug_state);
}
