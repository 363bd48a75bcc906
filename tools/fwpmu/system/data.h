/* SPDX-License-Identifier: GPL-2.0 */
/* The machines, workloads and scenarios that come with fwpmu. */
#ifndef SYSTEM_DATA_H
#define SYSTEM_DATA_H

#include "system/file.h"

/* The directory with one kind of data, such as "machines" */
char *data_directory(const char *kind);

/*
 * Find the item @name, in any letter case.  Returns NULL and its path in
 * *@path, or else a line with the choices.  Both are to be freed.
 */
char *data_find(const char *kind, const char *name, char **path);

#endif /* SYSTEM_DATA_H */
