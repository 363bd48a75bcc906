// SPDX-License-Identifier: GPL-2.0
/* fwpmu status: which PMUs there are, how they fare, and why others are missing. */
#include <time.h>

#include "advice.h"
#include "command.h"
#include "simfs.h"
#include "status.h"

static const char *const stats[] = { "calls", "failures", "resets", "gaps" };

/* One line of the table.  The dozens of nest PMUs of one driver share theirs. */
struct row {
	const struct pmu *first;
	char *label;
	size_t pmus;
	size_t events;
	u64 stats[ARRAY_SIZE(stats)];
	u64 last_read;
};

struct table {
	struct row *rows;
	size_t count;
};

static size_t count_events(const struct pmu *pmu)
{
	struct strings events __autostrings = pmu_events(pmu);

	return events.count;
}

static struct row *row_for(struct table *table, const struct pmu *pmu)
{
	for (struct row *row = table->rows; row < table->rows + table->count; row++)
		if (pmu->family == IMC && row->first->family == IMC && row->first->ours == pmu->ours)
			return row;

	table->rows = xgrow(table->rows, table->count + 1, sizeof(*table->rows));
	table->rows[table->count] = (struct row){ .first = pmu };
	return &table->rows[table->count++];
}

static void add_pmu(struct table *table, const struct pmu *pmu)
{
	struct row *row = row_for(table, pmu);

	free(row->label);
	if (++row->pmus == 1)
		row->label = xstrdup(pmu->name);
	else
		row->label = xasprintf("%.*snest_* (%zu PMUs)", (int)(pmu->base - pmu->name),
				       pmu->name, row->pmus);
	row->events += count_events(pmu);
	for (size_t i = 0; i < ARRAY_SIZE(stats); i++)
		row->stats[i] += pmu_stat(pmu, stats[i]);
	row->last_read = max(row->last_read, pmu_stat(pmu, "last_read"));
}

static void print_age(u64 then)
{
	long long seconds = max_t(long long, time(NULL) - then, 0);

	if (!then)
		puts("never");
	else if (seconds < 120)
		printf("%lld s ago\n", seconds);
	else if (seconds < 120 * 60)
		printf("%lld min ago\n", seconds / 60);
	else
		printf("%lld h ago\n", seconds / 3600);
}

static void print_row(const struct row *row, int width)
{
	const struct pmu *pmu = row->first;

	printf("%-*s %-7s %-9s %6zu ", width, row->label, pmu_driver(pmu), pmu_source(pmu),
	       row->events);
	if (!pmu->ours) {
		printf("%8s %8s %6s %4s -\n", "-", "-", "-", "-");
		return;
	}
	printf("%8llu %8llu %6llu %4llu ", row->stats[0], row->stats[1], row->stats[2],
	       row->stats[3]);
	print_age(row->last_read);
}

static void print_table(void)
{
	struct table table = {};
	int width = 0;

	for_each_pmu(pmu)
		add_pmu(&table, pmu);
	for (size_t i = 0; i < table.count; i++)
		width = max_t(int, width, strlen(table.rows[i].label));

	if (table.count)
		printf("%-*s %-7s %-9s %6s %8s %8s %6s %4s %s\n", width, "PMU", "DRIVER", "BACKEND",
		       "EVENTS", "CALLS", "FAILURES", "RESETS", "GAPS", "LAST READ");
	else
		puts("No firmware PMU is present.");
	for (size_t i = 0; i < table.count; i++) {
		print_row(&table.rows[i], width);
		free(table.rows[i].label);
	}
	free(table.rows);
}

static void print_problems(enum family family, const struct advice *advice)
{
	if (advice->cause) {
		printf("\n%s%s\n", families[family].name,
		       pmu_preferred(family) ? "" : " is missing");
		print_wrapped("  Why:  ", advice->reason);
		print_wrapped("  Next: ", advice->next);
	}
	for_each_pmu(pmu) {
		char *error __autofree = pmu->family == family ? pmu_last_error(pmu) : NULL;

		if (error) {
			printf("\n%s\n", pmu->name);
			print_wrapped("  Last error: ", error);
		}
	}
}

/* Advice may cost a firmware call, so it comes before the calls are read. */
static void gather_advice(struct advice *advice)
{
	for_each_family(f)
		advice[f] = advice_for(f);
}

void status_print(void)
{
	struct advice advice[FAMILIES];

	gather_advice(advice);
	if (module_loaded(SIM_MODULE))
		puts("The simulator is running: its PMUs show invented numbers.\n");
	print_table();
	for_each_family(f) {
		print_problems(f, &advice[f]);
		advice_free(&advice[f]);
	}
}

static json_t *pmu_json(const struct pmu *pmu)
{
	char *error __autofree = pmu_last_error(pmu);
	u64 last_read = pmu_stat(pmu, "last_read");
	json_t *json;

	json = json_pack("{s:s s:s s:b s:s s:s s:o}", "name", pmu->name,
			 "family", families[pmu->family].name, "present", true,
			 "driver", pmu_driver(pmu), "backend", pmu_source(pmu),
			 "events", json_u64(count_events(pmu)));
	if (!pmu->ours)
		return json;

	for (size_t i = 0; i < ARRAY_SIZE(stats); i++)
		json_object_set_new(json, stats[i], json_u64(pmu_stat(pmu, stats[i])));
	json_object_set_new(json, "busy_wait_us", json_u64(pmu_stat(pmu, "busy_wait_us")));
	json_object_set_new(json, "last_error", error ? json_string(error) : json_null());
	json_object_set_new(json, "last_read", last_read ? json_u64(last_read) : json_null());
	return json;
}

static void add_entry(json_t *list, json_t *entry, const struct advice *advice)
{
	if (advice->cause)
		json_object_update_new(entry, json_pack("{s:s s:s s:s}", "cause", advice->cause,
							"reason", advice->reason,
							"next", advice->next));
	json_array_append_new(list, entry);
}

static void status_json(void)
{
	struct advice advice[FAMILIES];
	json_t *list = json_array();

	gather_advice(advice);
	for_each_family(f) {
		const char *name = families[f].name;

		if (!pmu_preferred(f))
			add_entry(list, json_pack("{s:s s:s s:b}", "name", name, "family", name,
						  "present", false), &advice[f]);
		for_each_pmu(pmu)
			if (pmu->family == f)
				add_entry(list, pmu_json(pmu), &advice[f]);
		advice_free(&advice[f]);
	}
	json_print(json_pack("{s:b s:o}", "simulator", module_loaded(SIM_MODULE), "pmus", list),
		   JSON_INDENT(2));
}

static int run_status(int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, 'J' },
		{}
	};
	bool json = false;

	while (next_option(argc, argv, options) != -1)
		json = true;
	operands(0, 0);

	if (json)
		status_json();
	else
		status_print();
	return EXIT_SUCCESS;
}

const struct command status_command = {
	.name = "status",
	.arguments = "[--json]",
	.summary = "show each PMU, or why it is missing and what to do",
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
