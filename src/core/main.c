// SPDX-License-Identifier: GPL-2.0
/* What the fwpmu drivers share: deltas, batches, registration, accounting. */
#include <linux/module.h>

#include "internal.h"

static int __init fwpmu_core_init(void)
{
	int err;

	/* First, since all that follows relies on the layout of perf's structures. */
	err = fwpmu_check_release(THIS_MODULE);
	if (err)
		return err;

	fwpmu_pauses_init();
	err = fwpmu_find_bus();
	if (err)
		return err;

	err = fwpmu_load_errors_init();
	if (err)
		return err;

	err = fwpmu_owners_init();
	if (err)
		fwpmu_load_errors_exit();
	return err;
}

static void __exit fwpmu_core_exit(void)
{
	fwpmu_pauses_exit();
	fwpmu_owners_exit();
	fwpmu_load_errors_exit();
}

module_init(fwpmu_core_init);
module_exit(fwpmu_core_exit);

MODULE_DESCRIPTION("Core of the PMUs for firmware counters");
MODULE_LICENSE("GPL");
