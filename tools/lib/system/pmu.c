// SPDX-License-Identifier: GPL-2.0
/* One PMU as sysfs shows it, whoever drives it. */
#include <fwpmu/text.h>

#include "lib/system/pmu.h"

bool pmu_probe(struct pmu *pmu, const char *name)
{
	char *dir __autofree = xasprintf("%s/bus/event_source/devices/%s", sysfs(), name);
	char *backend __autofree = file_line("%s/fwpmu/backend", dir);
	u64 type;

	if (!file_number(&type, "%s/type", dir))
		return false;

	pmu->name = xstrdup(name);
	pmu->base = pmu->name;
	pmu->dir = xstrdup(dir);
	pmu->type = type;
	pmu->ours = backend;
	pmu->simulated = backend && !strcmp(backend, "simulator");
	return true;
}

const struct pmu *pmu_among(const struct pmu *list, const char *name)
{
	for (; list->name; list++)
		if (!strcmp(list->name, name))
			return list;
	return NULL;
}

struct numbers pmu_cpus(const struct pmu *pmu)
{
	char *list __autofree = file_line("%s/cpumask", pmu->dir) ?:
				file_line("%s/devices/system/cpu/online", sysfs());
	struct numbers cpus = {};

	numbers_parse(&cpus, list ?: "");
	return cpus;
}

int pmu_cpu(const struct pmu *pmu)
{
	struct numbers cpus __autonumbers = pmu_cpus(pmu);

	return cpus.count ? cpus.item[0] : 0;
}

const char *pmu_driver(const struct pmu *pmu)
{
	return pmu->ours ? "fwpmu" : "in-tree";
}

const char *pmu_source(const struct pmu *pmu)
{
	return pmu->simulated ? "simulator" : "hardware";
}

static bool is_event(const char *name)
{
	return fwpmu_name_ok(name, strlen(name)) &&
	       !ends_with(name, ".scale") && !ends_with(name, ".unit") &&
	       !ends_with(name, ".snapshot") && !ends_with(name, ".per-pkg");
}

struct strings pmu_events(const struct pmu *pmu)
{
	struct strings files __autostrings = file_list("%s/events", pmu->dir);
	struct strings events = {};

	for (size_t i = 0; i < files.count; i++)
		if (is_event(files.item[i]))
			strings_add(&events, files.item[i]);
	return events;
}

u64 pmu_stat(const struct pmu *pmu, const char *name)
{
	u64 value;

	return pmu->ours && file_number(&value, "%s/fwpmu/%s", pmu->dir, name) ? value : 0;
}

bool pmu_has_stat(const struct pmu *pmu, const char *name)
{
	return file_exists("%s/fwpmu/%s", pmu->dir, name);
}

char *pmu_stat_text(const struct pmu *pmu, const char *name)
{
	char *line __autofree = file_line("%s/fwpmu/%s", pmu->dir, name);

	return line && *line ? xstrdup(line) : NULL;
}

char *pmu_last_error(const struct pmu *pmu)
{
	return pmu_stat_text(pmu, "last_error");
}
