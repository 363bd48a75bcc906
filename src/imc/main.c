// SPDX-License-Identifier: GPL-2.0
/*
 * The nest PMUs of In-Memory Collection (IMC) on bare-metal Power machines.
 *
 * Microcode on each chip accumulates the counts of memory controllers, buses
 * and links in a window of ordinary memory, as 64-bit words, and the device
 * tree names them.  There is one PMU for each unit and one count for each
 * chip.  Nothing interrupts, filters or runs out of slots, so there is no
 * sampling and no multiplexing.  Core, thread and trace units need OPAL calls
 * that modules cannot make, and are left out.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>
#include <linux/sched.h>

#include "imc.h"

/* A ruined tree must not flood the log. */
#define IMC_MAX_REPORTS	100

FWPMU_PREFIX_PARAM(prefix);

static struct imc_machine imc_machine;

static void imc_log_report(struct imc_catalog *catalog, const char *message)
{
	static unsigned int reports;

	if (++reports <= IMC_MAX_REPORTS)
		pr_warn("%s\n", message);
	else if (reports == IMC_MAX_REPORTS + 1)
		pr_warn("further faults of the device tree are not shown\n");
}

static int __init imc_add_units(struct imc_machine *machine, struct imc_catalog *catalog)
{
	struct imc_unit_desc desc = {};
	int err = imc_catalog_open(catalog);

	if (err == -E2BIG)
		return fwpmu_load_error(THIS_MODULE, err,
					"the IMC catalog has more than %d events and windows",
					IMC_CATALOG_LIMIT);
	if (err)
		return fwpmu_load_error(THIS_MODULE, err,
					"the device tree has no IMC catalog (/imc-counters)");

	while (imc_next_unit(catalog, &desc)) {
		err = imc_unit_add(machine, catalog, &desc);
		if (err)
			return err;
		cond_resched();
	}
	if (list_empty(&machine->units))
		return fwpmu_load_error(THIS_MODULE, -ENODEV,
					"the IMC catalog has no usable nest unit");
	return 0;
}

static int __init imc_probe(struct imc_machine *machine)
{
	struct imc_catalog catalog = { .report = imc_log_report };
	const char *fault = "out of memory";
	struct imc_unit *unit;
	int err;

	catalog.tree = machine->backend->tree(&fault);
	if (IS_ERR(catalog.tree))
		return fwpmu_load_error(THIS_MODULE, PTR_ERR(catalog.tree),
					"cannot use the %s's device tree: %s",
					machine->backend->backend.name, fault);

	err = imc_add_units(machine, &catalog);
	if (err)
		return err;

	list_for_each_entry(unit, &machine->units, node) {
		err = fwpmu_pmu_register(unit->pmu);
		if (err)
			return err;
	}

	if (catalog.not_nest)
		pr_info("core, thread and trace units skipped (%u): only the built-in driver can make their OPAL calls\n",
			catalog.not_nest);
	return 0;
}

static void imc_remove(struct imc_machine *machine)
{
	struct imc_unit *unit, *next;
	struct imc_engine *engine;
	unsigned long address;

	xa_for_each(&machine->engines, address, engine)
		imc_engine_restore(engine);

	list_for_each_entry_safe_reverse(unit, next, &machine->units, node)
		imc_unit_free(unit);

	xa_for_each(&machine->engines, address, engine)
		imc_engine_free(engine);
	xa_destroy(&machine->engines);

	fwpmu_backend_put(&machine->backend->backend);
}

static int __init imc_init(void)
{
	struct imc_machine *machine = &imc_machine;
	const struct fwpmu_backend *backend;
	int err;

	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_IMC, imc_powernv_backend(),
				    "a bare-metal Power (PowerNV) machine");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	machine->backend = container_of(backend, struct fwpmu_imc_backend, backend);
	machine->prefix = prefix;
	machine->shared = *prefix;
	INIT_LIST_HEAD(&machine->units);
	xa_init(&machine->engines);

	err = imc_probe(machine);
	if (err)
		imc_remove(machine);
	return err;
}
module_init(imc_init);

static void __exit imc_exit(void)
{
	imc_remove(&imc_machine);
}
module_exit(imc_exit);

MODULE_DESCRIPTION("Nest In-Memory Collection (IMC) PMUs of PowerNV machines");
MODULE_LICENSE("GPL");
