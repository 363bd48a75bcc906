/* SPDX-License-Identifier: GPL-2.0 */
/* The metrics and views that are built into the programs. */
#ifndef MODEL_BUILTIN_H
#define MODEL_BUILTIN_H

#include "lib/model/library.h"

/* Begin a library with them. */
void library_init(struct library *library);

#endif /* MODEL_BUILTIN_H */
