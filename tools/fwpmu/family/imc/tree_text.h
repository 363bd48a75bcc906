/* SPDX-License-Identifier: GPL-2.0 */
/* An IMC catalog that is made from a list of events. */
#ifndef FAMILY_IMC_TREE_TEXT_H
#define FAMILY_IMC_TREE_TEXT_H

#include "system/file.h"

/* A flattened tree.  Dies with the cause if the list at @path is wrong. */
struct blob tree_from_text(const char *path);

#endif /* FAMILY_IMC_TREE_TEXT_H */
