/* SPDX-License-Identifier: GPL-2.0 */
/* What the files of fwpmu_cpum_cf offer each other. */
#ifndef CPUM_CF_H
#define CPUM_CF_H

#include <fwpmu/core.h>
#include <fwpmu/seam_cpum_cf.h>

#include "rules.h"
#include "span.h"

/* Tries for an instruction that has no caller in the core to repeat it */
#define CF_TRIES	4

#define CF_WAY_OUT	"boot with initcall_blacklist=cpum_cf_init,cpumf_pmu_init"

#define CF_ALERT_MT_DATA_LOST	0x8000
#define CF_ALERT_AUTH_CHANGED	0x0080
#define CF_ALERT_DATA_LOST	0x0040

/**
 * struct cf_scratch - a CPU's buffers, for use with interrupts off
 * @fetched: a set for counting events, which writing a sample may read
 * @set: a set for diag events
 * @sample: their raw data
 */
struct cf_scratch {
	u64 fetched[CF_SET_MAX];
	u64 set[CF_SET_MAX];
	__be64 sample[CF_SAMPLE_MAX / sizeof(__be64)];
};

/**
 * struct cf_facility - the counter facility; constant once the driver is up
 * @backend: the machine
 * @cpu: its instructions
 * @machine: its versions and sizes
 * @has_stcctm: it can store a whole set at once
 * @scratch: buffers
 * @pmu: cpum_cf, which also accounts for the controls and for /dev/hwctr
 */
struct cf_facility {
	const struct fwpmu_cpum_cf_backend *backend;
	const struct fwpmu_cpum_cf_cpu *cpu;
	struct cf_machine machine;
	bool has_stcctm;
	struct cf_scratch __percpu *scratch;
	struct fwpmu_pmu *pmu;
};

extern struct cf_facility cf_facility;

/* control.c */
int cf_control_probe(void);
int cf_control_init(void);
void cf_control_exit(void);
u16 cf_authorized(u16 *usable);

/* ... for the executing CPU, with interrupts off */
void cf_sets_get(u16 sets);
void cf_sets_put(u16 sets);
int cf_sets_commit(void);
void cf_sets_recheck(void);
int cf_set_status(enum cf_set set);
u64 cf_set_epoch(enum cf_set set);
unsigned int cf_auth_changes(void);
int cf_read_counter(const struct cf_counter *counter, u64 *value);
int cf_read_counters(struct fwpmu_pmu *pmu, enum cf_set set, unsigned int count,
		     u64 *values);
int cf_read_set(struct fwpmu_pmu *pmu, enum cf_set set, u64 *values);

/* counting.c */
extern const struct fwpmu_driver cf_counting_driver;

/* names.c, extended_names.c */
struct cf_name {
	u16 number;
	const char *name;
};

struct cf_model_names {
	u16 types[2];
	const struct cf_name *names;
	unsigned int count;
};

/* Ends with an empty entry. */
extern const struct cf_model_names cf_extended_names[];

int cf_names_add(struct fwpmu_pmu *pmu);

/* diag.c */
int cf_diag_init(void);
void cf_diag_exit(void);

/* hwctr.c */
int cf_hwctr_init(void);
void cf_hwctr_exit(void);
void cf_hwctr_cpu_up(void);
void cf_hwctr_cpu_down(void);

/* service_level.c */
int cf_service_level_init(void);
void cf_service_level_exit(void);

/* s390.c, and nothing elsewhere */
extern const struct fwpmu_cpum_cf_backend cf_s390_backend;

#endif /* CPUM_CF_H */
