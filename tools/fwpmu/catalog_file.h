/* SPDX-License-Identifier: GPL-2.0 */
/* A 24x7 catalog in a file. */
#ifndef CATALOG_FILE_H
#define CATALOG_FILE_H

#include "file.h"

/* Read a whole catalog, or die with what is wrong. */
struct blob catalog_load(const char *path);

#endif /* CATALOG_FILE_H */
