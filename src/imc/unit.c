// SPDX-License-Identifier: GPL-2.0
/* Turns the description of a unit into mapped windows and a PMU with files. */
#include <linux/cpumask.h>
#include <linux/slab.h>

#include "imc.h"

#define IMC_PMU_NAME_SIZE	(IMC_STEM_MAX + sizeof("nest__4294967295_imc"))

static void imc_window_free(const struct imc_machine *machine, struct imc_window *window)
{
	machine->backend->unmap(window->counters);
	kfree(window);
}

static int imc_window_add(struct imc_unit *unit, const struct imc_chip_desc *chip)
{
	struct imc_machine *machine = unit->machine;
	struct imc_window *window = kzalloc(sizeof(*window), GFP_KERNEL);
	int err;

	if (!window)
		return -ENOMEM;

	window->chip = chip->id;
	window->counters = machine->backend->map(chip->address, unit->layout.size);
	if (IS_ERR(window->counters)) {
		err = PTR_ERR(window->counters);
		kfree(window);
		return err;
	}

	if (unit->layout.control != IMC_NO_CONTROL)
		window->engine = imc_engine_find(machine, chip->id, chip->address,
						 unit->layout.control);
	err = PTR_ERR_OR_ZERO(window->engine);
	if (!err)
		err = xa_insert(&unit->windows, chip->id, window, GFP_KERNEL);
	if (err)
		imc_window_free(machine, window);
	return err;
}

/* Any error but -ENOMEM is the tree's, and has been reported. */
static int imc_map_windows(struct imc_unit *unit, struct imc_catalog *catalog,
			   const struct imc_unit_desc *desc)
{
	struct imc_chip_desc chip = {};
	int err = 0;

	while (!err && imc_next_chip(catalog, desc, &chip)) {
		if (xa_load(&unit->windows, chip.id)) {
			imc_report(catalog, desc, NULL, "skipped: chip %d is listed twice", chip.id);
			return -EINVAL;
		}
		err = imc_window_add(unit, &chip);
	}
	if (err && err != -ENOMEM)
		imc_report(catalog, desc, NULL,
			   "skipped: chip %d has no firmware memory at %#llx, size %#x",
			   chip.id, chip.address, unit->layout.size);
	return err;
}

static struct imc_unit *imc_unit_named(struct imc_machine *machine, const char *name)
{
	size_t skip = strlen(machine->prefix);
	struct imc_unit *unit;

	list_for_each_entry(unit, &machine->units, node)
		if (!strcmp(unit->pmu->name + skip, name))
			return unit;
	return NULL;
}

/* The first of several units with one name keeps it; the next gets "_2". */
static void imc_choose_name(struct imc_machine *machine, struct imc_catalog *catalog,
			    const struct imc_unit_desc *desc, char *name)
{
	const char *suffix = desc->ima ? "" : "_imc";
	struct imc_unit *first;

	snprintf(name, IMC_PMU_NAME_SIZE, "nest_%s%s", desc->stem, suffix);
	first = imc_unit_named(machine, name);
	if (!first)
		return;

	do {
		snprintf(name, IMC_PMU_NAME_SIZE, "nest_%s_%u%s", desc->stem,
			 ++first->namesakes + 1, suffix);
	} while (imc_unit_named(machine, name));
	imc_report(catalog, desc, NULL, "an earlier unit has this name, so its PMU is %s%s",
		   machine->prefix, name);
}

static int imc_add_formats(struct fwpmu_pmu *pmu, bool ima)
{
	if (ima)
		return fwpmu_pmu_add_file(pmu, "format", "event", "config:0-20");

	return fwpmu_pmu_add_file(pmu, "format", "event", "config:0-61") ?:
	       fwpmu_pmu_add_file(pmu, "format", "offset", "config:0-31") ?:
	       fwpmu_pmu_add_file(pmu, "format", "rvalue", "config:32") ?:
	       fwpmu_pmu_add_file(pmu, "format", "mode", "config:33-40");
}

