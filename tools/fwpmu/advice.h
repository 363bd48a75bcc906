/* SPDX-License-Identifier: GPL-2.0 */
/* Why a PMU is missing or limited, and what to do about it. */
#ifndef ADVICE_H
#define ADVICE_H

#include "pmu.h"

/**
 * struct advice - one problem; all NULL if there is none
 * @cause: a fixed word for scripts.  Documentation/fwpmu.md lists them
 * @reason: what is wrong
 * @next: the next step
 */
struct advice {
	const char *cause;
	char *reason;
	char *next;
};

struct advice advice_for(enum family family);
void advice_free(struct advice *advice);

#endif /* ADVICE_H */
