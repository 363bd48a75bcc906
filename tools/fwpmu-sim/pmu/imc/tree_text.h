/* SPDX-License-Identifier: GPL-2.0 */
/* An IMC catalog that is made from a list of events. */
#ifndef SIM_PMU_IMC_TREE_TEXT_H
#define SIM_PMU_IMC_TREE_TEXT_H

#include "lib/base/file.h"

/* A flattened tree.  Dies with the cause if the list at @path is wrong. */
struct blob tree_from_text(const char *path);

#endif /* SIM_PMU_IMC_TREE_TEXT_H */
