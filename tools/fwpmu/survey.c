// SPDX-License-Identifier: GPL-2.0
/* Finding what "fwpmu watch" can measure on this machine. */
#include <fnmatch.h>
#include <hv_24x7/catalog.h>

#include "survey.h"

#define OWN_PARTITION	0xffff
/* Nothing lists partitions or their virtual CPUs: try ids until so many in a row are absent. */
#define LPAR_MISSES	32
#define VCPU_MISSES	2
#define INDEX_LIMIT	2048
/* Trial reads that must fail, while firmware answers others, before their place is absent */
#define REFUSALS	3

/*
 * Megabytes for each count.  The 24x7 factors and POWER9's nest factor are
 * those of perf's metrics.  A nest event is first multiplied by its scale.
 */
static const struct {
	const char *pattern;
	int sum;
	double hv_24x7;
	double nest;
} traffic[] = {
	/* POWER9 */
	{ "PM_MCS[02][13]_128B_RD_DISP_PORT[02][13]",	MEMORY_READ,  1.6e-2,  6.1e-5 },
	{ "PM_MCS[02][13]_128B_WR_DISP_PORT[02][13]",	MEMORY_WRITE, 1.6e-2,  6.1e-5 },
	/* Power10 */
	{ "PM_MCS_128B_RD_DATA_BLOCKS_MC[0-3]_CHAN01",	MEMORY_READ,  5.24e-1, 128e-6 },
	{ "PM_MCS_64B_WR_DATA_BLOCKS_MC[0-3]_CHAN01",	MEMORY_WRITE, 2.6e-1,  64e-6 },
};

/* Cycles and instructions; the first pair that a PMU has is used. */
static const char *const cpi_events[][2] = {
	{ "HPM_PCYC", "HPM_INST" },
	{ "CPM_PCYC", "CPM_INST" },
	{ "CPM_NON_IDLE_PCYC", "CPM_NON_IDLE_INST" },
	{ "CPU_CYCLES", "INSTRUCTIONS" },
};

static bool named(const struct survey *survey, const char *name)
{
	return strings_has(&survey->pmus, name);
}

/* Where two drivers count the same, ours is used unless the other is named. */
static bool chosen(const struct survey *survey, const struct pmu *pmu)
{
	const char *family = families[pmu->family].name;

	if (named(survey, pmu->name))
		return true;
	if (survey->pmus.count && (!named(survey, family) || pmu_find(family)))
		return false;
	return pmu->ours == pmu_preferred(pmu->family)->ours;
}

__printf(2, 3) static struct event event_of(const struct pmu *pmu, const char *fmt, ...)
{
	char *problem __autofree = NULL;
	char *terms __autofree = NULL;
	struct event event;
	va_list args;

	va_start(args, fmt);
	terms = xvasprintf(fmt, args);
	va_end(args);
	problem = event_build(&event, pmu, terms);
	if (problem)
		die("%s/%s/: %s", pmu->name, terms, problem);
	return event;
}

static const char *const *cpi_pair(const struct pmu *pmu)
{
	for (size_t i = 0; i < ARRAY_SIZE(cpi_events); i++)
		if (file_exists("%s/events/%s", pmu->dir, cpi_events[i][CPI_CYCLES]) &&
		    file_exists("%s/events/%s", pmu->dir, cpi_events[i][CPI_INSTRUCTIONS]))
			return cpi_events[i];
	return NULL;
}

/* A core event calls its index "core" in every domain. */
static char *vcpu_terms(int domain, u64 vcpu, u64 lpar)
{
	return xasprintf("domain=%d,core=%llu,lpar=%llu", domain, vcpu, lpar);
}

/* Ask for a 24x7 counter that is always there, if the catalog names one. */
static bool firmware_answers(const struct pmu *pmu, int cpu)
{
	char *terms __autofree = vcpu_terms(HV24X7_VCPU_HOME_CORE, 0, OWN_PARTITION);
	const char *const *pair = cpi_pair(pmu);
	struct event event;

	if (!pair)
		return true;
	event = event_of(pmu, "%s,%s", pair[CPI_CYCLES], terms);
	return event_try(&event, cpu) != -EIO;
}

/* Both 24x7 drivers give EIO for a place that is absent, and for a hypercall that failed. */
static int try_open(struct event event, int cpu)
{
	unsigned int refusals = 0, waits = 0;
	static bool gave_up;
	int err;

	do {
		err = event_try(&event, cpu);
		check_permission(err);
		if (err != -EIO || event.pmu->family != HV_24X7)
			break;

		if (gave_up || firmware_answers(event.pmu, cpu)) {
			refusals++;
		} else if (!wait_for_firmware(&waits)) {
			note("%s: firmware does not answer: chips, cores, partitions or their virtual CPUs may be missing",
			     event.pmu->name);
			gave_up = true;
		}
	} while (refusals < REFUSALS);
	return err;
}

