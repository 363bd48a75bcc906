/* SPDX-License-Identifier: GPL-2.0 */
#ifndef FWPMU_PMU_HV_24X7_CATALOG_DECODE_H
#define FWPMU_PMU_HV_24X7_CATALOG_DECODE_H

#include "lib/base/file.h"
#include "lib/base/json.h"

/*
 * All that a catalog from catalog_load() holds, as "fwpmu catalog --all --json"
 * prints it.  Every string is fit for a terminal.  Commands name the PMU @pmu.
 */
json_t *catalog_decode(const struct blob *catalog, const char *pmu);

#endif /* FWPMU_PMU_HV_24X7_CATALOG_DECODE_H */
