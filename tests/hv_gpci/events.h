/* SPDX-License-Identifier: GPL-2.0 */
/* The 16 counters of each partition, for guest tests and benchmarks. */
#ifndef HV_GPCI_EVENTS_H
#define HV_GPCI_EVENTS_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>

#include "guest.h"

#define GPCI		"hv_gpci"
#define TOTALS(name)	SIM_DIR "/hv_gpci/" name
#define MACHINE(name)	SIM_DIR "/hv_24x7/" name
#define OWN_INDEX	0xffffffffULL
#define OF_PARTITION	16
#define MOST_EVENTS	16000

/* Events in groups of @per_group, which are read as groups if @as_groups */
struct set {
	unsigned int count, per_group;
	bool as_groups;
	uint64_t config[MOST_EVENTS], config1[MOST_EVENTS], values[MOST_EVENTS];
	int fd[MOST_EVENTS];
};

static inline uint64_t field_at(uint64_t offset)
{
	return offset << 32 | 8 << 24 | 8 << 16;
}

static inline void set_add(struct set *set, uint64_t lpar, unsigned int which)
{
	set->config[set->count] = lpar << 32 | (which < 5 ? 0x20 : which < 14 ? 0xe0 : 0x100);
	set->config1[set->count++] = field_at(8 * (which < 5 ? which + 1 : which < 14 ? which - 4 : which - 13));
}

/* Partition by partition, or else request by request */
static inline void set_choose(struct set *set, unsigned int partitions, bool by_partition)
{
	static const unsigned int parts[] = { 0, 5, 14, OF_PARTITION }, whole[] = { 0, OF_PARTITION };

	set->count = 0;
	for (const unsigned int *at = by_partition ? whole : parts; *at < OF_PARTITION; at++)
		for (unsigned int lpar = 1; lpar <= partitions; lpar++)
			for (unsigned int which = at[0]; which < at[1]; which++)
				set_add(set, lpar, which);
}

static inline void set_open(struct set *set, const char *pmu, unsigned int per_group, bool as_groups)
{
	struct rlimit files = { 3 * MOST_EVENTS, 3 * MOST_EVENTS };
	struct perf_event_attr attr = event_attr(pmu, 0, 0);

	setrlimit(RLIMIT_NOFILE, &files);
	set->per_group = per_group;
	set->as_groups = as_groups;
	attr.read_format = as_groups ? PERF_FORMAT_GROUP : 0;
	for (unsigned int i = 0; i < set->count; i++) {
		attr.config = set->config[i];
		attr.config1 = set->config1[i];
		attr.disabled = !(i % per_group);
		set->fd[i] = event_open(&attr, -1, 0, attr.disabled ? -1 : set->fd[i - i % per_group]);
		if (set->fd[i] < 0)
			bail("cannot open event %u of %s: %s", i, pmu, strerror(-set->fd[i]));
	}
}

static inline void set_ioctl(struct set *set, unsigned long request)
{
	for (unsigned int i = 0; i < set->count; i += set->per_group)
		event_ioctl(set->fd[i], request);
}

/* Into @values.  Returns the calls that it took. */
static inline uint64_t set_read(struct set *set)
{
	uint64_t calls = sim_calls(GPCI);

	for (unsigned int i = 0; i < set->count; i += set->as_groups ? set->per_group : 1) {
		unsigned int left = set->count - i;

		if (set->as_groups)
			group_read(set->fd[i], set->values + i, left < set->per_group ? left : set->per_group);
		else
			set->values[i] = event_read(set->fd[i]);
	}
	return sim_calls(GPCI) - calls;
}

static inline void set_close(struct set *set)
{
	set_ioctl(set, PERF_EVENT_IOC_DISABLE);
	for (unsigned int i = set->count; i--;)
		close(set->fd[i]);
}

#endif /* HV_GPCI_EVENTS_H */
