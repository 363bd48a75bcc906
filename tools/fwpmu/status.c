// SPDX-License-Identifier: GPL-2.0
/* fwpmu status: which PMUs there are, how they fare, and why others are missing. */
#include <time.h>

#include "fwpmu/status.h"
#include "lib/base/table.h"
#include "lib/command/command.h"
#include "lib/system/simfs.h"

static const char *const stats[] = { "calls", "failures", "resets", "gaps" };

static size_t count_events(const struct pmu *pmu)
{
	struct strings events __autostrings = pmu_events(pmu);

	return events.count;
}

static char *age(u64 then)
{
	long long seconds = max_t(long long, time(NULL) - then, 0);

	return !then ? xstrdup("never") : seconds < 120 ? xasprintf("%lld s ago", seconds) :
	       seconds < 120 * 60 ? xasprintf("%lld min ago", seconds / 60) :
	       xasprintf("%lld h ago", seconds / 3600);
}

/* The dozens of PMUs that one driver has for a chip's units share a row. */
static bool share_a_row(const struct pmu *a, const struct pmu *b)
{
	return a == b || (a->family == b->family && a->family->unit_prefix && a->ours == b->ours);
}

static void add_row(struct table *table, const struct pmu *first)
{
	u64 count = 0, events = 0, last_read = 0, sums[ARRAY_SIZE(stats)] = {};

	for_each_pmu(pmu) {
		if (!share_a_row(first, pmu))
			continue;
		if (pmu < first)
			return;
		count++;
		events += count_events(pmu);
		for (size_t i = 0; i < ARRAY_SIZE(stats); i++)
			sums[i] += pmu_stat(pmu, stats[i]);
		last_read = max(last_read, pmu_stat(pmu, "last_read"));
	}
	if (count == 1)
		table_cell(table, "%s", first->name);
	else
		table_cell(table, "%.*s%s* (%llu PMUs)", (int)(first->base - first->name), first->name,
			   first->family->unit_prefix, count);
	table_cell(table, "%s", pmu_driver(first));
	table_cell(table, "%s", pmu_source(first));
	table_cell(table, "%llu", events);
	for (size_t i = 0; i < ARRAY_SIZE(stats); i++)
		table_take(table, first->ours ? xasprintf("%llu", sums[i]) : xstrdup("-"));
	table_take(table, first->ours ? age(last_read) : xstrdup("-"));
}

static void print_table(void)
{
	struct table table __autotable = {};

	table_left(&table, 0, "PMU");
	table_left(&table, 7, "DRIVER");
	table_left(&table, 9, "BACKEND");
	table_right(&table, 0, "EVENTS");
	table_right(&table, 8, "CALLS");
	table_right(&table, 0, "FAILURES");
	table_right(&table, 0, "RESETS");
	table_right(&table, 0, "GAPS");
	table_left(&table, 0, "LAST READ");
	for_each_pmu(pmu)
		add_row(&table, pmu);
	if (pmus()->name)
		table_print(&table, "", 0);
	else
		puts("No firmware PMU is present.");
}

/* "16 open events, at partition 3, core 5", or NULL */
static char *unanswered_text(const struct pmu *pmu)
{
	char *place __autofree = pmu_stat_text(pmu, "unanswered_at");
	u64 count = pmu_stat(pmu, "unanswered");

	if (!count)
		return NULL;
	return xasprintf("%llu open event%s%s%s", count, plural(count), place ? ", at " : "",
			 place ?: "");
}

/* NULL if background work keeps up */
static char *behind_text(const struct pmu *pmu)
{
	u64 late_ms = pmu_stat(pmu, "behind_ms");

	if (!late_ms)
		return NULL;
	return xasprintf("checkpoints or probes are %llu ms late, since they may take only 5%% of a CPU. A reset costs more than checkpoint_ms, or an absent place is slow to come back.",
			 late_ms);
}

static void print_trouble(const struct pmu *pmu)
{
	char *unanswered __autofree = unanswered_text(pmu);
	char *behind __autofree = behind_text(pmu);
	char *error __autofree = pmu_last_error(pmu);

	if (unanswered || behind || error)
		printf("\n%s\n", pmu->name);
	if (unanswered)
		print_wrapped("  No answer:  ", unanswered);
	if (behind)
		print_wrapped("  Behind:     ", behind);
	if (error)
		print_wrapped("  Last error: ", error);
}

static void print_problems(const struct family *family, const struct advice *advice)
{
	if (advice->cause) {
		printf("\n%s%s\n", family->name,
		       pmu_preferred(family) ? "" : " is missing");
		print_wrapped("  Why:  ", advice->reason);
		print_wrapped("  Next: ", advice->next);
	}
	for_each_pmu(pmu)
		if (pmu->family == family)
			print_trouble(pmu);
}

