/* SPDX-License-Identifier: GPL-2.0 */
/* Counting with perf_event_open(). */
#ifndef SYSTEM_GROUP_H
#define SYSTEM_GROUP_H

#include "lib/system/event.h"

/* Events of one PMU that are read together.  Set the first three and leave the rest zero. */
struct group {
	const struct pmu *pmu;	/* their PMU */
	int cpu;		/* where they are opened */
	bool single;		/* one event, read as tools read ungrouped ones */

	size_t count;		/* events so far */
	int *fds;		/* their descriptors */
	u64 *values;		/* their counts at the last good read */
	u64 enabled_ns;		/* time since the start, at that read */
	u64 running_ns;		/* how much of that they were counting */
};

/* These return 0 or a negative errno. */
int group_add(struct group *group, const struct event *event);
int group_enable(struct group *group, bool on);
int group_reset(struct group *group);
int group_read(struct group *group);
/*
 * How many intervals each event has lost to a reset of its source, as its driver
 * says.  False if that does not tell.
 */
bool group_resets(const struct group *group, u32 *resets);
/* Whether the event can be opened. */
int event_try(const struct event *event, int cpu);

/* Close all but the first @count events. */
void group_truncate(struct group *group, size_t count);
void group_close(struct group *group);

/* Run on this CPU for now, if that is allowed; for -1, wherever the process could before. */
void stay_on_cpu(int cpu);
/* Each event takes a descriptor.  Raise the soft limit on them to the hard one, and return it. */
u64 raise_file_limit(void);

/* Die with the way out if this error of an open is the user's, not the event's. */
void check_permission(int err);

#endif /* SYSTEM_GROUP_H */
