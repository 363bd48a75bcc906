/* SPDX-License-Identifier: GPL-2.0 */
/* The counters' names that no model changes, for the driver and for the fwpmu command. */
#ifndef CPUM_CF_GENERIC_NAMES_H
#define CPUM_CF_GENERIC_NAMES_H

#include <fwpmu/pure.h>

/* In the basic, problem-state and crypto sets of the versions that have most; else NULL */
static inline const char *cf_generic_name(unsigned int number)
{
	static const char *const names[] = {
		[0] = "CPU_CYCLES", "INSTRUCTIONS",
		"L1I_DIR_WRITES", "L1I_PENALTY_CYCLES",
		"L1D_DIR_WRITES", "L1D_PENALTY_CYCLES",

		[32] = "PROBLEM_STATE_CPU_CYCLES", "PROBLEM_STATE_INSTRUCTIONS",
		"PROBLEM_STATE_L1I_DIR_WRITES", "PROBLEM_STATE_L1I_PENALTY_CYCLES",
		"PROBLEM_STATE_L1D_DIR_WRITES", "PROBLEM_STATE_L1D_PENALTY_CYCLES",

		[64] = "PRNG_FUNCTIONS", "PRNG_CYCLES",
		"PRNG_BLOCKED_FUNCTIONS", "PRNG_BLOCKED_CYCLES",
		"SHA_FUNCTIONS", "SHA_CYCLES", "SHA_BLOCKED_FUNCTIONS", "SHA_BLOCKED_CYCLES",
		"DEA_FUNCTIONS", "DEA_CYCLES", "DEA_BLOCKED_FUNCTIONS", "DEA_BLOCKED_CYCLES",
		"AES_FUNCTIONS", "AES_CYCLES", "AES_BLOCKED_FUNCTIONS", "AES_BLOCKED_CYCLES",
		"ECC_FUNCTION_COUNT", "ECC_CYCLES_COUNT",
		"ECC_BLOCKED_FUNCTION_COUNT", "ECC_BLOCKED_CYCLES_COUNT",
	};

	return number < ARRAY_SIZE(names) ? names[number] : NULL;
}

#endif /* CPUM_CF_GENERIC_NAMES_H */
