/* SPDX-License-Identifier: GPL-2.0 */
/* The two interfaces that give whole counter sets. */
#ifndef FAMILY_CPUM_CF_SETS_H
#define FAMILY_CPUM_CF_SETS_H

#include "family/witness.h"

/* cpum_cf_diag and /dev/hwctr, then a NULL name */
extern const struct witness cpum_cf_witnesses[];

#endif /* FAMILY_CPUM_CF_SETS_H */
