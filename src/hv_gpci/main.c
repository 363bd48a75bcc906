// SPDX-License-Identifier: GPL-2.0
/*
 * The hv_gpci PMU: the totals that PowerVM keeps for each partition, each
 * processor and itself, and its tables of the machine's layout.
 *
 * They always run and give no interrupt, so they cannot be sampled or filtered.
 * One hypercall copies them out, for as many partitions or processors as fit.
 *
 *	names.c, event.c	formats and named events; opening and reading one
 *	reader.c, wire.c	from counters to calls; the bytes of one
 *	interface.c, tables.c	the other files in sysfs
 *	firmware.c, pseries.c	this side of the seam, and the real back end
 */
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "driver.h"

FWPMU_PREFIX_PARAM(prefix);

static struct gpci *the_pmu;

static int __init ask_version(struct gpci *gpci, unsigned int *version)
{
	struct gpci_capabilities caps;
	long status;
	int err = gpci_get_capabilities(gpci, &caps, &status);

	if (!err) {
		*version = caps.version;
		return 0;
	}
	if (err == -ENOMEM)
		return fwpmu_no_memory(THIS_MODULE);
	if (status == FWPMU_H_FUNCTION)
		return fwpmu_load_error(THIS_MODULE, -ENODEV,
					"the hypervisor has no H_GET_PERF_COUNTER_INFO; only PowerVM has");
	return fwpmu_load_error(THIS_MODULE, fwpmu_hcall_errno(status) == -EBUSY ? -EBUSY : -EIO,
				"H_GET_PERF_COUNTER_INFO failed with status %ld", status);
}

static int __init gpci_setup(struct gpci *gpci)
{
	unsigned int version = 0, i;
	int err;

	gpci->pmu->priv = gpci;
	raw_spin_lock_init(&gpci->lock);
	mutex_init(&gpci->texts_lock);
	for (i = 0; i < GPCI_KEPT; i++) {
		gpci->reader.kept[i].reply.buf = kmalloc(GPCI_BUFFER, GFP_KERNEL);
		if (!gpci->reader.kept[i].reply.buf)
			return fwpmu_no_memory(THIS_MODULE);
	}

	err = ask_version(gpci, &version);
	if (err)
		return err;
	err = gpci_add_names(gpci->pmu, version) ?: gpci_add_interface(gpci);
	return fwpmu_pmu_files_error(gpci->pmu, err) ?: fwpmu_pmu_register(gpci->pmu);
}

static void gpci_teardown(struct gpci *gpci)
{
	unsigned int i;

	fwpmu_pmu_destroy(gpci->pmu);
	gpci_free_texts(gpci);
	for (i = 0; i < GPCI_KEPT; i++)
		kfree(gpci->reader.kept[i].reply.buf);
	fwpmu_backend_put(&gpci->seam->backend);
	kvfree(gpci);
}

static int __init fwpmu_hv_gpci_init(void)
{
	const struct fwpmu_backend *backend;
	struct gpci *gpci;
	int err;

	backend = fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_HV_GPCI, gpci_real_backend(),
				    "a Power hypervisor");
	if (IS_ERR(backend))
		return PTR_ERR(backend);

	gpci = kvzalloc(sizeof(*gpci), GFP_KERNEL);
	if (!gpci) {
		fwpmu_backend_put(backend);
		return fwpmu_no_memory(THIS_MODULE);
	}
	gpci->seam = container_of(backend, struct fwpmu_hv_gpci_seam, backend);

	gpci->pmu = fwpmu_pmu_create(&gpci_driver, backend, prefix, "hv_gpci");
	err = PTR_ERR_OR_ZERO(gpci->pmu) ?: gpci_setup(gpci);
	if (err)
		gpci_teardown(gpci);
	else
		the_pmu = gpci;
	return err;
}

static void __exit fwpmu_hv_gpci_exit(void)
{
	gpci_teardown(the_pmu);
}

module_init(fwpmu_hv_gpci_init);
module_exit(fwpmu_hv_gpci_exit);

MODULE_DESCRIPTION("hv_gpci PMU: PowerVM's totals for partitions and processors");
MODULE_LICENSE("GPL");
