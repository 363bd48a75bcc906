// SPDX-License-Identifier: GPL-2.0
/* Which PMUs there are, how they fare, and why others are missing. */
#include <time.h>

#include "family/advice.h"
#include "output/json.h"
#include "output/status.h"
#include "output/terminal.h"
#include "system/simfs.h"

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
		if (pmu->family->unit_prefix && row->first->family == pmu->family &&
		    row->first->ours == pmu->ours)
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
		row->label = xasprintf("%.*s%s* (%zu PMUs)", (int)(pmu->base - pmu->name),
				       pmu->name, pmu->family->unit_prefix, row->pmus);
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
struct verdict {
	const struct family *family;
	struct advice advice;
};

static void add_verdict(struct verdict **list, size_t *count, const struct family *family)
{
	for (size_t i = 0; i < *count; i++)
		if ((*list)[i].family == family)
			return;
	*list = xgrow(*list, *count + 1, sizeof(**list));
	(*list)[(*count)++] = (struct verdict){ family, advice_for(family) };
}

/* Advice may cost a firmware call, so it comes before the calls are read. */
static size_t gather_advice(struct verdict **list)
{
	size_t count = 0;

	for_each_family(f)
		add_verdict(list, &count, f);
	for_each_pmu(pmu)
		add_verdict(list, &count, pmu->family);
	return count;
}

void status_print(void)
{
	struct verdict *verdicts __autofree = NULL;
	size_t count = gather_advice(&verdicts);

	if (module_loaded(SIM_MODULE))
		puts("The simulator is running: its PMUs show invented numbers.\n");
	print_table();
	for (size_t i = 0; i < count; i++) {
		print_problems(verdicts[i].family, &verdicts[i].advice);
		advice_free(&verdicts[i].advice);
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

void status_json(void)
{
	struct verdict *verdicts __autofree = NULL;
	size_t count = gather_advice(&verdicts);
	json_t *list = json_array();

	for (size_t i = 0; i < count; i++) {
		const struct family *f = verdicts[i].family;
		struct advice *advice = &verdicts[i].advice;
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
