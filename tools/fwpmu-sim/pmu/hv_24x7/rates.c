// SPDX-License-Identifier: GPL-2.0
/*
 * A workload on a simulated PowerVM machine.  Virtual CPUs are dealt out to
 * the cores, and share their core's busy time.  A core then counts the sum of
 * its virtual CPUs and a chip sees the sum of its cores, so everything fits.
 */
#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/pmu/hv_24x7/powervm.h"
#include "lib/profile/hv_24x7/hv_24x7.h"

#define NOISY_LPAR	2
/* Counters with a rate, each of which takes 32 bytes of the kernel's memory */
#define COUNTERS_MAX	1000000

enum { CHIP_EVENT = 1, CORE_EVENT = 2, VCPU_EVENT = 4 };
enum { CHIP = 1, CORE, HOME_CORE, HOME_CHIP, HOME_NODE, REMOTE_NODE };

struct vcpu {
	u16 lpar, index;
};

/**
 * struct machine - a workload that is being laid on the machine
 * @rules: its rules, and three sets of them
 * @vcpu_rules: for a virtual CPU in one domain
 * @core_rules: for a core
 * @chip_rules: for a chip
 * @values: working columns for the other partitions, then for the noisy one
 * @vcpu: all virtual CPUs; number n runs on core n % @cores
 * @vcpus: their number
 * @cores: that of the cores
 * @busy: the column of that variable
 * @weight: likewise
 * @time: likewise
 * @home: likewise for the shares of the three home domains
 */
struct machine {
	struct rules *rules;
	const struct rule_set *vcpu_rules, *core_rules, *chip_rules;
	double *values[2];
	struct vcpu *vcpu;
	size_t vcpus, cores;
	size_t busy, weight, time, home[3];
};

/* Returns the number of events that a virtual CPU has. */
static size_t add_events(struct rules *rules, const struct pmu *pmu)
{
	struct strings names __autostrings = pmu_events(pmu);
	size_t count = 0;

	for (size_t i = 0; i < names.count; i++) {
		char *terms __autofree = file_line("%s/events/%s", pmu->dir, names.item[i]);
		const char *offset = terms ? strstr(terms, "offset=") : NULL;
		unsigned int kind;

		if (!offset)
			continue;
		kind = strstr(terms, "chip=") ? CHIP_EVENT : strstr(terms, "core=") ? CORE_EVENT :
										      VCPU_EVENT;
		rules_add_counter(rules, names.item[i],
				  strtoull(offset + strlen("offset="), NULL, 16) << 32, kind);
		count += kind != CHIP_EVENT;
	}
	return count;
}

static u64 place(unsigned int domain, u64 lpar, u64 index)
{
	return lpar << 32 | index << 16 | domain;
}

static void send_place(struct machine *m, const double *values, unsigned int kinds, u64 where)
{
	rules_send(m->rules, values, kinds, where & U32_MAX, where >> 32, 0);
}

static double *values_of(const struct machine *m, const struct vcpu *vcpu)
{
	return m->values[vcpu->lpar == NOISY_LPAR];
}

static double weight_of(const struct machine *m, const struct vcpu *vcpu)
{
	return values_of(m, vcpu)[m->weight] * scatter(vcpu->lpar, 0.6) *
	       scatter(place(0, vcpu->lpar, vcpu->index), 0.2);
}

static void run_vcpu(struct machine *m, const struct vcpu *vcpu, double time, double *core)
{
	/* Some partitions stray from home less than others. */
	double stray = 0.8 * scatter(~vcpu->lpar, 0.25), away = 1;
	double *values = values_of(m, vcpu);

	for (unsigned int domain = HOME_CORE; domain <= REMOTE_NODE; domain++) {
		u64 where = place(domain, vcpu->lpar, vcpu->index);
		double share = away;

		if (domain == HOME_CORE)
			share = 1 - (1 - values[m->home[0]]) * stray;
		else if (domain < REMOTE_NODE)
			share = values[m->home[domain - HOME_CORE]] * stray;
		away -= share;

		values[m->time] = time * share;
		rule_set_run(m->vcpu_rules, values, where);
		send_place(m, values, CORE_EVENT | VCPU_EVENT, where);
		rule_set_sum(m->vcpu_rules, core, values);
	}
}

