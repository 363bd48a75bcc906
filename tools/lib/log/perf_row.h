/* SPDX-License-Identifier: GPL-2.0 */
/* One line of perf stat -I, with -x or -j, taken apart. */
#ifndef LOG_PERF_ROW_H
#define LOG_PERF_ROW_H

#include "lib/log/input.h"

/**
 * struct perf_row - what perf says of one event in one interval
 * @time: the interval's end, in seconds of this run
 * @place: such as "0" for a CPU, "S0-D0-C1" or "bash-4711"; NULL for a sum of all
 * @thread: @place is one
 * @cpus: on how many of the place's CPUs the event was opened, or -1 if the row does not say
 * @value: a number, "<not counted>" or "<not supported>"
 * @has_unit: it comes with one
 * @event: with its modifiers
 * @cgroup: NULL in a log without cgroups, and "" for an event outside of them
 * @running: the nanoseconds that it was counted, added up over CPUs
 * @share: those, in percent of what was asked for
 * @repeats: perf was run with -r
 */
struct perf_row {
	double time;
	char *place;
	bool thread;
	long cpus;
	char *value;
	bool has_unit;
	char *event, *cgroup;
	double running, share;
	bool repeats;
};

/* A line of a second metric, or of --summary, says nothing new. */
enum perf_line { PERF_COUNT, PERF_DERIVED, PERF_UNKNOWN };

/* Free @row after either. */
enum perf_line perf_row_of_cells(struct perf_row *row, struct input *in);
enum perf_line perf_row_of_json(struct perf_row *row, json_t *object);
void perf_row_free(struct perf_row *row);

#endif /* LOG_PERF_ROW_H */
