/* SPDX-License-Identifier: GPL-2.0 */
/* Device trees that describe IMC counters. */
#ifndef PROFILE_IMC_TREE_H
#define PROFILE_IMC_TREE_H

#include "lib/base/file.h"

/* Read a flattened tree that has IMC counters, or die with what is wrong. */
struct blob tree_load(const char *path);

/* Whether this machine's own tree has IMC counters. */
bool tree_present(void);
/* Their nodes and nothing else of the machine, flattened. */
struct blob tree_capture(void);

/* The ids of the chips that the tree names, with spaces between; or NULL. */
char *tree_chips(const struct blob *tree);

#endif /* PROFILE_IMC_TREE_H */
