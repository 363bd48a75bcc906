// SPDX-License-Identifier: GPL-2.0
/*
 * A workload on the simulated 24x7 counters.  A core counts the sum of its
 * virtual CPUs and a chip sees the sum of its cores, so everything fits.
 */
#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/pmu/hv_24x7/powervm.h"
#include "fwpmu-sim/pmu/powervm_schedule.h"

/* Counters with a rate, each of which takes 32 bytes of the kernel's memory */
#define COUNTERS_MAX	1000000

enum { CHIP_EVENT = 1, CORE_EVENT = 2, VCPU_EVENT = 4 };
enum { CHIP = 1, CORE, HOME_CORE, HOME_CHIP, HOME_NODE, REMOTE_NODE };

/**
 * struct machine - a workload that is being laid on the machine
 * @rules: its rules, and three sets of them
 * @vcpu_rules: for a virtual CPU in one domain
 * @core_rules: for a core
 * @chip_rules: for a chip
 * @schedule: who runs where, and for how long
 * @time: the column of that variable
 * @home: likewise for the shares of the three home domains
 */
struct machine {
	struct rules *rules;
	const struct rule_set *vcpu_rules, *core_rules, *chip_rules;
	struct schedule schedule;
	size_t time, home[3];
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
				  strtoull(offset + strlen("offset="), NULL, 16) << 32, 0, kind);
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

static void run_vcpu(struct machine *m, const struct vcpu *vcpu, double *core)
{
	/* Some partitions stray from home less than others. */
	double stray = 0.8 * scatter(~vcpu->lpar, 0.25), away = 1;
	double *values = schedule_values(&m->schedule, vcpu->lpar);

	for (unsigned int domain = HOME_CORE; domain <= REMOTE_NODE; domain++) {
		u64 where = place(domain, vcpu->lpar, vcpu->index);
		double share = away;

		if (domain == HOME_CORE)
			share = 1 - (1 - values[m->home[0]]) * stray;
		else if (domain < REMOTE_NODE)
			share = values[m->home[domain - HOME_CORE]] * stray;
		away -= share;

		values[m->time] = vcpu->time * share;
		rule_set_run(m->vcpu_rules, values, where);
		send_place(m, values, CORE_EVENT | VCPU_EVENT, where);
		rule_set_sum(m->vcpu_rules, core, values);
	}
}

static void run_core(struct machine *m, size_t core, double *chip)
{
	double *sums __autofree = rules_values(m->rules);

	for (const struct vcpu *vcpu = m->schedule.on_core[core]; vcpu; vcpu = vcpu->next)
		run_vcpu(m, vcpu, sums);

	rule_set_sum(m->vcpu_rules, chip, sums);
	rule_set_run(m->core_rules, sums, place(CORE, 0, core));
	send_place(m, sums, CORE_EVENT, place(CORE, 0, core));
}

static void run_machine(struct machine *m, const char *chip_titles)
{
	size_t chips = m->schedule.topology.chips, cores_per_chip = m->schedule.topology.cores_per_chip;

	m->vcpu_rules = rules_under(m->rules, "vcpu", CORE_EVENT | VCPU_EVENT);
	m->core_rules = rules_under(m->rules, "core", CORE_EVENT);
	m->chip_rules = rules_under(m->rules, chip_titles, CHIP_EVENT);
	m->time = rules_column(m->rules, "time");
	m->home[0] = rules_column(m->rules, "home_core");
	m->home[1] = rules_column(m->rules, "home_chip");
	m->home[2] = rules_column(m->rules, "home_node");

	for (size_t chip = 0; chip < chips; chip++) {
		double *sums __autofree = rules_values(m->rules);

		for (size_t core = 0; core < cores_per_chip; core++)
			run_core(m, chip * cores_per_chip + core, sums);
		rule_set_run(m->chip_rules, sums, place(CHIP, 0, chip));
		send_place(m, sums, CHIP_EVENT, place(CHIP, 0, chip));
	}
}

char *hv_24x7_set_rates(const struct pmu *pmu, const char *workload)
{
	struct machine m = { .rules = rules_new(HV_24X7_MODEL, workload) };
	size_t events = add_events(m.rules, pmu), counters;

	schedule_init(&m.schedule);
	counters = (4 * m.schedule.vcpus + m.schedule.cores) * (events ?: 1);
	if (counters > COUNTERS_MAX) {
		rules_end(m.rules);
		return xasprintf("its cores and virtual CPUs have %zu counters, and the limit is %d",
				 counters, COUNTERS_MAX);
	}

	rules_begin(m.rules);
	schedule_make(&m.schedule, m.rules);
	run_machine(&m, file_exists("%s/events/PM_MCS_UP_128B_DATA_XFER_MC0", pmu->dir) ? "chip power8" : "chip");
	schedule_free(&m.schedule);
	rules_end(m.rules);
	return NULL;
}
