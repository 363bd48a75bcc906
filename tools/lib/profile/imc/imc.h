/* SPDX-License-Identifier: GPL-2.0 */
/* IMC's part of a profile. */
#ifndef PROFILE_IMC_IMC_H
#define PROFILE_IMC_IMC_H

#include "lib/profile/part.h"

/* Play the flattened device tree in this file. */
void imc_use_tree(struct part *part, const char *path);
/* NULL, or why the simulator takes no such chips, as a string to free */
char *chips_problem(const struct strings *ids, bool reshaped);

#endif /* PROFILE_IMC_IMC_H */
