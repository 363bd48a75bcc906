// SPDX-License-Identifier: GPL-2.0
/* The simulated PowerVM, and what a scenario can do to it. */
#include "fwpmu-sim/pmu/hv_24x7/powervm.h"
#include "fwpmu-sim/pmu/simulation.h"
#include "lib/profile/hv_24x7/hv_24x7.h"
#include "lib/profile/processor.h"
#include "lib/system/simfs.h"

static char *check_lpars(const struct strings *args, bool reshaped)
{
	struct numbers lpars __autonumbers = {};
	struct partitions partitions = { .count = PVM_MAX_LPARS };

	if (!reshaped)
		partitions_simulated(&partitions);
	return lpars_parse(&lpars, args->item[0], partitions.count);
}

static char *check_topology(const struct strings *args, bool reshaped)
{
	return topology_problem(atoi(args->item[0]), atoi(args->item[1]), atoi(args->item[2]));
}

char *check_quirks_of(const char *model, const struct strings *args)
{
	struct blob text __autoblob = sim_read(model, "quirks");
	struct strings known __autostrings = strings_split(text.data, "[]\n");

	strings_add(&known, "none");
	for (size_t i = 0; i < args->count; i++) {
		char *hint __autofree = strings_suggest(&known, args->item[i]);

		if (!strings_has(&known, args->item[i]))
			return xasprintf("there is no quirk '%.40s'%s", args->item[i], hint);
	}
	return NULL;
}

static char *check_quirks(const struct strings *args, bool reshaped)
{
	return check_quirks_of(HV_24X7_MODEL, args);
}

static const struct control hv_24x7_controls[] = {
	{ "stop", "stop", "PARTITIONS", check_lpars },
	{ "start", "start", "PARTITIONS", check_lpars },
	{ "delete", "delete", "PARTITIONS", check_lpars },
	{ "migrate", "migrate", "lower|higher [tree|config|catalog|silent]..." },
	{ "reconfigure", "reconfigure", "" },
	{ "partitions", "partitions", "1..1000", NULL, RESHAPES },
	{ "vcpus", "vcpus", "PARTITIONS 0..2048", check_lpars, RESHAPES },
	{ "topology", "topology", "1..65535 1..65535 1..65535", check_topology, RESHAPES },
	{ "absent", "absent", "0..65535" },
	{ "privileged", "privileged", "0..1" },
	{ "quirks", "quirks", "QUIRK [QUIRK]...", check_quirks },
	{ "room", "room", "32..4096" },
	{ "refresh-us", "refresh_us", "0..1000000" },
	{ "latency-us", "latency_us", "0..1000" },
	{ "version", "version", "1..2" },
	{ "threads", "threads", "1..8" },
	{ "thread-groups", "thread_groups", "1..4" },
	{}
};

/* Where a profile does not name its processor, the version and the catalog give it away. */
static void hv_24x7_disguise(const struct pmu *pmu)
{
	struct blob version __autoblob = sim_read(HV_24X7_MODEL, "version");

	if (*version.data == '1')
		processor_disguise(POWER8E);
	else
		processor_disguise(file_exists("%s/events/PM_PAU_CYC", pmu->dir) ? POWER10 : POWER9);
}

const struct simulation hv_24x7_simulation = {
	.family		= &hv_24x7_family,
	.catalog_option	= "catalog",
	.use_catalog	= hv_24x7_use_catalog,
	.make_catalog	= catalog_from_text,
	.in_tree_needs	= "--arch ppc64le",
	.controls	= hv_24x7_controls,
	.set_rates	= hv_24x7_set_rates,
	.disguise	= hv_24x7_disguise,
};
