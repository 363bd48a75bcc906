/* SPDX-License-Identifier: GPL-2.0 */
/* What the files of the simulated counter facility offer each other. */
#ifndef FWPMU_SIM_CPUM_CF_H
#define FWPMU_SIM_CPUM_CF_H

#include <fwpmu/seam_cpum_cf.h>

#include "../sim.h"

#define SIM_CF_ALERT_MT_LOSS		0x8000
#define SIM_CF_ALERT_AUTHORIZATION	0x0080
#define SIM_CF_ALERT_LOSS		0x0040

/**
 * struct sim_cf_config - the machine; each field has a file of its own
 * @cfvn: first version number
 * @csvn: second version number
 * @type: machine type
 * @authorized: mask of the sets that may be used
 * @missing: counters that the extended set lacks at its end
 * @speed: cycles a microsecond
 * @smt: the MT-diagnostic set runs
 * @stcctm: facility 142 is installed
 * @lcctl_traps: LCCTL of an unauthorized set is an exception, not cc 3
 * @alerts: measurement alerts are delivered
 */
struct sim_cf_config {
	u16 cfvn;
	u16 csvn;
	u16 type;
	u16 authorized;
	u16 missing;
	u16 speed;
	bool smt;
	bool stcctm;
	bool lcctl_traps;
	bool alerts;
};

/* cpu.c */
extern struct sim_cf_config sim_cf_config;
extern const struct fwpmu_cpum_cf_cpu sim_cf_cpu;

int sim_cf_cpus_init(struct sim_model *model);
void sim_cf_cpus_exit(void);
int sim_cf_cpus_show(struct seq_file *m);
int sim_cf_get(const struct sim_counter *counter, u64 *value);
int sim_cf_add(const struct sim_counter *counter, u64 delta);
int sim_cf_set_rate(const struct sim_counter *counter, u64 rate);
void sim_cf_apply_alert(unsigned int cpu, u32 alert);

/* trap.c: true if the CPU's own instructions now reach the model. */
bool sim_cf_trap_init(void);
void sim_cf_trap_exit(void);

#endif /* FWPMU_SIM_CPUM_CF_H */
