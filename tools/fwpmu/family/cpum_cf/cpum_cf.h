/* SPDX-License-Identifier: GPL-2.0 */
/* cpum_cf: IBM Z's CPU-measurement counter facility. */
#ifndef FAMILY_CPUM_CF_CPUM_CF_H
#define FAMILY_CPUM_CF_CPUM_CF_H

#include "family/family.h"

extern const struct family cpum_cf_family;

#endif /* FAMILY_CPUM_CF_CPUM_CF_H */
