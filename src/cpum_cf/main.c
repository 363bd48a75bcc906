// SPDX-License-Identifier: GPL-2.0
/*
 * IBM Z's CPU-measurement counter facility: the PMUs cpum_cf and cpum_cf_diag,
 * and /dev/hwctr.  Each CPU has up to five sets of 64-bit counters with fixed
 * functions.  They raise no interrupt, so there is no sampling by count.
 */
#include <linux/module.h>

#include "control.h"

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

	err = cf_facility_attach();
	if (err)
		return err;

	/* Holding the name cpum_cf is what makes the control words ours. */
	err = cf_counting_init();
	if (err)
		goto detach;
	err = cf_hotplug_init();
	if (err)
		goto exit_counting;
	err = cf_alerts_init();
	if (err)
		goto exit_hotplug;
	/* An earlier kernel may have left sets running. */
	cf_sets_recheck_all_cpus();
	err = cf_service_level_init();
	if (err)
		goto exit_alerts;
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
exit_alerts:
	cf_alerts_exit();
exit_hotplug:
	cf_hotplug_exit();
exit_counting:
	fwpmu_pmu_destroy(cf_facility.pmu);
detach:
	cf_facility_detach();
	return err;
}
module_init(fwpmu_cpum_cf_init);

static void __exit fwpmu_cpum_cf_exit(void)
{
	cf_hwctr_exit();
	cf_diag_exit();
	cf_service_level_exit();
	cf_alerts_exit();
	cf_hotplug_exit();
	/* A set still runs where its last user's LCCTL failed. */
	cf_sets_recheck_all_cpus();
	fwpmu_pmu_destroy(cf_facility.pmu);
	cf_facility_detach();
}
module_exit(fwpmu_cpum_cf_exit);

MODULE_DESCRIPTION("IBM Z CPU-measurement counter facility: cpum_cf, cpum_cf_diag and /dev/hwctr");
MODULE_LICENSE("GPL");
