/* SPDX-License-Identifier: GPL-2.0 */
/* A 24x7 catalog in a file. */
#ifndef PROFILE_HV_24X7_CATALOG_FILE_H
#define PROFILE_HV_24X7_CATALOG_FILE_H

#include "lib/base/file.h"

/* Read a whole catalog, or die with what is wrong. */
struct blob catalog_load(const char *path);

#endif /* PROFILE_HV_24X7_CATALOG_FILE_H */
