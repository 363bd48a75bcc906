/* SPDX-License-Identifier: GPL-2.0 */
/* An interface other than counting that gives the same counters. */
#ifndef FAMILY_WITNESS_H
#define FAMILY_WITNESS_H

#include "system/event.h"

/**
 * struct witness - what selftest holds against a PMU's counts; one span at a time
 * @name: a PMU that has nothing to count itself, or a device
 * @start: begin a span on a CPU, beside the PMU that counts.  Returns 0 or a negative errno
 * @finish: end it, likewise.  -EBADMSG if the data is not in the documented form
 * @count: what the event counted in that span; false if the witness left it out
 */
struct witness {
	const char *name;
	int (*start)(const struct pmu *pmu, int cpu);
	int (*finish)(void);
	bool (*count)(const struct event *event, u64 *value);
};

#endif /* FAMILY_WITNESS_H */
