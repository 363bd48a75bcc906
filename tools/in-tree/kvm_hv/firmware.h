/* SPDX-License-Identifier: GPL-2.0 */
/* Comes before any other header, which then declare this name for the glue to define. */
#ifndef IN_TREE_KVM_HV_FIRMWARE_H
#define IN_TREE_KVM_HV_FIRMWARE_H

#define plpar_hcall	in_tree_hcall

#include <linux/kvm_host.h>
#include <asm/hvcall.h>
#include <asm/kvm_ppc.h>

/* The simulated hypervisor has the nested API, whether or not KVM has found it. */
#define kvmhv_is_nestedv2()	true

#endif /* IN_TREE_KVM_HV_FIRMWARE_H */
