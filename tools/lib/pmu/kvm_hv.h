/* SPDX-License-Identifier: GPL-2.0 */
/* kvm-hv: the hypervisor's pools for nested guests. */
#ifndef PMU_KVM_HV_H
#define PMU_KVM_HV_H

#include "lib/pmu/family.h"

extern const struct family kvm_hv_family;

#endif /* PMU_KVM_HV_H */
