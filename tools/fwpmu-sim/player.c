// SPDX-License-Identifier: GPL-2.0
/* Plays scenarios on the running simulator. */
#include "fwpmu-sim/player.h"
#include "fwpmu-sim/pmu/simulation.h"
#include "fwpmu-sim/workload.h"
#include "lib/base/progress.h"
#include "lib/system/simfs.h"

void player_start(struct player *player)
{
	struct blob frozen __autoblob = sim_read(SIM_TOP, "frozen");

	*player = (struct player){ .stepping = *frozen.data == '1', .start = monotonic_seconds() };
}

void player_wait(struct player *player, u64 us)
{
	if (us <= player->us)
		return;
	/* Every wait counts from the start, so that a slow line delays no later one. */
	if (!player->stepping)
		sleep_until(player->start + us / 1e6);
	else if (!player->held)
		sim_printf(SIM_TOP, "advance", "%llu", (us - player->us) * 1000);
	player->us = us;
}

static char *reload_around(const struct scene *scene)
{
	char *parameters __autofree = NULL;
	char *problem __autofree = NULL;
	const struct family *family = scene->family;
	const struct pmu *pmu = pmu_preferred(family);
	bool theirs = family->in_tree && module_loaded(family->in_tree);
	const char *module = pmu && !pmu->ours ? family->in_tree : family->module;

	if (theirs && simulation_of(family)->fit_built_in)
		return xasprintf("the in-tree %s driver is built in, and keeps the machine that it booted on",
				 family->name);
	problem = module_busy(module, family->device) ?: module_unload(module);
	if (problem)
		return xasprintf("cannot unload %s: %s", module, problem);
	if (pmu && pmu->base > pmu->name)
		parameters = xasprintf("prefix=%.*s", (int)(pmu->base - pmu->name), pmu->name);
	sim_printf(family->name, scene->file, "%s", scene->text);
	problem = module_load(module, parameters ?: "");
	pmus_rescan();
	return problem ? xasprintf("cannot load %s again: %s", module, problem) : NULL;
}

static char *play_scene(struct player *player, const struct scene *scene)
{
	player_wait(player, scene->us);
	switch (scene->action) {
	case DO_COUNTER:
		return counter_change(scene->counter, scene->verb, scene->value);
	case DO_WORKLOAD:
		return workload_apply(scene->text);
	case DO_RELOAD:
		return reload_around(scene);
	case DO_WRITE:
		sim_printf(scene->family->name, scene->file, "%s", scene->text);
		break;
	case DO_FREEZE:
	case DO_THAW:
		player->held = scene->action == DO_FREEZE;
		if (!player->stepping)
			sim_printf(SIM_TOP, "frozen", "%d", player->held);
		break;
	case DO_NOTHING:
		break;
	}
	return NULL;
}

void scenario_play(FILE *file, const char *name)
{
	static struct scenario scenario;
	struct player player;

	scenario_read(&scenario, file, name);
	player_start(&player);
	for (size_t i = 0; i < scenario.count; i++) {
		char *problem = play_scene(&player, &scenario.scene[i]);

		if (problem)
			die("%s, line %u: %s", name, scenario.scene[i].line, problem);
	}
}
