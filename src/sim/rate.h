/* SPDX-License-Identifier: GPL-2.0 */
/* What a model's "rates" file takes.  The fwpmu command includes this too. */
#ifndef FWPMU_SIM_RATE_H
#define FWPMU_SIM_RATE_H

#include <fwpmu/pure.h>

/* Rates are in thousandths of a count a second. */
#define SIM_RATE_UNIT	1000
/* The most counts a second that the fwpmu command gives */
#define SIM_RATE_MAX	1000000000000000ULL

/* A counter as a user names it: perf's attributes and a CPU. */
struct sim_counter {
	u64 config;
	u64 config1;
	u64 cpu;
};

struct sim_rate {
	struct sim_counter counter;
	u64 rate;
};

/* Scatter a key, so that each counter has a value and a rate of its own. */
static inline u64 sim_mix(u64 key)
{
	key = (key + 1) * 0x9e3779b97f4a7c15ULL;
	key = (key ^ (key >> 32)) * 0xd6e8feb86659fd93ULL;
	return key ^ (key >> 32);
}

#endif /* FWPMU_SIM_RATE_H */
