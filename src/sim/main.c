// SPDX-License-Identifier: GPL-2.0
/*
 * Simulated firmware for the fwpmu drivers, steered through debugfs.  It
 * shares no encoder or parser with them, or a misreading would cancel out.
 */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/module.h>

#include "sim.h"

#define SIM_MAX_CORES	2048

static bool frozen;
module_param(frozen, bool, 0);
MODULE_PARM_DESC(frozen, "Counters move only when told");

module_param_named(cores, sim_cores, uint, 0444);
MODULE_PARM_DESC(cores, "Cores of the simulated machine (default 8)");

static struct sim_model *const models[] = {
	&sim_kvm_hv,
	&sim_hv_gpci,	/* before the files that start a partition, and gone after them */
	&sim_hv_24x7,
	&sim_imc,
	&sim_cpum_cf,
};

static struct dentry *sim_dir;

static void catch_up(void)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(models); i++)
		if (models[i]->catch_up)
			models[i]->catch_up();
}

static int frozen_show(struct seq_file *file)
{
	seq_printf(file, "%d\n", sim_clock_frozen());
	return 0;
}

static int frozen_store(char *line)
{
	u64 value;

	if (kstrtou64(line, 0, &value) || value > 1)
		return -EINVAL;
	sim_clock_freeze(value);
	catch_up();
	return 0;
}

static int advance_store(char *line)
{
	u64 ns;
	int err;

	if (kstrtou64(line, 0, &ns))
		return -EINVAL;
	catch_up();
	err = sim_clock_step(ns);
	catch_up();
	return err;
}

static const struct sim_control clock_controls[] = {
	{ "frozen", frozen_show, frozen_store },
	{ "advance", NULL, advance_store },
};

static void model_remove(struct sim_model *model)
{
	debugfs_remove_recursive(model->dir);
	if (model->exit)
		model->exit(model);
}

static int model_start(struct sim_model *model)
{
	int err;

	model->dir = debugfs_create_dir(model->name, sim_dir);
	sim_faults_init(model);

	err = model->init ? model->init(model) : 0;
	if (err) {
		debugfs_remove_recursive(model->dir);
		return err;
	}
	sim_counter_create_files(model);

	err = fwpmu_backend_register(model->backend);
	if (err)
		model_remove(model);
	return err;
}

static void stop_models(size_t count)
{
	while (count--) {
		fwpmu_backend_unregister(models[count]->backend);
		model_remove(models[count]);
	}
	debugfs_remove_recursive(sim_dir);
}

static int __init fwpmu_sim_init(void)
{
	size_t i;
	int err;

	if (!sim_cores || sim_cores > SIM_MAX_CORES)
		return fwpmu_load_error(THIS_MODULE, -EINVAL, "cores= must be 1 to %u",
					SIM_MAX_CORES);

	sim_dir = debugfs_create_dir(KBUILD_MODNAME, NULL);
	if (IS_ERR(sim_dir))
		return fwpmu_load_error(THIS_MODULE, PTR_ERR(sim_dir),
					"cannot use debugfs (%pe)", sim_dir);

	sim_clock_freeze(frozen);

	for (i = 0; i < ARRAY_SIZE(models); i++) {
		err = model_start(models[i]);
		if (err) {
			stop_models(i);
			return fwpmu_load_error(THIS_MODULE, err, "cannot simulate %s (%pe)",
						models[i]->name, ERR_PTR(err));
		}
	}

	/* These reach into the models, so they come last.  An open one pins the module. */
	sim_create_controls(sim_dir, clock_controls, ARRAY_SIZE(clock_controls));
	debugfs_create_x16("processor", 0600, sim_dir, &sim_processor);

	pr_notice("fwpmu drivers that load from now on report simulated numbers\n");
	return 0;
}

static void __exit fwpmu_sim_exit(void)
{
	stop_models(ARRAY_SIZE(models));
}

module_init(fwpmu_sim_init);
module_exit(fwpmu_sim_exit);

MODULE_DESCRIPTION("Simulated Power and Z firmware for the fwpmu drivers");
MODULE_LICENSE("GPL");
