/* SPDX-License-Identifier: GPL-2.0 */
/* Plays scenarios on the running simulator. */
#ifndef SIM_PLAYER_H
#define SIM_PLAYER_H

#include "fwpmu-sim/scenario.h"

/* The clock of a scenario */
struct player {
	bool stepping;	/* the machine was frozen, so time passes in steps and at once */
	bool held;	/* counters stand still, since a line said so */
	u64 us;		/* the time reached */
	double start;	/* when it began, by the monotonic clock */
};

void player_start(struct player *player);
/* Let the time up to @us from the start pass. */
void player_wait(struct player *player, u64 us);

/* Check all lines of @file, then play them; or die with the line and the cause. */
void scenario_play(FILE *file, const char *name);

#endif /* SIM_PLAYER_H */