static void run_core(struct machine *m, size_t core, double *chip)
{
	double *sums __autofree = rules_values(m->rules);
	double weights = 0, pace = scatter(place(CORE, 0, core), 0.08);

	for (size_t n = core; n < m->vcpus; n += m->cores)
		weights += weight_of(m, &m->vcpu[n]);
	for (size_t n = core; n < m->vcpus; n += m->cores) {
		double busy = min(values_of(m, &m->vcpu[n])[m->busy] * pace, 0.99);

		run_vcpu(m, &m->vcpu[n], busy * weight_of(m, &m->vcpu[n]) / weights, sums);
	}

	rule_set_sum(m->vcpu_rules, chip, sums);
	rule_set_run(m->core_rules, sums, place(CORE, 0, core));
	send_place(m, sums, CORE_EVENT, place(CORE, 0, core));
}

static void run_machine(struct machine *m, size_t chips)
{
	size_t cores_per_chip = m->cores / chips;

	m->vcpu_rules = rules_under(m->rules, "vcpu", CORE_EVENT | VCPU_EVENT);
	m->core_rules = rules_under(m->rules, "core", CORE_EVENT);
	m->chip_rules = rules_under(m->rules, "chip", CHIP_EVENT);
	m->busy = rules_column(m->rules, "busy");
	m->weight = rules_column(m->rules, "weight");
	m->time = rules_column(m->rules, "time");
	m->home[0] = rules_column(m->rules, "home_core");
	m->home[1] = rules_column(m->rules, "home_chip");
	m->home[2] = rules_column(m->rules, "home_node");
	m->values[0] = rules_values(m->rules);
	m->values[1] = rules_values(m->rules);
	rule_set_run(rules_noisy(m->rules), m->values[1], 0);

	for (size_t chip = 0; chip < chips; chip++) {
		double *sums __autofree = rules_values(m->rules);

		for (size_t core = 0; core < cores_per_chip; core++)
			run_core(m, chip * cores_per_chip + core, sums);
		rule_set_run(m->chip_rules, sums, place(CHIP, 0, chip));
		send_place(m, sums, CHIP_EVENT, place(CHIP, 0, chip));
	}
	free(m->values[0]);
	free(m->values[1]);
}

char *hv_24x7_set_rates(const struct pmu *pmu, const char *workload)
{
	struct machine m = { .rules = rules_new(HV_24X7_MODEL, workload) };
	size_t events = add_events(m.rules, pmu), counters;
	struct partitions partitions;
	struct topology topology = topology_simulated();

	m.cores = topology.chips * topology.cores_per_chip;
	partitions_simulated(&partitions);
	for (size_t lpar = 1; lpar <= partitions.count; lpar++)
		m.vcpus += partitions.vcpus[lpar] ?: m.cores;
	counters = (4 * m.vcpus + m.cores) * (events ?: 1);
	if (counters > COUNTERS_MAX) {
		rules_end(m.rules);
		return xasprintf("its cores and virtual CPUs have %zu counters, and the limit is %d",
				 counters, COUNTERS_MAX);
	}

	m.vcpu = xcalloc(m.vcpus, sizeof(*m.vcpu));
	for (size_t lpar = 1, n = 0; lpar <= partitions.count; lpar++)
		for (size_t i = 0; i < (partitions.vcpus[lpar] ?: m.cores); i++)
			m.vcpu[n++] = (struct vcpu){ lpar, i };

	rules_begin(m.rules);
	run_machine(&m, topology.chips);
	rules_end(m.rules);
	free(m.vcpu);
	return NULL;
}
