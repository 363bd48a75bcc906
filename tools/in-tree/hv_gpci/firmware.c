// SPDX-License-Identifier: GPL-2.0
/* The one hypercall of the in-tree hv-gpci, served from the hv_gpci seam. */
#include "firmware.h"

#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/stdarg.h>
#include <fwpmu/seam_hv_gpci.h>

#include "module.h"

#define seam container_of(in_tree_backend, struct fwpmu_hv_gpci_seam, backend)

unsigned long in_tree_pvr;

/* The driver's per-CPU buffer lies in the linear map when it is built in, but need not here. */
static long call_with_copy(void *buf, size_t size)
{
	static DEFINE_RAW_SPINLOCK(lock);	/* guards the copy */
	void *copy = dev_get_drvdata(in_tree_device);
	unsigned long flags;
	long status;

	raw_spin_lock_irqsave(&lock, flags);
	status = seam->counter_info(memcpy(copy, buf, size), size);
	memcpy(buf, copy, size);
	raw_spin_unlock_irqrestore(&lock, flags);
	return status;
}

long in_tree_hcall(unsigned long opcode, ...)
{
	va_list args;
	size_t size;
	void *buf;

	va_start(args, opcode);
	buf = (void *)va_arg(args, unsigned long);
	size = va_arg(args, unsigned long);
	va_end(args);

	if (opcode != H_GET_PERF_COUNTER_INFO)
		return H_FUNCTION;
	if (size > SZ_4K)
		return H_PARAMETER;
	return virt_addr_valid(buf) ? seam->counter_info(buf, size) : call_with_copy(buf, size);
}

static int __init start(void)
{
	void *copy = devm_kmalloc(in_tree_device, SZ_4K, GFP_KERNEL);

	if (!copy)
		return -ENOMEM;
	dev_set_drvdata(in_tree_device, copy);
	in_tree_pvr = seam->processor() << 16;
	return in_tree_init() ?: in_tree_register_late();
}

static int __init in_tree_hv_gpci_init(void)
{
	return in_tree_load(FWPMU_SEAM_HV_GPCI, start);
}

static void __exit in_tree_hv_gpci_exit(void)
{
	in_tree_unload();
}

module_init(in_tree_hv_gpci_init);
module_exit(in_tree_hv_gpci_exit);

MODULE_DESCRIPTION("Linux's own hv-gpci driver on simulated firmware");
