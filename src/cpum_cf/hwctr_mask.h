/* SPDX-License-Identifier: GPL-2.0 */
/* The CPU mask that a user gives /dev/hwctr.  Pure code. */
#ifndef CPUM_CF_HWCTR_MASK_H
#define CPUM_CF_HWCTR_MASK_H

#include <fwpmu/pure.h>

/* The bytes of a user's CPU mask that matter on a machine with so many CPUs */
static inline size_t cf_hwctr_mask_size(u64 user_size, unsigned int cpus)
{
	return min_t(u64, user_size, DIV_ROUND_UP(cpus, 64) * sizeof(u64));
}

static inline bool cf_hwctr_mask_has(const u64 *words, unsigned int cpu)
{
	return words[cpu / 64] & BIT_ULL(cpu % 64);
}

#endif /* CPUM_CF_HWCTR_MASK_H */
