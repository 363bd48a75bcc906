/* SPDX-License-Identifier: GPL-2.0 */
/* Plays scenarios on the running simulator. */
#ifndef SIM_PLAYER_H
#define SIM_PLAYER_H

#include <time.h>

#include "fwpmu-sim/scenario.h"

/**
 * struct player - the clock of a scenario
 * @stepping: the machine was frozen, so time passes in steps and at once
 * @held: counters stand still, since a line said so
 * @us: the time reached
 * @start: when it began, by the monotonic clock
 */
struct player {
	bool stepping;
	bool held;
	u64 us;
	struct timespec start;
};

void player_start(struct player *player);
/* Let the time up to @us from the start pass. */
void player_wait(struct player *player, u64 us);

/* Check all lines of @file, then play them; or die with the line and the cause. */
void scenario_play(FILE *file, const char *name);

#endif /* SIM_PLAYER_H */
