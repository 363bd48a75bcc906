/* SPDX-License-Identifier: GPL-2.0 */
/* The kinds of place that a PMU counts in. */
#ifndef PMU_SCOPE_H
#define PMU_SCOPE_H

#include "lib/system/pmu.h"

/* The place that this program runs in, as a user names it and as logs do */
#define OWN_PLACE	0xffff
#define OWN_ID		"self"

/**
 * struct spot - a place that may exist
 * @number: places are shown in its order
 * @cpu: where its events are opened
 * @id: as in logs
 * @listed: how many members firmware lists for it; 0 if it does not say
 * @reach: one more than the highest of those
 * @tries: to open those, since they last changed
 */
struct spot {
	u64 number;
	int cpu;
	char id[16];
	unsigned int listed, reach, tries;
};

struct spots {
	struct spot *item;
	size_t count;
};

/* Processors are one way to divide a machine's work, and partitions the other. */
enum division { UNDIVIDED, BY_PROCESSOR, BY_PARTITION };

/**
 * struct scope - one kind of place.  All but the first two members are optional.
 * @name: as in logs and views
 * @list: add the places that may exist now; if the user @named some, and this
 *	kind can be named, those
 * @terms: a column's whole terms as a string to free, or NULL if that event
 *	does not count in such a place.  With @number_term, that term is 0 and
 *	@id is NULL.  Without it, @id is the place, or NULL for any
 * @number_term: the term that takes a place's number
 * @member_term: a place is the sum of members that this term counts from 0
 * @guessed: most of those in @list do not exist; but see partitions_roll()
 * @identify: if @number is no longer that of the place we run in, set it and
 *	return the place's name, to free.  NULL if nothing has changed or nobody tells
 * @own: the one place that needs no permission
 * @never_quiet: where nothing moves, the source has stopped
 * @may_leave: a place that stays without an answer has stopped, and does no work
 * @levels: the values of such a place are levels
 * @division: see there
 * @idles: a place that an interval leaves out has counted nothing in it
 * @like: it has the views and formulas of this other kind
 */
struct scope {
	const char *name;
	void (*list)(const struct pmu *pmu, const struct numbers *named, struct spots *spots);
	char *(*terms)(const struct pmu *pmu, const char *column, const char *id);
	const char *number_term;
	const char *member_term;
	bool guessed;
	char *(*identify)(const struct pmu *pmu, u64 *number);
	const struct spot *own;
	bool never_quiet;
	bool may_leave;
	bool levels;
	enum division division;
	bool idles;
	const struct scope *like;
};

/* Each CPU that the PMU can be opened on */
extern const struct scope cpu_scope;
extern const struct scope *const cpu_scopes[];
/* One place, for events whose own terms say where they count */
extern const struct scope machine_scope;
/* Only perf's logs divide the CPUs' counts in these ways. */
extern const struct scope cgroup_scope, thread_scope;

/* The kind as views and formulas name it */
static inline const char *scope_kind(const struct scope *scope)
{
	return (scope->like ?: scope)->name;
}

/* With no @id, the number is the id. */
void spots_add(struct spots *spots, u64 number, int cpu, const char *id);
/* A place on each of the PMU's CPUs, with the number that @number_of gives it, or its own */
void spots_of_cpus(struct spots *spots, const struct pmu *pmu,
		   u64 (*number_of)(const struct pmu *pmu, u64 cpu));

#endif /* PMU_SCOPE_H */
