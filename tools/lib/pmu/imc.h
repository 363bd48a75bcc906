/* SPDX-License-Identifier: GPL-2.0 */
/* imc: the counters that a PowerNV chip's nest units post to memory. */
#ifndef PMU_IMC_H
#define PMU_IMC_H

#include "lib/pmu/family.h"

extern const struct family imc_family;

#endif /* PMU_IMC_H */
