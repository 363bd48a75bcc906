// SPDX-License-Identifier: GPL-2.0
/* The simulated pools. */
#include "fwpmu-sim/pmu/simulation.h"
#include "lib/pmu/kvm_hv.h"

static const struct control kvm_hv_controls[] = {
	{ "damage", "damage", "0..4" },
	{}
};

const struct simulation kvm_hv_simulation = {
	.family		= &kvm_hv_family,
	.in_tree_needs	= "--arch ppc64le --kernel 7",
	.controls	= kvm_hv_controls,
};
