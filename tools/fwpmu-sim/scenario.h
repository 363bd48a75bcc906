/* SPDX-License-Identifier: GPL-2.0 */
/* Scenarios: timed lines that steer the simulator.  Documentation/scenarios.md has them all. */
#ifndef SIM_SCENARIO_H
#define SIM_SCENARIO_H

#include "fwpmu-sim/counter.h"

enum action { DO_NOTHING, DO_COUNTER, DO_WORKLOAD, DO_WRITE, DO_RELOAD, DO_FREEZE, DO_THAW };

/**
 * struct scene - one line, checked
 * @us: when it is due, from the start
 * @line: its number
 * @action: what it does
 * @counter: for DO_COUNTER, with @verb and @value
 * @verb: see above
 * @value: see above
 * @family: for DO_WRITE and DO_RELOAD, whose model has @file
 * @file: see above
 * @text: what is written to it, or the path of a workload
 */
struct scene {
	u64 us;
	unsigned int line;
	enum action action;
	const struct model_counter *counter;
	enum counter_verb verb;
	u64 value;
	const struct family *family;
	const char *file;
	char *text;
};

/* @counters is a tree of those that the lines name, so that each is looked up once. */
struct scenario {
	struct scene *scene;
	size_t count;
	void *counters;
};

/* Changes nothing in the simulator.  Dies with the line and the cause if one is wrong. */
void scenario_read(struct scenario *scenario, FILE *file, const char *name);

#endif /* SIM_SCENARIO_H */
