/* SPDX-License-Identifier: GPL-2.0 */
/* Who gets how much of a simulated PowerVM's cores.  hv_24x7 and hv_gpci both count that. */
#ifndef SIM_PMU_POWERVM_SCHEDULE_H
#define SIM_PMU_POWERVM_SCHEDULE_H

#include "fwpmu-sim/model/rules.h"
#include "lib/profile/hv_24x7/hv_24x7.h"
#include "lib/profile/hv_gpci.h"

/* All times are shares of a core. */
struct vcpu {
	u16 lpar, index;
	struct vcpu *next;	/* on the same core */
	double time;
	double wants_entitlement, wants_processor;	/* the times that it waits */
};

/**
 * struct schedule - a machine, and a workload on it
 * @topology: its chips
 * @partitions: their virtual CPUs
 * @cores: how many it has
 * @vcpus: and how many of those
 * @vcpu: each, in the order of their partitions
 * @on_core: the first on each core
 * @entitled: the cores that each partition has a right to
 * @dedicated: it has them to itself
 * @values: working columns for the other partitions, for ours, and for the noisy one
 */
struct schedule {
	struct topology topology;
	struct partitions partitions;
	size_t cores, vcpus;

	struct vcpu *vcpu, **on_core;
	double entitled[PVM_MAX_LPARS + 1];
	bool dedicated[PVM_MAX_LPARS + 1];
	double *values[3];
};

/* Take the first four members from the simulator. */
void schedule_init(struct schedule *schedule);
/* The rest, which is to be freed.  @rules have begun. */
void schedule_make(struct schedule *schedule, struct rules *rules);
void schedule_free(struct schedule *schedule);
double *schedule_values(const struct schedule *schedule, unsigned int lpar);

#endif /* SIM_PMU_POWERVM_SCHEDULE_H */
