/* SPDX-License-Identifier: GPL-2.0 */
/* Checking, on live counters, that different ways of reading them agree, and what a read costs. */
#ifndef FWPMU_SELFTEST_COMPARE_H
#define FWPMU_SELFTEST_COMPARE_H

#include "fwpmu/pmu/server.h"
#include "lib/system/group.h"

/* The in-tree hv_24x7 makes a call for each running event when another starts. */
#define COMPARE_MAX	32

/* One counter; @peer.pmu is NULL if no other driver has it. */
struct probe {
	char *terms;
	struct event event;
	struct event peer;
};

/**
 * struct outcome - what comparisons have shown so far
 * @read: counters that were read in all ways
 * @moved: those that were not zero; the others prove little
 * @compared: those that the peer read too
 * @closed: the errno with which a witness turned us away, through no fault; or 0
 * @problems: a line for each thing that is wrong
 */
struct outcome {
	size_t read;
	size_t moved;
	size_t compared;
	int closed;
	struct strings problems;
};

/*
 * Read up to COMPARE_MAX counters of one PMU for @seconds: in all ways of
 * counting, or if there is a @witness, beside that.
 */
void compare(const struct probe *probes, size_t count, int cpu, double seconds,
	     const struct witness *witness, struct outcome *findings);

/* Read these as one group.  Returns "N counters in T us", and the calls, to free. */
char *read_time(const struct event *events, size_t count, int cpu);

#endif /* FWPMU_SELFTEST_COMPARE_H */
