// SPDX-License-Identifier: GPL-2.0
/*
 * While this is loaded the simulator still emulates the counter instructions,
 * but is absent from the seam.  In an s390 guest booted with facilities=67,142
 * the driver then runs all of its real back end.
 */
#include <linux/err.h>
#include <linux/module.h>
#include <fwpmu/seam_cpum_cf.h>

static struct fwpmu_backend *simulator;

static int __init cpum_cf_native_init(void)
{
	simulator = (struct fwpmu_backend *)fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_CPUM_CF,
							      NULL, "hardware");
	if (IS_ERR(simulator))
		return PTR_ERR(simulator);
	fwpmu_backend_unregister(simulator);
	return 0;
}
module_init(cpum_cf_native_init);

static void __exit cpum_cf_native_exit(void)
{
	WARN_ON(fwpmu_backend_register(simulator));
	fwpmu_backend_put(simulator);
}
module_exit(cpum_cf_native_exit);

MODULE_DESCRIPTION("Hides the simulated counter facility from the seam, for tests");
MODULE_LICENSE("GPL");
