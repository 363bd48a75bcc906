// SPDX-License-Identifier: GPL-2.0
/* The simulated PowerVM's totals: a workload on them, and what a scenario can do. */
#include "fwpmu-sim/pmu/hv_24x7/powervm.h"
#include "fwpmu-sim/pmu/powervm_schedule.h"
#include "fwpmu-sim/pmu/simulation.h"

#define VCPUS_MAX	250000

enum { PARTITION = 1, PROCESSOR = 2, CHIP = 4, SYSTEM = 8 };

static void add_events(struct rules *rules, const struct pmu *pmu)
{
	struct strings names __autostrings = pmu_events(pmu);

	for_each(name, names.item, names.count) {
		char *term __autofree = gpci_index_term(pmu, *name);
		char *terms __autofree = term ? xasprintf("%s,%s=0", *name, term) : xstrdup(*name);
		char *problem __autofree = NULL;
		struct event event;

		problem = event_build(&event, pmu, terms);
		if (!problem)
			rules_add_counter(rules, *name, event.config[0], event.config[1],
					  !term ? SYSTEM : gpci_is_partition_term(term) ? PARTITION :
					  strstr(term, "chip") ? CHIP : PROCESSOR);
	}
}

static void run_place(struct rules *rules, const struct rule_set *set, double *values,
		      unsigned int kind, u64 index, double time)
{
	values[rules_column(rules, "time")] = time;
	rule_set_run(set, values, index << 8 | kind);
	rules_send(rules, values, kind, index << 32, 0, 0);
}

static void run_partitions(struct rules *rules, const struct schedule *schedule)
{
	const struct rule_set *set = rules_under(rules, "partition", PARTITION);
	const struct vcpu *vcpu = schedule->vcpu, *end = vcpu + schedule->vcpus;

	for (size_t lpar = 1; lpar <= schedule->partitions.count; lpar++) {
		double *values = schedule_values(schedule, lpar), entitled = schedule->entitled[lpar];
		struct vcpu all = {};

		for (; vcpu < end && vcpu->lpar == lpar; vcpu++) {
			all.time += vcpu->time;
			all.wants_entitlement += vcpu->wants_entitlement;
			all.wants_processor += vcpu->wants_processor;
		}
		values[rules_column(rules, "entitled")] = entitled;
		values[rules_column(rules, "donated")] = schedule->dedicated[lpar] ? entitled - all.time : 0;
		values[rules_column(rules, "wants_entitlement")] = all.wants_entitlement;
		values[rules_column(rules, "wants_processor")] = all.wants_processor;
		run_place(rules, set, values, PARTITION, lpar, all.time);
	}
}

static void run_hardware(struct rules *rules, const struct schedule *schedule)
{
	const struct rule_set *processors = rules_under(rules, "processor", PROCESSOR);
	const struct rule_set *chips = rules_under(rules, "chip", CHIP);
	double *values = schedule->values[0], total = 0;

	for (size_t core = 0; core < schedule->cores; core++) {
		double time = 0;

		for (const struct vcpu *vcpu = schedule->on_core[core]; vcpu; vcpu = vcpu->next)
			time += vcpu->time;
		run_place(rules, processors, values, PROCESSOR, core, time);
		total += time;
	}
	for (size_t chip = 0; chip < schedule->topology.chips; chip++)
		run_place(rules, chips, values, CHIP, chip, 0);
	run_place(rules, rules_under(rules, "system", SYSTEM), values, SYSTEM, 0, total);
}

static char *hv_gpci_set_rates(const struct pmu *pmu, const char *workload)
{
	struct schedule schedule;
	struct rules *rules;

	schedule_init(&schedule);
	if (schedule.vcpus > VCPUS_MAX)
		return xasprintf("it has %zu virtual CPUs, and the limit is %d", schedule.vcpus, VCPUS_MAX);

	rules = rules_new(HV_GPCI_MODEL, workload);
	add_events(rules, pmu);
	rules_begin(rules);
	schedule_make(&schedule, rules);
	run_partitions(rules, &schedule);
	run_hardware(rules, &schedule);
	schedule_free(&schedule);
	rules_end(rules);
	return NULL;
}

static char *check_entitlement(const struct strings *args, bool reshaped)
{
	struct entitlements set;

	return entitlements_parse(&set, args);
}

static char *check_gpci_quirks(const struct strings *args, bool reshaped)
{
	return check_quirks_of(HV_GPCI_MODEL, args);
}

static const struct control hv_gpci_controls[] = {
	{ "entitlement", "entitlement", "PARTITIONS MODE [N]", check_entitlement },
	{ "gpci-quirks", "quirks", "QUIRK [QUIRK]...", check_gpci_quirks },
	{ "gpci-room", "room", "32..4096" },
	{ "gpci-version", "version", "3..255" },
	{}
};

const struct simulation hv_gpci_simulation = {
	.family		= &hv_gpci_family,
	.in_tree_needs	= "--arch ppc64le",
	.controls	= hv_gpci_controls,
	.set_rates	= hv_gpci_set_rates,
};
