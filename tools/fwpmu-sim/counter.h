/* SPDX-License-Identifier: GPL-2.0 */
/* One counter of the simulator, as a user names it. */
#ifndef SIM_COUNTER_H
#define SIM_COUNTER_H

#include <sim/rate.h>

#include "lib/pmu/list.h"

#define RATE_EXAMPLE	"a number from 0 to 1e15, such as 250, 0.5 or 3.2e9"

enum counter_verb { COUNTER_GET, COUNTER_SET, COUNTER_ADD, COUNTER_RATE };

struct model_counter {
	const char *model;
	struct sim_counter name;
};

/* Counts a second, as the simulator takes them */
bool parse_rate(const char *text, u64 *rate);

/*
 * These return NULL, or what is wrong as a string to free.  @event is in
 * perf's syntax.  COUNTER_GET only tries whether the counter exists.
 */
char *model_find(const struct family **family, const char *pmu);
char *counter_find(struct model_counter *counter, const char *event, u64 cpu);
char *counter_change(const struct model_counter *counter, enum counter_verb verb, u64 value);

#endif /* SIM_COUNTER_H */
