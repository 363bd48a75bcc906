/* SPDX-License-Identifier: GPL-2.0 */
/* The facility, and how each part of fwpmu_cpum_cf comes and goes. */
#ifndef CPUM_CF_H
#define CPUM_CF_H

#include <fwpmu/core.h>
#include <fwpmu/seam_cpum_cf.h>

#include "extended_names.h"
#include "sets.h"
#include "span.h"

#define CF_WAY_OUT	"boot with initcall_blacklist=cpum_cf_init,cpumf_pmu_init"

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

/* facility.c */
extern struct cf_facility cf_facility;

int cf_facility_attach(void);
void cf_facility_detach(void);

/* alert.c */
int cf_alerts_init(void);
void cf_alerts_exit(void);

/* hotplug.c */
int cf_hotplug_init(void);
void cf_hotplug_exit(void);

/* counting.c */
extern const struct fwpmu_driver cf_counting_driver;

/* names.c */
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
