// SPDX-License-Identifier: GPL-2.0
/* hv_24x7: PowerVM's counters of chips, cores and partitions. */
#include <hv_24x7/catalog.h>

#include "lib/pmu/hv_24x7.h"
#include "lib/system/group.h"

#define OWN_PARTITION	0xffff
/* A partition may have given up its first. */
#define VCPUS_TRIED	2

static u64 times_topology(u64 count, const struct pmu *pmu, const char *file)
{
	u64 factor;

	if (!file_number(&factor, "%s/interface/%s", pmu->dir, file) || !factor)
		return count;
	/* An index has 16 bits. */
	return min_t(u64, count * min_t(u64, factor, U16_MAX), U16_MAX);
}

u64 pmu_24x7_chips(const struct pmu *pmu)
{
	return times_topology(times_topology(1, pmu, "sockets"), pmu, "chipspersocket");
}

u64 pmu_24x7_cores(const struct pmu *pmu)
{
	return times_topology(pmu_24x7_chips(pmu), pmu, "coresperchip");
}

static void list_up_to(const struct pmu *pmu, u64 end, struct spots *spots)
{
	int cpu = pmu_cpu(pmu);

	for (u64 number = 0; number < end; number++)
		spots_add(spots, number, cpu, NULL);
}

static void list_chips(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	list_up_to(pmu, pmu_24x7_chips(pmu), spots);
}

static void list_cores(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	list_up_to(pmu, pmu_24x7_cores(pmu), spots);
}

static const struct spot own_partition = { .number = OWN_PARTITION, .id = OWN_ID };

static void list_partitions(const struct pmu *pmu, const struct numbers *named, struct spots *spots)
{
	powervm_list(pmu, named, &own_partition, spots);
}

/*
 * Whether the catalog has a column's event for the index that @term names.
 * An offset in place of a name may be for any.
 */
static bool counts_by(const struct pmu *pmu, const char *column, const char *term)
{
	char *first __autofree = xasprintf("%.*s", (int)strcspn(column, ","), column);
	char *name __autofree = strchr(first, '=') ? NULL : event_name(pmu, first);
	char *terms __autofree = name ? file_line("%s/events/%s", pmu->dir, name) : NULL;

	return terms ? strstr(terms, term) : strstr(column, "offset=");
}

static char *chip_terms(const struct pmu *pmu, const char *column, const char *id)
{
	if (strstr(column, "domain=") || !counts_by(pmu, column, "chip=?"))
		return NULL;
	return xasprintf("%s,domain=%d,chip=0", column, HV24X7_PHYS_CHIP);
}

static char *core_terms(const struct pmu *pmu, const char *column, const char *id)
{
	if (!counts_by(pmu, column, "core=?"))
		return NULL;
	if (strstr(column, "domain="))
		return xasprintf("%s,core=0", column);
	return xasprintf("%s,domain=%d,core=0", column, HV24X7_PHYS_CORE);
}

/* A core event calls its index "core" in every domain; "vcpu" is the same bits. */
static char *partition_terms(const struct pmu *pmu, const char *column, const char *id)
{
	if (strstr(column, "core=") || strstr(column, "vcpu=") || strstr(column, "chip=") ||
	    (!counts_by(pmu, column, "core=?") && !counts_by(pmu, column, "vcpu=?")))
		return NULL;
	return xasprintf("%s,core=0,vcpu=0,lpar=0", column);
}

static const struct scope chip_scope = {
	.name = "chip", .list = list_chips, .terms = chip_terms, .number_term = "chip",
};

static const struct scope core_scope = {
	.name = "core", .list = list_cores, .terms = core_terms, .number_term = "core",
	.division = BY_PROCESSOR,
};

static const struct scope partition_scope = {
	.name = "lpar", .list = list_partitions, .terms = partition_terms, .number_term = "lpar",
	.member_term = "vcpu", .guessed = true, .own = &own_partition, .may_leave = true,
	.division = BY_PARTITION, .identify = powervm_identify,
};

