/* SPDX-License-Identifier: GPL-2.0 */
/* A decoded 24x7 catalog as text. */
#ifndef CATALOG_PRINT_H
#define CATALOG_PRINT_H

#include "output.h"

void catalog_print_summary(json_t *catalog);
/* A line for each entry */
void catalog_print_list(json_t *catalog);
/* A paragraph for each entry */
void catalog_print_details(json_t *catalog);

#endif /* CATALOG_PRINT_H */
