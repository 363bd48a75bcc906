// SPDX-License-Identifier: GPL-2.0
/* The counter sets, and how large each is on a machine.  Pure code. */
#include "sets.h"

const struct cf_set_info cf_sets[CF_SETS] = {
	[CF_BASIC]	   = { "basic",		HWCTR_BASIC,	       0,  32, 1 },
	[CF_PROBLEM_STATE] = { "problem-state",	HWCTR_PROBLEM_STATE,  32,  32, 2 },
	[CF_CRYPTO]	   = { "crypto",	HWCTR_CRYPTO,	      64,  64, 3 },
	[CF_EXTENDED]	   = { "extended",	HWCTR_EXTENDED,	     128, 160, 0 },
	/* 9 rather than 5, which would leave a loss alert pending. */
	[CF_MT]		   = { "MT-diagnostic",	HWCTR_MT_DIAGNOSTIC, 448,  48, 9 },
};

/* Versions only ever add counters, so an unknown one has the newest sizes. */
static u16 cf_set_size(enum cf_set set, u16 cfvn, u16 csvn)
{
	switch (set) {
	case CF_BASIC:
		return cfvn ? 6 : 0;
	case CF_PROBLEM_STATE:
		return cfvn >= 3 ? 2 : cfvn == 1 ? 6 : 0;
	case CF_CRYPTO:
		return csvn >= 6 ? 20 : csvn ? 16 : 0;
	case CF_EXTENDED:
		if (csvn >= 3)
			return csvn >= 6 ? CF_SET_MAX : 128;
		return csvn == 2 ? 48 : csvn ? 32 : 0;
	default:
		return csvn >= 4 ? 48 : 0;
	}
}

void cf_machine_set_version(struct cf_machine *machine, u16 cfvn, u16 csvn)
{
	enum cf_set set;

	machine->cfvn = cfvn;
	machine->csvn = csvn;
	machine->present = 0;
	cf_for_each_set(set, HWCTR_ALL) {
		machine->size[set] = cf_set_size(set, cfvn, csvn);
		if (machine->size[set])
			machine->present |= cf_sets[set].mask;
	}
}
