/* SPDX-License-Identifier: GPL-2.0 */
/* The seam of kvm-hv: one hypercall. */
#ifndef FWPMU_SEAM_KVM_HV_H
#define FWPMU_SEAM_KVM_HV_H

#include <linux/types.h>
#include <fwpmu/backend.h>

#define FWPMU_SEAM_KVM_HV	"kvm-hv"

/**
 * struct fwpmu_kvm_hv_seam - a level 0 hypervisor
 * @backend: the common part
 * @get_state: H_GUEST_GET_STATE.  The buffer lies in the linear map.  Returns
 *	the status, and the index of the element at fault for the element errors.
 *	Called with interrupts on or off, on several CPUs at once
 */
struct fwpmu_kvm_hv_seam {
	struct fwpmu_backend backend;
	long (*get_state)(u64 flags, u64 guest, u64 vcpu, void *buf, size_t size,
			  u64 *bad_element);
};

#endif /* FWPMU_SEAM_KVM_HV_H */