static int imc_add_events(struct fwpmu_pmu *pmu, struct imc_catalog *catalog,
			  const struct imc_unit_desc *desc)
{
	struct imc_unit *unit = pmu->priv;
	struct imc_event_desc event = {};
	int err;

	while (imc_next_event(catalog, desc, &event)) {
		if (!event.code && !desc->ima)
			unit->machine->no_update_count = true;

		err = fwpmu_pmu_add_file(pmu, "events", event.name, "event=0x%x", event.code);
		if (err == -EEXIST) {
			imc_report(catalog, desc, &event, "skipped: an earlier event has its name");
			continue;
		}

		err = err ?: fwpmu_pmu_add_property(pmu, event.name, "scale", event.scale) ?:
			     fwpmu_pmu_add_property(pmu, event.name, "unit", event.unit);
		if (err)
			return err;
	}
	return 0;
}

/* chips/ID lists the CPUs of a chip, so that tools can label what they count. */
static int imc_add_chips(struct imc_unit *unit)
{
	struct imc_window *window;
	cpumask_var_t cpus;
	unsigned long chip;
	unsigned int cpu;
	char name[12];
	int err = 0;

	if (!alloc_cpumask_var(&cpus, GFP_KERNEL))
		return -ENOMEM;

	xa_for_each(&unit->windows, chip, window) {
		cpumask_clear(cpus);
		for_each_present_cpu(cpu)
			if (unit->machine->backend->cpu_chip(cpu) == (int)chip)
				cpumask_set_cpu(cpu, cpus);

		snprintf(name, sizeof(name), "%d", (int)chip);
		err = fwpmu_pmu_add_file(unit->pmu, "chips", name, "%*pbl", cpumask_pr_args(cpus));
		if (err)
			break;
	}
	free_cpumask_var(cpus);
	return err;
}

static int imc_make_pmu(struct imc_unit *unit, struct imc_catalog *catalog,
			const struct imc_unit_desc *desc)
{
	struct imc_machine *machine = unit->machine;
	char name[IMC_PMU_NAME_SIZE];
	struct imc_window *window;
	struct fwpmu_pmu *pmu;
	unsigned long chip;
	int err;

	imc_choose_name(machine, catalog, desc, name);
	pmu = fwpmu_pmu_create(&imc_driver, &machine->backend->backend, machine->prefix, name);
	if (IS_ERR(pmu))
		return PTR_ERR(pmu);

	pmu->priv = unit;
	unit->pmu = pmu;
	xa_for_each(&unit->windows, chip, window)
		window->pmu = pmu;

	err = imc_add_formats(pmu, desc->ima) ?: imc_add_events(pmu, catalog, desc) ?:
	      imc_add_chips(unit);
	return fwpmu_pmu_files_error(pmu, err);
}

/**
 * imc_unit_add() - add a unit to the machine, ready to be registered
 * @machine: the machine
 * @catalog: where the unit is from
 * @desc: the unit
 *
 * Return: 0, also if the unit had to be skipped; or an error that ends the
 * load and has been logged.
 */
int imc_unit_add(struct imc_machine *machine, struct imc_catalog *catalog,
		 const struct imc_unit_desc *desc)
{
	struct imc_unit *unit = kzalloc(sizeof(*unit), GFP_KERNEL);
	int err;

	if (!unit)
		return fwpmu_no_memory(THIS_MODULE);

	unit->machine = machine;
	unit->layout = desc->layout;
	xa_init(&unit->windows);

	err = imc_map_windows(unit, catalog, desc);
	if (err) {
		imc_unit_free(unit);
		return err == -ENOMEM ? fwpmu_no_memory(THIS_MODULE) : 0;
	}

	err = imc_make_pmu(unit, catalog, desc);
	if (err)
		imc_unit_free(unit);
	else
		list_add_tail(&unit->node, &machine->units);
	return err;
}

void imc_unit_free(struct imc_unit *unit)
{
	struct imc_window *window;
	unsigned long chip;

	fwpmu_pmu_destroy(unit->pmu);
	xa_for_each(&unit->windows, chip, window)
		imc_window_free(unit->machine, window);
	xa_destroy(&unit->windows);
	kfree(unit);
}
