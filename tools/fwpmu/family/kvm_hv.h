/* SPDX-License-Identifier: GPL-2.0 */
/* kvm-hv: the hypervisor's pools for nested guests. */
#ifndef FAMILY_KVM_HV_H
#define FAMILY_KVM_HV_H

#include "family/family.h"

extern const struct family kvm_hv_family;

#endif /* FAMILY_KVM_HV_H */
