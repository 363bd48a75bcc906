/* SPDX-License-Identifier: GPL-2.0 */
/* A profile, as a machine to play. */
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "lib/profile/profile.h"

/* Dies with the file and the cause if anything is wrong. */
void machine_load(struct profile *machine, const char *dir);
/* Write a family's settings to its model in the running simulator, or die. */
void part_play(const struct part *part, const char *model);

#endif /* SIM_MACHINE_H */
