/* SPDX-License-Identifier: GPL-2.0 */
/* Why a user's metric has no figure. */
#ifndef MODEL_MISSING_H
#define MODEL_MISSING_H

#include "lib/model/figure.h"

/* All that one source counts */
struct sheets {
	struct sheet **item;
	size_t count;
};

/* The metrics that a user's files define, each once */
struct strings asked_names(const struct library *library);
/*
 * The user's definitions of @name gave no figure; @instead is the built-in one's, or NULL.
 * Returns a sentence to free that says why.
 */
char *explain_missing(const struct library *library, const struct sheets *sheets, const char *name,
		      const struct figure *instead);

#endif /* MODEL_MISSING_H */
