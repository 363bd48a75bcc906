/* SPDX-License-Identifier: GPL-2.0 */
/* A 24x7 catalog as JSON, and that as text. */
#ifndef FWPMU_PMU_HV_24X7_CATALOG_H
#define FWPMU_PMU_HV_24X7_CATALOG_H

#include "lib/base/file.h"
#include "lib/base/json.h"

/*
 * All that a catalog from catalog_load() holds, as "fwpmu catalog --all --json"
 * prints it.  Every string is fit for a terminal.  Commands name the PMU @pmu.
 */
json_t *catalog_decode(const struct blob *catalog, const char *pmu);

/* What follows the whole list, which had @all events or only those that count */
void catalog_print_summary(json_t *catalog, bool all);
/* A line for each entry */
void catalog_print_list(json_t *catalog);
/* A paragraph for each entry */
void catalog_print_details(json_t *catalog);

#endif /* FWPMU_PMU_HV_24X7_CATALOG_H */
