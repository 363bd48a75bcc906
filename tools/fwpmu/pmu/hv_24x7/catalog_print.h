/* SPDX-License-Identifier: GPL-2.0 */
/* A decoded 24x7 catalog as text. */
#ifndef FWPMU_PMU_HV_24X7_CATALOG_PRINT_H
#define FWPMU_PMU_HV_24X7_CATALOG_PRINT_H

#include "lib/base/json.h"

/* What follows the whole list, which had @all events or only those that count */
void catalog_print_summary(json_t *catalog, bool all);
/* A line for each entry */
void catalog_print_list(json_t *catalog);
/* A paragraph for each entry */
void catalog_print_details(json_t *catalog);

#endif /* FWPMU_PMU_HV_24X7_CATALOG_PRINT_H */
