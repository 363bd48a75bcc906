/* SPDX-License-Identifier: GPL-2.0 */
/* The machines, workloads and scenarios that come with fwpmu. */
#ifndef SIM_MODEL_SHIPPED_H
#define SIM_MODEL_SHIPPED_H

#include "lib/base/file.h"

/* The directory with one kind of data, such as "machines" */
char *data_directory(const char *kind);

/*
 * Find the item @name, in any letter case.  Returns NULL and its path in
 * *@path, or else a line with the choices.  Both are to be freed.
 */
char *data_find(const char *kind, const char *name, char **path);

#endif /* SIM_MODEL_SHIPPED_H */
