/* SPDX-License-Identifier: GPL-2.0 */
/* A 24x7 catalog in a file. */
#ifndef FAMILY_HV_24X7_CATALOG_FILE_H
#define FAMILY_HV_24X7_CATALOG_FILE_H

#include "system/file.h"

/* Read a whole catalog, or die with what is wrong. */
struct blob catalog_load(const char *path);

#endif /* FAMILY_HV_24X7_CATALOG_FILE_H */
