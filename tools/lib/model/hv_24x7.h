/* SPDX-License-Identifier: GPL-2.0 */
/* The formulas of a 24x7 catalog. */
#ifndef MODEL_HV_24X7_H
#define MODEL_HV_24X7_H

#include "lib/model/library.h"

/* IBM's document specifies postfix, and IBM's generator writes infix. */
bool formula_is_postfix(const char *text);
/* As library_add() */
char *library_add_catalog_formula(struct library *library, const char *name, const char *text,
				  const char *unit, const char *description);

#endif /* MODEL_HV_24X7_H */
