/* SPDX-License-Identifier: GPL-2.0 */
/* What jansson lacks. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <jansson.h>

#include "lib/base/list.h"

/* A member that is a string, or "". */
static inline const char *json_text(json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key)) ?: "";
}

/* JSON's integers end at 2^63; past that, the nearest real has to do. */
static inline json_t *json_u64(u64 value)
{
	return value > INT64_MAX ? json_real(value) : json_integer(value);
}

static inline json_t *json_strings(const struct strings *list)
{
	json_t *array = json_array();

	for (size_t i = 0; i < list->count; i++)
		json_array_append_new(array, json_string(list->item[i]));
	return array;
}

/* Print a document and drop the reference. */
static inline void json_print(json_t *json, size_t flags)
{
	if (!json)
		die("cannot encode the result as JSON");
	json_dumpf(json, stdout, flags | JSON_PRESERVE_ORDER | JSON_REAL_PRECISION(15));
	putchar('\n');
	json_decref(json);
}

#endif /* BASE_JSON_H */
