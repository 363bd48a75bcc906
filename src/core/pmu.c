// SPDX-License-Identifier: GPL-2.0
/* The life of a PMU: create, register, destroy. */
#include <linux/device.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <fwpmu/text.h>

#include "internal.h"

#undef fwpmu_pmu_create

static struct device *software_dev;	/* built in, so it never goes away */
static DEFINE_MUTEX(names_lock);	/* held from checking a name to taking it */

/*
 * perf answers a name that is taken with a stack dump, so we look first.  Its
 * bus is not exported, but any event leads there.
 */
int fwpmu_find_bus(void)
{
	struct perf_event *event = fwpmu_software_event(current, PERF_COUNT_SW_DUMMY);

	if (IS_ERR(event))
		return PTR_ERR(event);

	software_dev = event->pmu->dev;
	perf_event_release_kernel(event);
	return software_dev ? 0 : -ENODEV;
}

static bool name_is_taken(const char *name)
{
	struct device *dev = bus_find_device_by_name(software_dev->bus, NULL, name);

	put_device(dev);
	return dev;
}

static int setup_instance(struct fwpmu_instance *inst)
{
	struct fwpmu_pmu *pmu = &inst->pub;

	inst->stats = alloc_percpu(struct fwpmu_stats);
	if (!inst->stats || !zalloc_cpumask_var(&inst->owners, GFP_KERNEL))
		return -ENOMEM;

	inst->batches = alloc_percpu(struct fwpmu_batch);
	if (!inst->batches)
		return -ENOMEM;
	fwpmu_batch_setup(inst);
	fwpmu_checkpoints_add(inst);

	pmu->pmu.module = pmu->driver->module;
	pmu->pmu.attr_groups = inst->groups;
	pmu->pmu.task_ctx_nr = fwpmu_is(pmu, FWPMU_TASKS) ? perf_sw_context
							  : perf_invalid_context;
	inst->groups[inst->nr_groups++] = &fwpmu_account_group;
	if (fwpmu_is(pmu, FWPMU_OWN_CALLBACKS))
		return 0;

	pmu->pmu.event_init = fwpmu_event_init;
	fwpmu_read_setup(&pmu->pmu);
	pmu->pmu.capabilities = PERF_PMU_CAP_NO_INTERRUPT;
	if (!fwpmu_is(pmu, FWPMU_CPU_LOCAL)) {
		pmu->pmu.capabilities |= PERF_PMU_CAP_NO_EXCLUDE;
		inst->groups[inst->nr_groups++] = &fwpmu_owner_group;
	}
	return 0;
}

static bool is_complete(const struct fwpmu_driver *driver)
{
	return driver->flags & FWPMU_OWN_CALLBACKS ||
	       (driver->event_size >= sizeof(struct fwpmu_event) && driver->check && driver->fetch);
}

/**
 * fwpmu_pmu_create() - make a PMU that perf does not know of yet
 * @driver: its operations
 * @backend: the back end that the driver holds
 * @prefix: the user's prefix for its name, or NULL
 * @name: its name
 *
 * Firmware calls can be accounted to it from here on.
 *
 * Return: the PMU, or an ERR_PTR() after fwpmu_load_error(); -ENOEXEC if the
 * driver was built for another kernel.
 */
struct fwpmu_pmu *fwpmu_pmu_create(const struct fwpmu_driver *driver,
				   const struct fwpmu_backend *backend,
				   const char *prefix, const char *name)
{
	struct fwpmu_instance *inst;
	struct fwpmu_pmu *pmu;
	int err;

	if (!is_complete(driver))
		return ERR_PTR(fwpmu_load_error(driver->module, -EINVAL,
						"the driver lacks event_size, check or fetch"));

	inst = kzalloc(sizeof(*inst), GFP_KERNEL);
	if (!inst)
		return ERR_PTR(fwpmu_no_memory(driver->module));

	pmu = &inst->pub;
	pmu->driver = driver;
	pmu->backend = backend;
	mutex_init(&inst->events_lock);
	INIT_LIST_HEAD(&inst->events);
	INIT_LIST_HEAD(&inst->dirs);
	INIT_LIST_HEAD(&inst->owner_node);
	fwpmu_log_init(&inst->log);

	pmu->name = kasprintf(GFP_KERNEL, "%s%s", prefix ?: "", name);
	if (!pmu->name || setup_instance(inst))
		err = fwpmu_no_memory(driver->module);
	else if (!fwpmu_name_ok(pmu->name, strlen(pmu->name)))
		err = fwpmu_load_error(driver->module, -EINVAL,
				       "'%.64s' is no name for a PMU: use letters, digits and _",
				       pmu->name);
	else
		return pmu;

	fwpmu_pmu_destroy(pmu);
	return ERR_PTR(err);
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_create);

static int register_locked(struct fwpmu_instance *inst)
{
	struct fwpmu_pmu *pmu = &inst->pub;
	struct module *module = pmu->driver->module;
	int err;

	/*
	 * Not EEXIST, which modprobe takes for "already loaded" and hides.
	 * fwpmu status looks for the words "is taken: ".
	 */
	if (name_is_taken(pmu->name))
		return fwpmu_load_error(module, -EBUSY, "the PMU name %s is taken: %s",
					pmu->name, pmu->driver->way_out);

	err = fwpmu_files_finish(inst) ?: perf_pmu_register(&pmu->pmu, pmu->name, -1);
	if (err)
		return fwpmu_load_error(module, err, "cannot register %s (%pe)",
					pmu->name, ERR_PTR(err));

	inst->registered = true;
	fwpmu_load_error_clear(module);
	return 0;
}

/**
 * fwpmu_pmu_register() - hand a PMU to perf
 * @pmu: a PMU that has all its files
 *
 * Events can be opened once the driver has finished loading.
 *
 * Return: 0, or a negative errno after fwpmu_load_error(); -EBUSY if the name
 * is taken.  The PMU has to be destroyed either way.
 */
int fwpmu_pmu_register(struct fwpmu_pmu *pmu)
{
	int err;

	if (!fwpmu_is(pmu, FWPMU_CPU_LOCAL | FWPMU_OWN_CALLBACKS))
		fwpmu_owners_add(to_instance(pmu));

	mutex_lock(&names_lock);
	err = register_locked(to_instance(pmu));
	mutex_unlock(&names_lock);
	return err;
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_register);

/**
 * fwpmu_pmu_destroy() - unregister a PMU if need be, and free it
 * @pmu: the PMU; NULL and an ERR_PTR() are ignored
 *
 * Context: The driver's exit, or its failing init: no event is open then.
 */
void fwpmu_pmu_destroy(struct fwpmu_pmu *pmu)
{
	struct fwpmu_instance *inst;

	if (IS_ERR_OR_NULL(pmu))
		return;

	inst = to_instance(pmu);
	fwpmu_owners_remove(inst);
	if (inst->registered)
		perf_pmu_unregister(&pmu->pmu);
	if (inst->batches)
		fwpmu_checkpoints_remove(inst);
	fwpmu_log_exit(&inst->log);

	fwpmu_files_free(inst);
	free_percpu(inst->batches);
	free_cpumask_var(inst->owners);
	free_percpu(inst->stats);
	kfree(pmu->name);
	kfree(inst);
}
EXPORT_SYMBOL_GPL(fwpmu_pmu_destroy);
