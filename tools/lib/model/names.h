/* SPDX-License-Identifier: GPL-2.0 */
/* The names of partitions, and which one is ours.  Other places have none. */
#ifndef MODEL_NAMES_H
#define MODEL_NAMES_H

#include "lib/pmu/scope.h"

#define OWN_MARK	"*"

/* Take them from a list of ids and names.  Dies with the line and the cause if that is wrong. */
void names_load(const char *path);
/* Ask the machine which is ours, and ask again after a migration. */
void names_identify(const struct scope *scope, const struct pmu *pmu);

/* NULL if it has none */
const char *place_name(const struct scope *scope, const char *id);
bool place_is_own(const struct scope *scope, const char *id);
/* "2 db1", to free.  A name is cut to @columns unless that is 0. */
char *place_label(const struct scope *scope, const char *id, size_t columns);

/* The id for a name or for OWN_ID.  Returns NULL, or what is wrong as a string to free. */
char *name_to_number(const char *name, u64 *number);

#endif /* MODEL_NAMES_H */
