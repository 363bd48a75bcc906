// SPDX-License-Identifier: GPL-2.0
/* The in-tree kvm-hv's one hypercall, served from the kvm-hv seam. */
#include "firmware.h"

#include <linux/stdarg.h>
#include <fwpmu/seam_kvm_hv.h>

#include "module.h"

long in_tree_hcall(unsigned long opcode, unsigned long results[static PLPAR_HCALL_BUFSIZE], ...)
{
	const struct fwpmu_kvm_hv_seam *seam =
		container_of(in_tree_backend, struct fwpmu_kvm_hv_seam, backend);
	u64 bad_element = 0;
	unsigned long arg[5];
	va_list args;
	long status;
	size_t i;

	if (opcode != H_GUEST_GET_STATE)
		return H_FUNCTION;

	va_start(args, results);
	for (i = 0; i < ARRAY_SIZE(arg); i++)
		arg[i] = va_arg(args, unsigned long);
	va_end(args);

	status = seam->get_state(arg[0], arg[1], arg[2], __va(arg[3]), arg[4], &bad_element);
	results[0] = bad_element;
	return status;
}

static int __init in_tree_kvm_hv_init(void)
{
	return in_tree_load(FWPMU_SEAM_KVM_HV, in_tree_init);
}

/* This driver has an exit of its own. */
static void __exit in_tree_kvm_hv_exit(void)
{
	in_tree_exit();
	in_tree_unload();
}

module_init(in_tree_kvm_hv_init);
module_exit(in_tree_kvm_hv_exit);

MODULE_DESCRIPTION("Linux's own kvm-hv driver on simulated firmware");