/* A family, and what is wrong with it */
struct diagnosis {
	const struct family *family;
	struct advice advice;
};

/* Advice may cost a firmware call, so it comes before the calls are read. */
static size_t gather_advice(struct diagnosis **list)
{
	size_t count = 0;

	for_each_family(f)
		push(*list, count, (struct diagnosis){ f, advice_for(f) });
	/* fwpmu's other PMUs, each of which is a family */
	for_each_pmu(pmu)
		if (pmu->family->name == pmu->name)
			push(*list, count, (struct diagnosis){ pmu->family, advice_for(pmu->family) });
	return count;
}

void status_print(void)
{
	struct diagnosis *found __autofree = NULL;
	size_t count = gather_advice(&found);

	if (module_loaded(SIM_MODULE))
		puts("The simulator is running: its PMUs show invented numbers.\n");
	print_table();
	for (size_t i = 0; i < count; i++) {
		print_problems(found[i].family, &found[i].advice);
		advice_free(&found[i].advice);
	}
}

/* One that older modules lack */
static json_t *newer_stat(const struct pmu *pmu, const char *name)
{
	return pmu_has_stat(pmu, name) ? json_u64(pmu_stat(pmu, name)) : json_null();
}

static json_t *pmu_json(const struct pmu *pmu)
{
	char *error __autofree = pmu_last_error(pmu);
	char *place __autofree = pmu_stat_text(pmu, "unanswered_at");
	u64 last_read = pmu_stat(pmu, "last_read");
	json_t *json;

	json = json_pack("{s:s s:s s:b s:s s:s s:o}", "name", pmu->name,
			 "family", pmu->family->name, "present", true,
			 "driver", pmu_driver(pmu), "backend", pmu_source(pmu),
			 "events", json_u64(count_events(pmu)));
	if (!pmu->ours)
		return json;

	for (size_t i = 0; i < ARRAY_SIZE(stats); i++)
		json_object_set_new(json, stats[i], json_u64(pmu_stat(pmu, stats[i])));
	json_object_set_new(json, "busy_wait_us", json_u64(pmu_stat(pmu, "busy_wait_us")));
	json_object_set_new(json, "last_error", error ? json_string(error) : json_null());
	json_object_set_new(json, "last_read", last_read ? json_u64(last_read) : json_null());
	json_object_set_new(json, "unanswered", newer_stat(pmu, "unanswered"));
	json_object_set_new(json, "unanswered_at", place ? json_string(place) : json_null());
	json_object_set_new(json, "behind_ms", newer_stat(pmu, "behind_ms"));
	return json;
}

static void add_entry(json_t *list, json_t *entry, const struct advice *advice)
{
	if (advice->cause) {
		json_object_set_new(entry, "cause", json_string(advice->cause));
		json_object_set_new(entry, "reason", json_string(advice->reason));
		json_object_set_new(entry, "next", json_string(advice->next));
	}
	json_array_append_new(list, entry);
}

static void status_json(void)
{
	struct diagnosis *found __autofree = NULL;
	size_t count = gather_advice(&found);
	json_t *list = json_array();

	for (size_t i = 0; i < count; i++) {
		const struct family *f = found[i].family;
		struct advice *advice = &found[i].advice;
		const char *name = f->name;

		if (!pmu_preferred(f))
			add_entry(list, json_pack("{s:s s:s s:b}", "name", name, "family", name,
						  "present", false), advice);
		for_each_pmu(pmu)
			if (pmu->family == f)
				add_entry(list, pmu_json(pmu), advice);
		advice_free(advice);
	}
	json_print(json_pack("{s:b s:o}", "simulator", module_loaded(SIM_MODULE), "pmus", list),
		   JSON_INDENT(2));
}

static int run_status(char **argv)
{
	bool json = false;

	parse_arguments(argv, (struct flag []){ { "json", .on = &json }, {} }, 0, 0);
	if (json)
		status_json();
	else
		status_print();
	return EXIT_SUCCESS;
}

const struct command status_command = {
	.name = "status",
	.arguments = "[--json]",
	.help = "Show each PMU: whose driver it has, whether it is real or simulated, and how\n"
		"its firmware calls fare.  For one that is missing or limited, say why and\n"
		"what to do next.  Needs no privilege.\n"
		"\n"
		"  CALLS      firmware calls since the driver was loaded\n"
		"  FAILURES   those that failed, and other failed reads\n"
		"  RESETS     times that a counter restarted under an event\n"
		"  GAPS       reads at a start or a stop that were given up\n"
		"\n"
		"  --json     print one JSON object, which lists every nest PMU\n",
	.run = run_status,
};
