/* SPDX-License-Identifier: GPL-2.0 */
/* cpum_cf: IBM Z's CPU-measurement counter facility. */
#ifndef PMU_CPUM_CF_CPUM_CF_H
#define PMU_CPUM_CF_CPUM_CF_H

#include "lib/pmu/family.h"

extern const struct family cpum_cf_family;

#endif /* PMU_CPUM_CF_CPUM_CF_H */
