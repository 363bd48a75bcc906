/* SPDX-License-Identifier: GPL-2.0 */
/* IMC's part of a profile. */
#ifndef PROFILE_IMC_IMC_H
#define PROFILE_IMC_IMC_H

#include "lib/profile/part.h"

/* Play the flattened device tree in this file. */
void imc_use_tree(struct part *part, const char *path);
/* NULL, or why the simulator takes no such chips, as a string to free */
char *chips_problem(const struct strings *ids, bool reshaped);

/* Read a flattened tree that has IMC counters, or die with what is wrong. */
struct blob tree_load(const char *path);

/* Whether this machine's own tree has IMC counters. */
bool tree_present(void);
/* Their nodes and nothing else of the machine, flattened. */
struct blob tree_capture(void);

/* The ids of the chips that the tree names, with spaces between; or NULL. */
char *tree_chips(const struct blob *tree);
/* The name of a nest unit of @wanted that @tree lacks; or NULL. */
const char *tree_unit_missing(const struct blob *wanted, const struct blob *tree);

#endif /* PROFILE_IMC_IMC_H */
