// SPDX-License-Identifier: GPL-2.0
/* A simulated Z machine: its workload, its controls, and how tools come to know it. */
#include "fwpmu-sim/model/cover.h"
#include "fwpmu-sim/model/rules.h"
#include "fwpmu-sim/pmu/simulation.h"
#include "lib/pmu/cpum_cf/cpum_cf.h"
#include "lib/system/simfs.h"

/* Any will do for perf, which wants one: the capacity, and the model. */
#define CAPACITY	"701"
#define MODEL		"A01"

static char *check_version(const struct strings *args, bool reshaped)
{
	char *line __autofree = xasprintf("CPU-MF: Counter facility: version=%s authorization=0",
					  args->item[0]);
	struct facility facility;

	if (!strchr(args->item[0], 'x') && !facility_parse(strings_split(line, ""), &facility))
		return NULL;
	return xasprintf("'%.40s' is not a version such as 3.7", args->item[0]);
}

static const struct control cpum_cf_controls[] = {
	{ "lose-data", "lose_data", "CPU" },
	{ "lose-mt-data", "lose_mt_data", "CPU" },
	{ "authorization", "authorization", "HEX" },
	{ "alerts", "alerts", "0..1" },
	{ "lcctl-traps", "lcctl_traps", "0..1" },
	{ "speed", "speed", "0..65535" },
	{ "missing", "missing", "0..65535", NULL, RESHAPES },
	{ "smt", "smt", "0..1", NULL, RELOADS },
	{ "stcctm", "stcctm", "0..1", NULL, RELOADS },
	{ "machine", "machine", "HEX", NULL, RELOADS },
	{ "facility", "version", "VERSION", check_version, RELOADS },
	{}
};

static char *cpum_cf_set_rates(const struct pmu *pmu, const char *workload)
{
	char *titles __autofree = xasprintf("cpu %04x", machine_type_simulated());
	char *list __autofree = file_line("%s/devices/system/cpu/possible", sysfs());
	struct rules *rules = rules_new(CPUM_CF_MODEL, workload);
	struct numbers cpus __autonumbers = {};
	double *values __autofree = NULL;

	numbers_parse(&cpus, list ?: "0");
	rules_add_pmu(rules, pmu);
	rules_begin(rules);
	rules_send_by_cpu(rules, titles, &cpus);

	values = rules_values(rules);
	rule_set_run(rules_under(rules, titles, 0), values, 0);
	sim_printf(CPUM_CF_MODEL, "speed", "%.0f", values[rules_column(rules, "mhz")]);
	rules_end(rules);
	return NULL;
}

static void cover_sysinfo(const char *path, unsigned int type)
{
	struct blob real __autoblob = file_load(path);
	char *text __autofree = NULL;

	for (char *rest = trim(real.data), *line; (line = strsep(&rest, "\n"));) {
		if (starts_with(line, "Manufacturer:"))
			append(&text, "", "%-22sIBM\n", "Manufacturer:");
		else if (starts_with(line, "Type:"))
			append(&text, "", "%-22s%04x\n", "Type:", type);
		else if (starts_with(line, "Model:"))
			append(&text, "", "%-22s%-17s" MODEL "\n", "Model:", CAPACITY);
		else
			append(&text, "", "%s\n", line);
	}
	cover_file(path, text);
}

/* The driver supplies /proc/service_levels and the events' names by itself. */
static void cpum_cf_disguise(const struct pmu *pmu)
{
	char *id __autofree = NULL;
	char *sysinfo __autofree = xasprintf("%s/sysinfo", procfs());
	unsigned int type = machine_type_simulated();
	struct facility facility;

	/* Elsewhere there is no lscpumf, and perf knows nothing of Z. */
	if (!file_exists("%s", sysinfo))
		return;
	facility = facility_simulated();
	id = xasprintf("IBM,%04x," CAPACITY "," MODEL ",%u.%u,%04x", type, facility.cfvn,
		       facility.csvn, facility.authorization);
	setenv("PERF_CPUID", id, true);
	cover_sysinfo(sysinfo, type);
}

const struct simulation cpum_cf_simulation = {
	.family		= &cpum_cf_family,
	.in_tree_needs	= "--arch s390x",
	.controls	= cpum_cf_controls,
	.set_rates	= cpum_cf_set_rates,
	.disguise	= cpum_cf_disguise,
};
