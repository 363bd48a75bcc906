/* SPDX-License-Identifier: GPL-2.0 */
/* The seam under cpum_cf: IBM Z's CPU-measurement counter facility. */
#ifndef FWPMU_SEAM_CPUM_CF_H
#define FWPMU_SEAM_CPUM_CF_H

#include <linux/types.h>
#include <fwpmu/backend.h>

#define FWPMU_SEAM_CPUM_CF	"cpum_cf"

/**
 * struct fwpmu_cpum_cf_cpu - what the executing CPU does
 * @qctri: query counter information, into 64 aligned bytes
 * @lcctl: load the counter-set controls
 * @ecctr: extract one counter
 * @stcctm: store the first @count counters of the set that @m3 names
 * @tod: the time-of-day clock, 4096 units a microsecond since 1900
 * @tod_base: its value at boot
 * @speed: cycles a microsecond, or 0 if unknown
 *
 * The four instructions return their condition code, or -EINVAL after a
 * program exception.  Nothing here sleeps or may be called in an NMI.
 */
struct fwpmu_cpum_cf_cpu {
	int (*qctri)(void *block);
	int (*lcctl)(u64 controls);
	int (*ecctr)(u64 number, u64 *value);
	int (*stcctm)(unsigned int m3, u64 count, __be64 *values);
	u64 (*tod)(void);
	u64 (*tod_base)(void);
	u32 (*speed)(void);
};

/* Runs on the CPU concerned with interrupts off, and gets the alert's bits. */
typedef void fwpmu_cpum_cf_alert_t(u32 alerts);

/**
 * struct fwpmu_cpum_cf_backend - the machine
 * @backend: the common part
 * @cpu: its CPUs; on s390 NULL stands for executing the instructions natively
 * @facility: is this facility bit set?
 * @type: the machine type, such as 0x8561
 * @listen: deliver measurement alerts to a handler.  May sleep
 * @unlisten: stop that, and wait for handlers that are running
 */
struct fwpmu_cpum_cf_backend {
	struct fwpmu_backend backend;
	const struct fwpmu_cpum_cf_cpu *cpu;
	bool (*facility)(unsigned int bit);
	u16 (*type)(void);
	int (*listen)(fwpmu_cpum_cf_alert_t *handler);
	void (*unlisten)(void);
};

#endif /* FWPMU_SEAM_CPUM_CF_H */