/* Say why a meter is left out.  Returns true if its like need not be tried. */
static bool left_out(const struct pmu *pmu, const char *scope, u64 id, int err)
{
	if (err == -EACCES)
		note("%s: leaving out each %s: collection is switched off on the HMC; see 'fwpmu status'",
		     pmu->name, scope);
	else
		note("%s: leaving out %s %llu: %s", pmu->name, scope, id, strerror(-err));
	return err == -EACCES;
}

/* The entry of traffic[] for an event, or -1 */
static int traffic_of(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(traffic); i++)
		if (!fnmatch(traffic[i].pattern, name, 0))
			return i;
	return -1;
}

static struct strings traffic_events(const struct pmu *pmu)
{
	struct strings all __autostrings = pmu_events(pmu);
	struct strings found = {};

	for (size_t i = 0; i < all.count; i++)
		if (traffic_of(all.item[i]) >= 0)
			strings_add(&found, all.item[i]);
	return found;
}

static void survey_24x7_memory(struct meters *meters, const struct pmu *pmu)
{
	struct strings names __autostrings = traffic_events(pmu);
	int cpu = pmu_cpu(pmu);

	for (u64 chip = 0; names.count && chip < pmu_24x7_chips(pmu); chip++) {
		int err = try_open(event_of(pmu, "%s,chip=%llu", names.item[0], chip), cpu);

		if (err && left_out(pmu, "chip", chip, err))
			return;
		if (err)
			continue;

		meter_new(meters, MEMORY, pmu->name, "chip", "%llu", chip);
		for (size_t i = 0; i < names.count; i++) {
			struct event event = event_of(pmu, "%s,chip=%llu", names.item[i], chip);
			int kind = traffic_of(names.item[i]);

			meter_add(meters, traffic[kind].sum, traffic[kind].hv_24x7, &event, cpu);
		}
	}
}

static void add_nest_unit(struct meters *meters, const struct pmu *pmu, int cpu)
{
	struct strings names __autostrings = traffic_events(pmu);

	for (size_t i = 0; i < names.count; i++) {
		struct event event = event_of(pmu, "%s", names.item[i]);
		int kind = traffic_of(names.item[i]);

		meter_add(meters, traffic[kind].sum, traffic[kind].nest * event.scale, &event, cpu);
	}
}

/* A chip's traffic is spread over several units, each of which is a PMU. */
static void survey_nest_memory(const struct survey *survey, struct meters *meters, bool ours)
{
	const struct pmu **units __autofree = NULL;
	struct numbers cpus __autonumbers = {};
	size_t count = 0;

	for_each_pmu(pmu) {
		struct strings names __autostrings = {};

		if (pmu->family == IMC && pmu->ours == ours && chosen(survey, pmu))
			names = traffic_events(pmu);
		if (names.count) {
			units = xgrow(units, count + 1, sizeof(*units));
			units[count++] = pmu;
		}
	}
	if (count)
		cpus = pmu_cpus(units[0]);

	for (size_t c = 0; c < cpus.count; c++) {
		meter_new(meters, MEMORY, families[IMC].name, "chip", "%llu",
			  pmu_nest_chip(units[0], cpus.item[c]));
		for (size_t u = 0; u < count; u++)
			add_nest_unit(meters, units[u], cpus.item[c]);
	}
}

static void add_level(struct meters *meters, const struct pmu *pmu, int sum, const char *pool,
		      const char *suffix)
{
	struct event event = event_of(pmu, "host_%s%s", pool, suffix);

	meter_add(meters, sum, 1, &event, pmu_cpu(pmu));
}

static void survey_pools(struct meters *meters, const struct pmu *pmu)
{
	static const char *const pools[] = { "heap", "pagetable" };

	for (size_t i = 0; i < ARRAY_SIZE(pools); i++) {
		meter_new(meters, POOL, pmu->name, "pool", "%s", pools[i]);
		add_level(meters, pmu, POOL_USED, pools[i], "");
		add_level(meters, pmu, POOL_LIMIT, pools[i], "_max");
	}
	add_level(meters, pmu, POOL_RECLAIMED, "pagetable", "_reclaim");
}

static void add_cpi(struct meters *meters, const struct pmu *pmu, const char *terms, int cpu)
{
	const char *const *pair = cpi_pair(pmu);

	for (int sum = CPI_CYCLES; sum <= CPI_INSTRUCTIONS; sum++) {
		struct event event = event_of(pmu, "%s,%s", pair[sum], terms);

		meter_add(meters, sum, event.scale, &event, cpu);
	}
}

static int try_cpi(const struct pmu *pmu, const char *terms, int cpu)
{
	return try_open(event_of(pmu, "%s,%s", cpi_pair(pmu)[CPI_CYCLES], terms), cpu);
}

static void survey_24x7_cores(struct meters *meters, const struct pmu *pmu)
{
	int cpu = pmu_cpu(pmu);

	for (u64 core = 0; core < pmu_24x7_cores(pmu); core++) {
		char *terms __autofree = xasprintf("domain=%d,core=%llu", HV24X7_PHYS_CORE, core);
		int err = try_cpi(pmu, terms, cpu);

		if (err && left_out(pmu, "core", core, err)) {
			note("'--by lpar' shows this partition all the same");
			return;
		}
		if (err)
			continue;
		meter_new(meters, CPI, pmu->name, "core", "%llu", core);
		add_cpi(meters, pmu, terms, cpu);
	}
}

