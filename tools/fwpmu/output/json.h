/* SPDX-License-Identifier: GPL-2.0 */
/* Standard output as JSON. */
#ifndef OUTPUT_JSON_H
#define OUTPUT_JSON_H

#include "system/json.h"

/* Print a document and drop the reference. */
void json_print(json_t *json, size_t flags);

#endif /* OUTPUT_JSON_H */
