/* SPDX-License-Identifier: GPL-2.0 */
/* The metrics and views that are built into the programs. */
#ifndef MODEL_BUILTIN_H
#define MODEL_BUILTIN_H

#include "lib/model/library.h"

/* Begin a library with them, and then a user's @files. */
void library_init(struct library *library, const struct strings *files);

#endif /* MODEL_BUILTIN_H */
