/* SPDX-License-Identifier: GPL-2.0 */
/* A worker's perf events, and what they should have counted. */
#ifndef GROUP_H
#define GROUP_H

#include "stress.h"

#define MAX_MEMBERS	300

struct member {
	int fd;
	uint64_t config, config1;
	unsigned int lpar;	/* the partition that it counts for, if that can stop; else 0 */
	uint64_t want;
	uint64_t slack;		/* added while disabled, but perhaps moved and so enabled */
	uint64_t before_reset;	/* added just before a RESET, and not read */
};

/* Sequence numbers and accounts are those at the open, unless it says otherwise. */
struct group {
	enum driver driver;
	int size;		/* 0 while closed */
	int cpu;
	bool large, task, as_group, enabled;
	bool traced;		/* a tracepoint leads it, and is none of its members */
	unsigned int cpu_seq, migration_seq, reconfigure_seq, lpar_seq[LPARS + 1];
	unsigned int hotplug_seq; /* when it was last disabled */
	uint64_t gaps;		/* then; or, if it gets switched, at the open */
	uint64_t resets;
	time_t lagging_since;	/* or 0 */
	bool gap, near_wrap, source_reset, owner_left, reset_failed, moved;
	struct member members[MAX_MEMBERS];
};

/* Levels rise and fall, and each shows that it is one. */
static inline uint64_t level(unsigned int number)
{
	return (uint64_t)(number * 2654435761u) << 32 | number;
}

/* groups.c */
void note_sequences(struct group *group);
bool open_may_fail(const struct group *group, int err, unsigned int reload_seq);

/* judge.c */
bool gets_switched(const struct group *group);
bool stays_on_its_cpu(const struct group *group);
bool was_moved(struct group *group);
bool went_offline(const struct group *group);
enum tally judge(struct group *group);

#endif /* GROUP_H */
