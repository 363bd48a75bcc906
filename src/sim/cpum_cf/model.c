// SPDX-License-Identifier: GPL-2.0
/* The simulated counter facility: the machine, its alerts and its files. */
#include <linux/cpu.h>
#include <linux/module.h>
#include <linux/smp.h>

#include "facility.h"

/* Guards the two below, and orders writes to the files. */
static DEFINE_MUTEX(sim_cf_lock);
static bool attached;
static fwpmu_cpum_cf_alert_t *listener;

static int sim_cf_attach(void)
{
	mutex_lock(&sim_cf_lock);
	attached = true;
	mutex_unlock(&sim_cf_lock);
	return 0;
}

static void sim_cf_detach(void)
{
	mutex_lock(&sim_cf_lock);
	attached = false;
	mutex_unlock(&sim_cf_lock);
}

static int sim_cf_listen(fwpmu_cpum_cf_alert_t *handler)
{
	mutex_lock(&sim_cf_lock);
	listener = handler;
	mutex_unlock(&sim_cf_lock);
	return 0;
}

static void sim_cf_unlisten(void)
{
	sim_cf_listen(NULL);
}

static bool sim_cf_facility(unsigned int bit)
{
	return bit == 40 || bit == 67 || (bit == 142 && sim_cf_config.stcctm);
}

static u16 sim_cf_type(void)
{
	return sim_cf_config.type;
}

static struct fwpmu_cpum_cf_backend sim_cf_backend = {
	.backend = {
		SIM_BACKEND(FWPMU_SEAM_CPUM_CF),
		.attach = sim_cf_attach,
		.detach = sim_cf_detach,
	},
	.facility	= sim_cf_facility,
	.type		= sim_cf_type,
	.listen		= sim_cf_listen,
	.unlisten	= sim_cf_unlisten,
};

static void alert_this_cpu(void *data)
{
	u32 alert = *(u32 *)data;

	sim_cf_apply_alert(smp_processor_id(), alert);
	if (listener && READ_ONCE(sim_cf_config.alerts))
		listener(alert);
}

static void alert_cpus(const struct cpumask *cpus, u32 alert)
{
	unsigned int cpu;

	lockdep_assert_held(&sim_cf_lock);
	cpus_read_lock();
	on_each_cpu_mask(cpus, alert_this_cpu, &alert, true);
	for_each_cpu(cpu, cpus)
		if (!cpu_online(cpu))
			sim_cf_apply_alert(cpu, alert);
	cpus_read_unlock();
}

static int version_show(struct seq_file *m)
{
	seq_printf(m, "%u.%u\n", sim_cf_config.cfvn, sim_cf_config.csvn);
	return 0;
}

static int version_store(char *line)
{
	const char *first = strsep(&line, ".");
	u16 cfvn, csvn;

	if (!line || kstrtou16(first, 10, &cfvn) || kstrtou16(line, 10, &csvn))
		return -EINVAL;
	sim_cf_config.cfvn = cfvn;
	sim_cf_config.csvn = csvn;
	return 0;
}

static int machine_show(struct seq_file *m)
{
	seq_printf(m, "%04x\n", sim_cf_config.type);
	return 0;
}

static int machine_store(char *line)
{
	return kstrtou16(line, 16, &sim_cf_config.type);
}

static int smt_show(struct seq_file *m)
{
	seq_printf(m, "%d\n", sim_cf_config.smt);
	return 0;
}

static int smt_store(char *line)
{
	return kstrtobool(line, &sim_cf_config.smt);
}

static int stcctm_show(struct seq_file *m)
{
	seq_printf(m, "%d\n", sim_cf_config.stcctm);
	return 0;
}

static int stcctm_store(char *line)
{
	return kstrtobool(line, &sim_cf_config.stcctm);
}

static int authorization_show(struct seq_file *m)
{
	seq_printf(m, "%04x\n", READ_ONCE(sim_cf_config.authorized));
	return 0;
}

static int authorization_store(char *line)
{
	u16 sets;
	int err = kstrtou16(line, 16, &sets);

	if (err)
		return err;
	WRITE_ONCE(sim_cf_config.authorized, sets);
	alert_cpus(cpu_possible_mask, SIM_CF_ALERT_AUTHORIZATION);
	return 0;
}

static int lose(const char *line, u32 alert)
{
	unsigned int cpu;

	if (kstrtouint(line, 10, &cpu) || cpu >= nr_cpu_ids || !cpu_possible(cpu))
		return -EINVAL;
	alert_cpus(cpumask_of(cpu), alert);
	return 0;
}

static int lose_data_store(char *line)
{
	return lose(line, SIM_CF_ALERT_LOSS);
}

static int lose_mt_data_store(char *line)
{
	return lose(line, SIM_CF_ALERT_MT_LOSS);
}

/* The first four describe what cannot change under a driver. */
static const struct sim_control sim_cf_controls[] = {
	{ "version",	   version_show,       version_store,	    &sim_cf_lock, &attached },
	{ "machine",	   machine_show,       machine_store,	    &sim_cf_lock, &attached },
	{ "smt",	   smt_show,	       smt_store,	    &sim_cf_lock, &attached },
	{ "stcctm",	   stcctm_show,	       stcctm_store,	    &sim_cf_lock, &attached },
	{ "authorization", authorization_show, authorization_store, &sim_cf_lock },
	{ "lose_data",	   NULL,	       lose_data_store,	    &sim_cf_lock },
	{ "lose_mt_data",  NULL,	       lose_mt_data_store,  &sim_cf_lock },
	{ "cpus",	   sim_cf_cpus_show },
};

static int sim_cf_init(struct sim_model *model)
{
	int err;

	err = sim_cf_cpus_init(model);
	if (err)
		return err;
	sim_cf_backend.cpu = sim_cf_trap_init() ? NULL : &sim_cf_cpu;

	sim_create_controls(model->dir, sim_cf_controls, ARRAY_SIZE(sim_cf_controls));
	debugfs_create_u16("speed", 0600, model->dir, &sim_cf_config.speed);
	debugfs_create_u16("missing", 0600, model->dir, &sim_cf_config.missing);
	debugfs_create_bool("lcctl_traps", 0600, model->dir, &sim_cf_config.lcctl_traps);
	debugfs_create_bool("alerts", 0600, model->dir, &sim_cf_config.alerts);
	return 0;
}

static void sim_cf_exit(struct sim_model *model)
{
	if (!sim_cf_backend.cpu)
		sim_cf_trap_exit();
	sim_cf_cpus_exit();
}

struct sim_model sim_cpum_cf = {
	.name		= "cpum_cf",
	.backend	= &sim_cf_backend.backend,
	.failure	= 3,
	.init		= sim_cf_init,
	.exit		= sim_cf_exit,
	.get		= sim_cf_get,
	.add		= sim_cf_add,
	.set_rate	= sim_cf_set_rate,
};
