/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KVM_HV_PSERIES_H
#define KVM_HV_PSERIES_H

#include <fwpmu/seam_kvm_hv.h>

/* The real back end, or NULL if this kernel does not run in a partition. */
#ifdef CONFIG_PPC_PSERIES
const struct fwpmu_backend *kvm_hv_real_backend(void);
#else
static inline const struct fwpmu_backend *kvm_hv_real_backend(void)
{
	return NULL;
}
#endif

#endif /* KVM_HV_PSERIES_H */
