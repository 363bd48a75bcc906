/* SPDX-License-Identifier: GPL-2.0 */
/* What all three programs know of one kind of PMU.  Each has more for its own jobs. */
#ifndef PMU_FAMILY_H
#define PMU_FAMILY_H

#include "lib/pmu/scope.h"
#include "lib/system/event.h"
#include "lib/system/event_text.h"

/* "@term=?" in a formula stands for each place of @scope. */
struct place_term {
	const char *term;
	const struct scope *scope;
};

/**
 * struct naming - how logs and formulas write a family's events.  Each member is optional.
 * @owns: perf's log has this event name without a PMU.  True if it is one of the
 *	family's
 * @locate: take the terms that say where a logged event counts out of it.  Returns
 *	the scope, or NULL for the CPU's; leaves @id NULL if the CPU names the place.
 *	Sets @member if the place's count is a sum, of which the event is this part
 * @place_terms: the widest place first, and then a NULL term
 * @columns: add the columns whose sum is a formula's event in that @scope
 * @alias: another spelling of a column on that @model, as a string to free
 */
struct naming {
	bool (*owns)(const char *name);
	const struct scope *(*locate)(struct event_text *event, char **id, char **member);
	const struct place_term *place_terms;
	void (*columns)(struct event_text *event, const struct scope *scope, struct strings *columns);
	char *(*alias)(const char *model, const char *column);
};

/**
 * struct models - the machines of a family whose formulas differ from one to the next
 * @choices: their names, for a message
 * @named: one of them as metrics name it, from any of its names; or NULL
 * @behind: likewise, the one that a PMU counts on
 * @has: whether that one has an event
 */
struct models {
	const char *choices;
	const char *(*named)(const char *name);
	const char *(*behind)(const struct pmu *pmu);
	bool (*has)(const char *model, const char *event);
};

/**
 * struct family - the PMUs of one driver.  All but the first three members are optional.
 * @name: of the simulator's model, and in profiles and JSON
 * @module: our driver
 * @scopes: the kinds of place that it counts in, then NULL
 * @in_tree: the lab's module that puts Linux's own driver on the simulator
 * @device: a file through which programs also use that driver
 * @shares: our driver takes prefix=, to run beside the in-tree driver
 * @unit_prefix: there is a PMU for each unit of a chip, and their names begin so
 * @companion: an in-tree PMU for which we have no driver, but which watch reads
 * @companion_scopes: its @scopes
 * @levels: its events are levels, not counts
 * @any_cpu: every CPU reads the same counters
 * @posted: an engine posts the counts to memory, and may stop in mid-interval
 * @call_bits: events that differ in these bits of their config come from different calls
 * @answers: an open gives EIO both for a place that is absent and for firmware
 *	that fails.  This asks for a counter that is always there
 * @no_answer: the errno that stands for that EIO, if it is another
 * @roll: our driver lists the partitions, or with @members their virtual CPUs.  Returns
 *	0 or a negative errno
 * @try_partition: 0 if it exists, -EIO if not, or as @refusal takes it
 * @label: the in-tree driver counts the next @partition for an absent one.  If @event is
 *	of one, make @label an event on the id that firmware gives with its value
 * @host: names the machine that the counters are on now, as a string to free; or NULL.
 *	Under an in-tree driver, counts from two of them make no difference
 * @restless: whether this event rises between any two reads.  The in-tree driver then
 *	hides a failed read by leaving the count as it was
 * @refusal: if this errno of an open is a setting of the machine and no fault, which
 * @naming: see there
 * @models: likewise
 */
struct family {
	const char *name;
	const char *module;
	const struct scope *const *scopes;
	const char *in_tree;
	const char *device;
	bool shares;
	const char *unit_prefix;
	const char *companion;
	const struct scope *const *companion_scopes;
	bool levels;
	bool any_cpu;
	bool posted;
	u64 call_bits;
	bool (*answers)(const struct pmu *pmu);
	int no_answer;
	int (*roll)(const struct pmu *pmu, bool members, struct spots *spots);
	int (*try_partition)(const struct pmu *pmu, u64 number);
	bool (*label)(const struct event *event, struct event *label, u64 *partition);
	char *(*host)(const struct pmu *pmu);
	bool (*restless)(const struct event *event);
	const char *(*refusal)(int err);
	struct naming naming;
	const struct models *models;
};

static inline const char *refusal_of(const struct pmu *pmu, int err)
{
	return pmu->family->refusal ? pmu->family->refusal(err) : NULL;
}

/* In a list that ends with NULL, the table whose first member is @family; or else @none */
static inline const void *family_table(const void *const *list, const struct family *family,
				       const void *none)
{
	while (*list && *(const struct family *const *)*list != family)
		list++;
	return *list ?: none;
}

#endif /* PMU_FAMILY_H */