static int try_vcpu(const struct pmu *pmu, u64 vcpu, u64 lpar)
{
	char *terms __autofree = vcpu_terms(HV24X7_VCPU_HOME_CORE, vcpu, lpar);

	return try_cpi(pmu, terms, pmu_cpu(pmu));
}

/* A virtual CPU's work is split over four domains, by how far from home it ran. */
static void add_vcpu(struct meters *meters, const struct pmu *pmu, u64 vcpu, u64 lpar)
{
	for (int domain = HV24X7_VCPU_HOME_CORE; domain <= HV24X7_DOMAIN_MAX; domain++) {
		char *terms __autofree = vcpu_terms(domain, vcpu, lpar);

		add_cpi(meters, pmu, terms, pmu_cpu(pmu));
	}
}

static int add_lpar(struct meters *meters, const struct pmu *pmu, u64 lpar)
{
	int err = try_vcpu(pmu, 0, lpar);
	struct meter *meter;

	if (err)
		return err;
	if (lpar == OWN_PARTITION)
		meter = meter_new(meters, CPI, pmu->name, "lpar", "self");
	else
		meter = meter_new(meters, CPI, pmu->name, "lpar", "%llu", lpar);
	meter->apart = true;

	for (u64 vcpu = 0, misses = 0; vcpu < INDEX_LIMIT && misses < VCPU_MISSES; vcpu++) {
		misses = vcpu && try_vcpu(pmu, vcpu, lpar) == -EIO ? misses + 1 : 0;
		if (!misses)
			add_vcpu(meters, pmu, vcpu, lpar);
	}
	return 0;
}

static void add_named_lpar(struct meters *meters, const struct pmu *pmu, u64 lpar)
{
	int err = add_lpar(meters, pmu, lpar);

	if (err)
		left_out(pmu, "lpar", lpar, err);
}

static void survey_24x7_lpars(const struct survey *survey, struct meters *meters,
			      const struct pmu *pmu)
{
	size_t before = meters->count;

	for (size_t i = 0; i < survey->lpars.count; i++)
		add_named_lpar(meters, pmu, survey->lpars.item[i]);
	if (survey->lpars.count)
		return;

	for (u64 lpar = 1, misses = 0; lpar < INDEX_LIMIT && misses < LPAR_MISSES; lpar++) {
		int err = add_lpar(meters, pmu, lpar);

		misses = err ? misses + 1 : 0;
		if (err && err != -EIO &&
		    left_out(pmu, err == -EACCES ? "other partition" : "lpar", lpar, err))
			break;
	}
	if (meters->count == before)
		add_named_lpar(meters, pmu, OWN_PARTITION);
}

/* For PMUs whose counters belong to the CPU, or the core, that they are opened on */
static void survey_cpus(struct meters *meters, const struct pmu *pmu, bool cores)
{
	struct numbers cpus __autonumbers = pmu_cpus(pmu);

	for (size_t i = 0; i < cpus.count; i++) {
		int err = try_cpi(pmu, "", cpus.item[i]);
		u64 id = cpus.item[i];

		if (err) {
			note("%s: leaving out cycles per instruction: %s; see 'fwpmu status'",
			     pmu->name, strerror(-err));
			return;
		}
		if (cores)
			file_number(&id, "%s/devices/system/cpu/cpu%llu/topology/core_id", sysfs(), id);
		meter_new(meters, CPI, pmu->name, cores ? "core" : "cpu", "%llu", id);
		add_cpi(meters, pmu, "", cpus.item[i]);
	}
}

static void survey_cpi(const struct survey *survey, struct meters *meters)
{
	const struct pmu *core_imc = pmu_core_imc();

	for_each_pmu(pmu) {
		if (!chosen(survey, pmu) || !cpi_pair(pmu))
			continue;
		if (pmu->family == HV_24X7 && survey->by_lpar)
			survey_24x7_lpars(survey, meters, pmu);
		else if (pmu->family == HV_24X7)
			survey_24x7_cores(meters, pmu);
		else if (pmu->family == CPUM_CF && !survey->by_lpar)
			survey_cpus(meters, pmu, false);
	}
	if (core_imc && cpi_pair(core_imc) && !survey->by_lpar &&
	    (!survey->pmus.count || named(survey, core_imc->name) || named(survey, "imc")))
		survey_cpus(meters, core_imc, true);
}

void survey_machine(const struct survey *survey, struct meters *meters)
{
	for_each_pmu(pmu)
		if (pmu->family == HV_24X7 && chosen(survey, pmu))
			survey_24x7_memory(meters, pmu);
	survey_nest_memory(survey, meters, true);
	survey_nest_memory(survey, meters, false);
	for_each_pmu(pmu)
		if (pmu->family == KVM_HV && chosen(survey, pmu))
			survey_pools(meters, pmu);
	survey_cpi(survey, meters);
}
