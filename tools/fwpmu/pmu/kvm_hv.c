// SPDX-License-Identifier: GPL-2.0
/* Why a machine has no kvm-hv. */
#include "fwpmu/pmu/server.h"
#include "lib/pmu/kvm_hv.h"
#include "lib/system/power.h"

static struct advice kvm_hv_lacks(void)
{
	if (!is_pseries())
		return no_facility("this machine is not a Power partition", SIMULATE);
	return (struct advice){};
}

static struct advice kvm_hv_load_failed(int err)
{
	if (err && err != ENODEV)
		return (struct advice){};
	return (struct advice){
		.cause = "no-facility",
		.next = xasprintf("%s, then run 'modprobe %s'",
				  is_qemu() ? "restart QEMU with -machine pseries,cap-nested-papr=on" :
					      "make the partition KVM Capable on the HMC and restart it",
				  kvm_hv_family.module),
	};
}

const struct server kvm_hv_server = {
	.family = &kvm_hv_family,
	.advisor = {
		.initcalls	= "kvmppc_register_pmu",
		.in_tree_module	= "kvm_hv_pmu",
		.lacks		= kvm_hv_lacks,
		.load_failed	= kvm_hv_load_failed,
	},
};
