// SPDX-License-Identifier: GPL-2.0
/*
 * IBM Z's CPU-measurement counter facility: the PMUs cpum_cf and cpum_cf_diag,
 * and /dev/hwctr.  Each CPU has up to five sets of 64-bit counters with fixed
 * functions.  They raise no interrupt, so there is no sampling by count.
 */
#include <linux/module.h>
#include <linux/percpu.h>

#include "cpum_cf.h"

#define FACILITY_PROGRAM_PARAMETER	40
#define FACILITY_COUNTERS		67
#define FACILITY_STCCTM			142

struct cf_facility cf_facility;

static int cf_attach(void)
{
	const struct fwpmu_cpum_cf_backend *real = NULL, *machine;
	const struct fwpmu_backend *backend;

	if (IS_ENABLED(CONFIG_S390))
		real = &cf_s390_backend;
	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_CPUM_CF, real ? &real->backend : NULL,
				    "an IBM Z machine");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	machine = container_of(backend, struct fwpmu_cpum_cf_backend, backend);
	if (!machine->facility(FACILITY_PROGRAM_PARAMETER) ||
	    !machine->facility(FACILITY_COUNTERS)) {
		fwpmu_backend_put(backend);
		return fwpmu_load_error(THIS_MODULE, -ENODEV,
					"this machine has no CPU-measurement counter facility (bits 40 and 67)");
	}

	cf_facility.backend = machine;
	cf_facility.cpu = real && !machine->cpu ? real->cpu : machine->cpu;
	cf_facility.has_stcctm = machine->facility(FACILITY_STCCTM);
	cf_facility.machine.type = machine->type();
	cf_facility.machine.speed = cf_facility.cpu->speed();
	return 0;
}

static int cf_counting_init(void)
{
	struct fwpmu_pmu *pmu;
	int err;

	pmu = fwpmu_pmu_create(&cf_counting_driver, &cf_facility.backend->backend, "", "cpum_cf");
	if (IS_ERR(pmu))
		return PTR_ERR(pmu);
	cf_facility.pmu = pmu;

	err = cf_control_probe() ?: cf_names_add(pmu) ?: fwpmu_pmu_register(pmu);
	if (err)
		fwpmu_pmu_destroy(pmu);
	return err;
}

static int __init fwpmu_cpum_cf_init(void)
{
	int err;

	err = cf_attach();
	if (err)
		return err;

	cf_facility.scratch = alloc_percpu(struct cf_scratch);
	if (!cf_facility.scratch) {
		err = fwpmu_no_memory(THIS_MODULE);
		goto detach;
	}
	/* Holding the name cpum_cf is what makes the control words ours. */
	err = cf_counting_init();
	if (err)
		goto free_scratch;
	err = cf_control_init();
	if (err)
		goto exit_counting;
	err = cf_service_level_init();
	if (err)
		goto exit_control;
	err = cf_diag_init();
	if (err)
		goto exit_service_level;
	/* Last, since an open file would outlive a load that fails. */
	err = cf_hwctr_init();
	if (err)
		goto exit_diag;
	return 0;

exit_diag:
	cf_diag_exit();
exit_service_level:
	cf_service_level_exit();
exit_control:
	cf_control_exit();
exit_counting:
	fwpmu_pmu_destroy(cf_facility.pmu);
free_scratch:
	free_percpu(cf_facility.scratch);
detach:
	fwpmu_backend_put(&cf_facility.backend->backend);
	return err;
}
module_init(fwpmu_cpum_cf_init);

static void __exit fwpmu_cpum_cf_exit(void)
{
	cf_hwctr_exit();
	cf_diag_exit();
	cf_service_level_exit();
	cf_control_exit();
	fwpmu_pmu_destroy(cf_facility.pmu);
	free_percpu(cf_facility.scratch);
	fwpmu_backend_put(&cf_facility.backend->backend);
}
module_exit(fwpmu_cpum_cf_exit);

MODULE_DESCRIPTION("IBM Z CPU-measurement counter facility: cpum_cf, cpum_cf_diag and /dev/hwctr");
MODULE_LICENSE("GPL");
