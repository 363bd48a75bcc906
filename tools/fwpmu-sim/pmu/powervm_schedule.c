// SPDX-License-Identifier: GPL-2.0
/*
 * A dedicated partition has cores of its own, and the other virtual CPUs are dealt
 * out to the rest.  Each wants its share of its core's busy time, or what the
 * workload demands.  A cap cuts that first, and a full core next, where each
 * gets its entitlement before any gets more.  What is cut off, it waits.
 */
#include "fwpmu-sim/pmu/powervm_schedule.h"

#define NOISY_LPAR	2
/* The hypervisor takes the rest of a core. */
#define CORE_FULL	0.99
/* Of the pool, so much is handed out to partitions that the machine gives no entitlement. */
#define POOL_ENTITLED	0.9

static size_t vcpus_of(const struct schedule *schedule, unsigned int lpar)
{
	return schedule->partitions.vcpus[lpar] ?: schedule->cores;
}

void schedule_init(struct schedule *schedule)
{
	*schedule = (struct schedule){ .topology = topology_simulated() };
	schedule->cores = schedule->topology.chips * schedule->topology.cores_per_chip;
	partitions_simulated(&schedule->partitions);
	for (size_t lpar = 1; lpar <= schedule->partitions.count; lpar++)
		schedule->vcpus += vcpus_of(schedule, lpar);
}

double *schedule_values(const struct schedule *schedule, unsigned int lpar)
{
	return schedule->values[lpar == PVM_OWN_LPAR ? 1 : lpar == NOISY_LPAR ? 2 : 0];
}

static void deal_out(struct schedule *schedule, const struct entitlements *set)
{
	u32 pool = schedule->cores, first[PVM_MAX_LPARS + 1], shared = 0;
	struct vcpu *vcpu = schedule->vcpu + schedule->vcpus;

	for (size_t lpar = 1; lpar <= schedule->partitions.count; lpar++) {
		schedule->dedicated[lpar] = info_take_cores(&set->of[lpar], vcpus_of(schedule, lpar), &pool);
		first[lpar] = schedule->dedicated[lpar] ? pool : shared;
		shared += schedule->dedicated[lpar] ? 0 : vcpus_of(schedule, lpar);
	}

	for (size_t lpar = schedule->partitions.count; lpar; lpar--) {
		size_t vcpus = vcpus_of(schedule, lpar);
		u32 units = schedule->dedicated[lpar] ? INFO_UNITS * vcpus : set->of[lpar].units;

		units = units ?: INFO_UNITS * POOL_ENTITLED * vcpus / DIV_ROUND_UP(shared, pool) + 1e-6;
		schedule->entitled[lpar] = (double)(units ?: 1) / INFO_UNITS;
		while (vcpus--) {
			size_t core = (first[lpar] + vcpus) % (schedule->dedicated[lpar] ? SIZE_MAX : pool);

			*--vcpu = (struct vcpu){ lpar, vcpus, schedule->on_core[core] };
			schedule->on_core[core] = vcpu;
		}
	}
}

static double due_to(const struct schedule *schedule, const struct vcpu *vcpu)
{
	return schedule->entitled[vcpu->lpar] / vcpus_of(schedule, vcpu->lpar);
}

static double own_share(const struct vcpu *vcpu)
{
	return scatter((u64)vcpu->lpar << 32 | vcpu->index << 16, 0.2);
}

static void make_wants(struct schedule *schedule, const struct rules *rules, size_t core)
{
	size_t busy = rules_column(rules, "busy"), weight = rules_column(rules, "weight");
	size_t demand = rules_column(rules, "demand");
	double weights = 0, pace = scatter(core << 16 | 2, 0.08);

	for (struct vcpu *vcpu = schedule->on_core[core]; vcpu; vcpu = vcpu->next) {
		vcpu->time = schedule_values(schedule, vcpu->lpar)[weight] * scatter(vcpu->lpar, 0.6) *
			     own_share(vcpu);
		weights += vcpu->time;
	}
	for (struct vcpu *vcpu = schedule->on_core[core]; vcpu; vcpu = vcpu->next) {
		const double *values = schedule_values(schedule, vcpu->lpar);

		if (values[demand])
			vcpu->time = min(values[demand] * due_to(schedule, vcpu) * own_share(vcpu), CORE_FULL);
		else if (weights)
			vcpu->time *= min(values[busy] * pace, CORE_FULL) / weights;
	}
}

static void cap(struct vcpu *vcpus, size_t count, double entitled)
{
	double wanted = 0;

	for_each(vcpu, vcpus, count)
		wanted += vcpu->time;
	for_each(vcpu, vcpus, wanted > entitled ? count : 0) {
		vcpu->wants_entitlement = vcpu->time * (1 - entitled / wanted);
		vcpu->time -= vcpu->wants_entitlement;
	}
}

static void share_core(const struct schedule *schedule, struct vcpu *first)
{
	double wanted = 0, due = 0, used;

	for (struct vcpu *vcpu = first; vcpu; vcpu = vcpu->next) {
		wanted += vcpu->time;
		due += min(vcpu->time, due_to(schedule, vcpu));
	}
	used = min(wanted, CORE_FULL);

	for (struct vcpu *vcpu = first; vcpu; vcpu = vcpu->next) {
		double own = min(vcpu->time, due_to(schedule, vcpu)), got = vcpu->time, others;

		if (due >= CORE_FULL)
			got = own * CORE_FULL / due;
		else if (wanted > CORE_FULL)
			got = own + (vcpu->time - own) * (CORE_FULL - due) / (wanted - due);
		/* Even on a core with room, another is sometimes there first. */
		others = used - got;
		if (!schedule->dedicated[vcpu->lpar])
			vcpu->wants_processor = vcpu->time - got + got * (0.0005 + 0.01 * others / (1.05 - others));
		vcpu->wants_processor = min(vcpu->wants_processor, 1 - got - vcpu->wants_entitlement);
		vcpu->time = got;
	}
}

void schedule_make(struct schedule *schedule, struct rules *rules)
{
	size_t capped = rules_column(rules, "capped");
	struct entitlements set;
	struct vcpu *vcpu;

	entitlements_simulated(&set);
	schedule->values[0] = rules_values(rules);
	schedule->values[1] = rules_values_under(rules, "ours");
	schedule->values[2] = rules_values_under(rules, "noisy");
	schedule->vcpu = xcalloc(schedule->vcpus, sizeof(*schedule->vcpu));
	schedule->on_core = xcalloc(schedule->cores, sizeof(*schedule->on_core));
	deal_out(schedule, &set);

	for (size_t core = 0; core < schedule->cores; core++)
		make_wants(schedule, rules, core);
	vcpu = schedule->vcpu;
	for (size_t lpar = 1; lpar <= schedule->partitions.count; vcpu += vcpus_of(schedule, lpar++))
		if (set.of[lpar].mode != INFO_UNCAPPED || schedule_values(schedule, lpar)[capped])
			cap(vcpu, vcpus_of(schedule, lpar), schedule->entitled[lpar]);
	for (size_t core = 0; core < schedule->cores; core++)
		share_core(schedule, schedule->on_core[core]);
}

void schedule_free(struct schedule *schedule)
{
	for_each(values, schedule->values, ARRAY_SIZE(schedule->values))
		free(*values);
	free(schedule->vcpu);
	free(schedule->on_core);
}
