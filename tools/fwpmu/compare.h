/* SPDX-License-Identifier: GPL-2.0 */
/* Checking, on live counters, that different ways of reading them agree. */
#ifndef COMPARE_H
#define COMPARE_H

#include "group.h"

/* The in-tree hv_24x7 makes a call for each running event when another starts. */
#define COMPARE_MAX	32

/* One counter; @peer.pmu is NULL if no other driver has it. */
struct probe {
	char *terms;
	struct event event;
	struct event peer;
};

/**
 * struct findings - what comparisons have shown so far
 * @read: counters that were read in all ways
 * @moved: those that were not zero; the others prove little
 * @compared: those that the peer read too
 * @problems: a line for each thing that is wrong
 */
struct findings {
	size_t read;
	size_t moved;
	size_t compared;
	struct strings problems;
};

/* Read up to COMPARE_MAX counters of one PMU for @seconds. */
void compare(const struct probe *probes, size_t count, int cpu, double seconds,
	     struct findings *findings);

#endif /* COMPARE_H */
