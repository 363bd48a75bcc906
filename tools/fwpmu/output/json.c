// SPDX-License-Identifier: GPL-2.0
/* Standard output as JSON. */
#include "output/json.h"

void json_print(json_t *json, size_t flags)
{
	if (!json)
		die("cannot encode the result as JSON");
	json_dumpf(json, stdout, flags | JSON_PRESERVE_ORDER | JSON_REAL_PRECISION(15));
	putchar('\n');
	json_decref(json);
}
