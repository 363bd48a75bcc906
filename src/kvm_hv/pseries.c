// SPDX-License-Identifier: GPL-2.0
/*
 * The real back end.  It negotiates no capabilities: host-wide state needs
 * none, and the hypervisor allows that only once, which is KVM's turn.
 */
#include <linux/io.h>
#include <asm/firmware.h>
#include <asm/hvcall.h>

#include "pseries.h"

#define HCALL_GUEST_GET_STATE	0x478

static long pseries_get_state(u64 flags, u64 guest, u64 vcpu, void *buf, size_t size,
			      u64 *bad_element)
{
	unsigned long ret[PLPAR_HCALL_BUFSIZE];
	long status;

	status = plpar_hcall(HCALL_GUEST_GET_STATE, ret, flags, guest, vcpu,
			     virt_to_phys(buf), size);
	*bad_element = ret[0];
	return status;
}

static const struct fwpmu_kvm_hv_seam pseries_seam = {
	.backend = { .seam = FWPMU_SEAM_KVM_HV, .name = "hardware" },
	.get_state = pseries_get_state,
};

const struct fwpmu_backend *kvm_hv_real_backend(void)
{
	return firmware_has_feature(FW_FEATURE_LPAR) ? &pseries_seam.backend : NULL;
}