/* No catalog names offset 8, the update count, so no driver skips the trial. */
static int try_lpar(const struct pmu *pmu, u64 number)
{
	/* A search asks thousands of times. */
	static struct event event;
	static struct field vcpu, lpar;
	static int cpu;
	int err = -EIO;

	if (event.pmu != pmu) {
		free(event_build(&event, pmu, "domain=3,offset=8"));
		event_field(pmu, "vcpu", &vcpu);
		event_field(pmu, "lpar", &lpar);
		cpu = pmu_cpu(pmu);
	}
	for (u64 index = 0; index < VCPUS_TRIED && (err == -EIO || err == -EBUSY); index++) {
		struct event one = event;

		event_put(&one, &vcpu, index);
		event_put(&one, &lpar, number);
		err = event_try(&one, cpu);
		if (err == -ENODEV) {
			cpu = pmu_cpu(pmu);
			err = -EIO;
		}
	}
	return err;
}

/* Firmware may take 0 for the caller. */
static int hv_24x7_try_partition(const struct pmu *pmu, u64 number)
{
	return number && number < OWN_PARTITION ? try_lpar(pmu, number) : -EIO;
}

/* This partition can always read itself. */
static bool hv_24x7_answers(const struct pmu *pmu)
{
	int err = try_lpar(pmu, OWN_PARTITION);

	return err != -EIO && err != -EBUSY;
}

static const struct scope *hv_24x7_locate(struct event_text *event, char **id, char **member)
{
	char *domain __autofree = event_text_take(event, "domain");
	char *lpar __autofree = event_text_take(event, "lpar");
	char *chip __autofree = event_text_take(event, "chip");
	char *core __autofree = event_text_take(event, "core") ?: event_text_take(event, "vcpu") ?:
				event_text_take(event, "starting_index");
	int number = domain ? atoi(domain) : chip ? HV24X7_PHYS_CHIP : HV24X7_PHYS_CORE;

	if (number < HV24X7_VCPU_HOME_CORE) {
		*id = xstrdup(chip ?: core ?: "0");
		return number == HV24X7_PHYS_CHIP ? &chip_scope : &core_scope;
	}
	strings_addf(&event->terms, "domain=%d", number);
	*id = xstrdup(!lpar ? "0" : strtoull(lpar, NULL, 10) >= U16_MAX ? OWN_ID : lpar);
	*member = xstrdup(core ?: "0");
	return &partition_scope;
}

static void add_column(struct event_text *event, const char *domain, struct strings *columns)
{
	char *column __autofree = NULL;

	if (domain)
		strings_addf(&event->terms, "domain=%s", domain);
	column = event_text_column(event);
	free(event_text_take(event, "domain"));
	strings_add(columns, column);
}

static void hv_24x7_columns(struct event_text *event, const struct scope *scope,
			    struct strings *columns)
{
	char *domain __autofree = event_text_take(event, "domain");

	if (domain && scope == (atoi(domain) == HV24X7_PHYS_CHIP ? &chip_scope :
				atoi(domain) == HV24X7_PHYS_CORE ? &core_scope : NULL)) {
		add_column(event, NULL, columns);
	} else if (domain || scope != &partition_scope) {
		add_column(event, domain, columns);
	} else {
		/* A partition's work is split over four domains, by how far from home it ran. */
		for (int i = HV24X7_VCPU_HOME_CORE; i <= HV24X7_DOMAIN_MAX; i++)
			add_column(event, (char []){ '0' + i, '\0' }, columns);
	}
}

static const char *hv_24x7_refusal(int err)
{
	return err == -EACCES ? COLLECTION_OFF : NULL;
}

static const struct place_term place_terms[] = {
	{ "lpar", &partition_scope }, { "chip", &chip_scope }, { "core", &core_scope },
	{ "vcpu", &core_scope }, {}
};

const struct family hv_24x7_family = {
	.name		= HV_24X7_MODEL,
	.module		= "fwpmu_hv_24x7",
	.scopes		= (const struct scope *const []){
		&chip_scope, &core_scope, &partition_scope, NULL
	},
	.in_tree	= "in_tree_hv_24x7",
	.shares		= true,
	.any_cpu	= true,
	.answers	= hv_24x7_answers,
	.try_partition	= hv_24x7_try_partition,
	.host		= powervm_host,
	.refusal	= hv_24x7_refusal,
	.naming		= {
		.locate = hv_24x7_locate, .place_terms = place_terms, .columns = hv_24x7_columns
	},
};
