/* SPDX-License-Identifier: GPL-2.0 */
#ifndef CATALOG_DECODE_H
#define CATALOG_DECODE_H

#include "file.h"
#include "output.h"

/*
 * All that a catalog from catalog_load() holds, as "fwpmu catalog --all --json"
 * prints it.  Every string is fit for a terminal.  Commands name the PMU @pmu.
 */
json_t *catalog_decode(const struct blob *catalog, const char *pmu);

#endif /* CATALOG_DECODE_H */
