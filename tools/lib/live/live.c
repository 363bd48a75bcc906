// SPDX-License-Identifier: GPL-2.0
/* Readings from this machine's counters. */
#include "lib/base/progress.h"
#include "lib/live/live.h"
#include "lib/model/names.h"
#include "lib/pmu/list.h"

#define PACK_RETRY_SECONDS	60

static void add_names(struct strings *names, const struct pmu *pmu)
{
	for (; pmu->name; pmu++) {
		strings_add(names, pmu->name);
		strings_add(names, pmu->family->name);
	}
}

static void check_names(const struct strings *names)
{
	struct strings known __autostrings = {};

	add_names(&known, pmus());
	add_names(&known, pmu_companions());
	for (size_t i = 0; i < names->count; i++)
		if (!strings_has(&known, names->item[i]))
			die("there is no PMU '%s' here%s; 'fwpmu status' lists them", names->item[i],
			    strings_suggest(&known, names->item[i]));
}

static bool is_named(const struct strings *names, const struct pmu *pmu)
{
	const char *family = pmu->family->name;

	return !names->count || strings_has(names, pmu->name) ||
	       (strings_has(names, family) && !pmu_find(family));
}

/* Where two drivers count the same, ours is used unless the other is named. */
static bool is_chosen(const struct strings *names, const struct pmu *pmu)
{
	return strings_has(names, pmu->name) ||
	       (is_named(names, pmu) && pmu->ours == pmu_preferred(pmu->family)->ours);
}

/* The units of one driver join the same offer, under their family's @name. */
static void offer(struct live *live, const struct pmu *pmu, const char *name,
		  const struct scope *scope)
{
	const struct models *models = pmu->family->models;
	struct places *places = NULL;

	for (size_t i = 0; i < live->count; i++)
		if (live->offers[i].sheet.pmu == name && live->offers[i].sheet.scope == scope &&
		    live->offers[i].units[0]->ours == pmu->ours)
			places = &live->offers[i];
	places = places ?: push(live->offers, live->count, (struct places){ .sheet = {
		.pmu = name, .kind = pmu_kind(pmu->name), .scope = scope, .offers = places_offer,
		.machine = models ? models->behind(pmu) : NULL, .levels = pmu->family->levels,
	} });
	push(places->units, places->unit_count, pmu);
}

static void offer_scopes(struct live *live, const struct pmu *pmu, const char *name,
			 const struct scope *const *scopes)
{
	while (*scopes)
		offer(live, pmu, name, *scopes++);
	offer(live, pmu, name, &machine_scope);
}

static void identify(const struct live *live)
{
	for_each(places, live->offers, live->count) {
		if (places->sheet.scope->identify) {
			names_identify(places->sheet.scope, places->units[0]);
			return;
		}
	}
}

void live_init(struct live *live, const struct strings *names, const struct numbers *lpars)
{
	*live = (struct live){};
	check_names(names);
	opener_init(&live->opener, lpars);
	for_each_pmu(pmu)
		if (is_chosen(names, pmu))
			offer_scopes(live, pmu, pmu->family->unit_prefix ? pmu->family->name : pmu->name,
				     pmu->family->scopes);
	for (const struct pmu *pmu = pmu_companions(); pmu->name; pmu++)
		if (is_named(names, pmu))
			offer_scopes(live, pmu, pmu->name, pmu->family->companion_scopes);

	live->searches = xcalloc(live->count, sizeof(*live->searches));
	for (size_t i = 0; i < live->count; i++) {
		live->offers[i].sheet.source = &live->offers[i];
		live->searches[i] = (struct search){ &live->opener, &live->offers[i] };
	}
	identify(live);
}

/* From any other CPU, each of thousands of opens and closes would interrupt the PMU's. */
static void go_to_counters(const struct live *live)
{
	for (size_t i = 0; i < live->count; i++)
		if (live->offers[i].columns && live->offers[i].sheet.scope->number_term)
			stay_on_cpu(pmu_cpu(live->offers[i].units[0]));
}

size_t live_start(struct live *live)
{
	const struct pmu *stuck = NULL;
	size_t found = 0;

	go_to_counters(live);
	for (size_t i = 0; i < live->count; i++) {
		const struct places *places = &live->offers[i];

		if (!places->columns || places->units[0] == stuck)
			continue;
		search_all(&live->searches[i]);
		found += places->sheet.count;
		if (live->searches[i].stuck)
			stuck = places->units[0];
	}
	opener_check(&live->opener);
	batches_start(&live->opener.batches);
	progress_end();
	stay_on_cpu(-1);
	live->opener.running = true;
	live->searched = monotonic_seconds();
	return found;
}

static void add_up(struct places *places)
{
	char *error __autofree = NULL;
	bool silent = places->sheet.count;

	for (size_t i = 0; i < places->sheet.count; i++) {
		place_add_up(places, place_at(&places->sheet, i));
		silent &= place_at(&places->sheet, i)->reading.gap == GAP_OUTAGE;
	}
	if (silent && !places->silent)
		error = pmu_last_error(places->units[0]);
	if (error)
		note("%s: no %s answers: %s", places->sheet.pmu, places->sheet.scope->name, error);
	places->silent = silent;
}

void live_read(struct live *live)
{
	batches_read(&live->opener.batches);
	for (size_t i = 0; i < live->count; i++)
		add_up(&live->offers[i]);
	if (live->fresh.count)
		batches_switch(&live->opener.batches, &live->fresh);
	identify(live);
}

static bool copy_runs(struct live *live, const struct places *places)
{
	for (size_t i = 0; i < places->sheet.count; i++) {
		const struct place *place = place_at(&places->sheet, i);

		for_each(run, place->runs, place->run_count)
			if ((*run)->batch && !run_copy(&live->fresh, *run))
				return false;
	}
	return true;
}

/* In the order of a fresh start.  For one interval, each counter takes two descriptors. */
static void pack_anew(struct live *live, double now)
{
	const struct pmu *pmu = batches_scattered(&live->opener.batches);

	if (!pmu || now < live->pack_after || 2 * live->opener.needed > live->opener.limit)
		return;
	for_each(places, live->offers, live->count) {
		if (places->units[0] == pmu && !copy_runs(live, places)) {
			batches_close(&live->fresh);
			live->pack_after = now + PACK_RETRY_SECONDS;
			return;
		}
	}
	batches_prepare(&live->opener.batches, &live->fresh);
}

void live_search(struct live *live)
{
	double now = monotonic_seconds();

	pack_anew(live, now);
	for (size_t i = 0; i < live->count; i++)
		if (live->offers[i].columns)
			search_some(&live->searches[i], now - live->searched);
	live->searched = now;
	batches_start(&live->opener.batches);
}

void live_close(struct live *live)
{
	go_to_counters(live);
	batches_close(&live->fresh);
	batches_close(&live->opener.batches);
}
