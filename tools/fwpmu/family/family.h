/* SPDX-License-Identifier: GPL-2.0 */
/* What the command knows of one kind of PMU. */
#ifndef FAMILY_FAMILY_H
#define FAMILY_FAMILY_H

#include "family/scope.h"
#include "system/event_text.h"

struct control;
struct part;
struct witness;

/**
 * struct advice - one problem; all NULL if there is none
 * @cause: a fixed word for scripts.  Documentation/fwpmu.md lists them
 * @reason: what is wrong
 * @next: the next step
 */
struct advice {
	const char *cause;
	char *reason;
	char *next;
};

#define SIMULATE	"to try it without the hardware, run 'fwpmu sim start'"

static inline struct advice advise(const char *cause, const char *reason, const char *next)
{
	return (struct advice){ cause, xstrdup(reason), xstrdup(next) };
}

static inline struct advice no_facility(const char *reason, const char *next)
{
	return advise("no-facility", reason, next);
}

/**
 * struct family - the PMUs of one driver.  All but the first two members are optional.
 * @name: of the simulator's model, and in profiles and JSON
 * @module: our driver
 * @unit_prefix: there is a PMU for each unit of a chip, and their names begin so
 * @companion: an in-tree PMU for which we have no driver, but which watch reads
 * @shares: our driver takes prefix=, to run beside the in-tree driver
 * @initcalls: what starts the in-tree driver where it is built in, with commas
 * @in_tree_module: its name where it can be a module
 * @levels: its events are levels, not counts
 * @any_cpu: every CPU reads the same counters
 * @pauses: older kernels pause its events, each at a moment of its own, when another starts
 * @posted: an engine posts the counts to memory, and may stop in mid-interval
 *
 * @scopes: the kinds of place that it counts in, then NULL; by default, each CPU
 * @companion_scopes: the same for @companion
 * @answers: an open gives EIO both for a place that is absent and for firmware
 *	that fails.  This asks for a counter that is always there
 * @refusal: why an open is refused, where @is_refusal says that it is
 * @model: the machine as metrics name it, such as "z16"; or NULL
 *
 * @owns: perf's log has this event name without a PMU.  True if it is one of the
 *	family's, after which it is spelled as the driver does
 * @locate: take the terms that say where a logged event counts out of it.  Returns
 *	the scope, or NULL for the CPU's; leaves @id NULL if the CPU names the place
 * @alias: another spelling of a column on that @model, as a string to free
 * @columns: add the columns whose sum is a formula's event in that @scope
 *
 * @lacks: why this machine cannot have the PMU, if that is so
 * @limits: what keeps a PMU that is there from counting all it could
 * @load_failed: for a load that failed with @err (0 if unknown), a better
 *	cause and next step than "load-failed".  Leaves the reason NULL
 *
 * @detect: whether there is something to capture, though no driver runs
 * @capture: save its part of a profile in @dir.  @pmu may be NULL
 * @read_profile: read that part.  Dies with the file and the cause
 *
 * @controls: what a scenario can do to its model
 * @set_rates: give the simulated @pmu, and its like among @all, the rates of the
 *	@workload at that path.  NULL, or why not as a string to free
 * @disguise: make this process's children take the simulated @pmu's machine for theirs
 *
 * @describe: add "Label: value" lines for a bug report.  @pmu may be NULL
 * @conclude: add a line for each thing that the driver has learnt of firmware
 * @witnesses: other interfaces to its counters; ends with a NULL name
 * @test_places: add the terms, after a comma, of each place to test an event in
 * @is_refusal: this errno of an open is a setting of the machine, and no fault
 */
struct family {
	const char *name;
	const char *module;
	const char *unit_prefix;
	const char *companion;
	bool shares;
	const char *initcalls;
	const char *in_tree_module;
	bool levels;
	bool any_cpu;
	bool pauses;
	bool posted;

	const struct scope *const *scopes;
	const struct scope *const *companion_scopes;
	bool (*answers)(const struct pmu *pmu);
	const char *refusal;
	const char *(*model)(const struct pmu *pmu);

	bool (*owns)(char **name);
	const char *(*locate)(struct event_text *event, char **id);
	char *(*alias)(const char *model, const char *column);
	void (*columns)(struct event_text *event, const char *scope, struct strings *columns);

	struct advice (*lacks)(void);
	struct advice (*limits)(const struct pmu *pmu);
	struct advice (*load_failed)(int err);

	bool (*detect)(void);
	void (*capture)(const char *dir, const struct pmu *pmu);
	void (*read_profile)(struct part *part, const char *dir);

	const struct control *controls;
	char *(*set_rates)(const struct pmu *all, const struct pmu *pmu, const char *workload);
	void (*disguise)(const struct pmu *pmu);

	void (*describe)(const struct pmu *pmu, struct strings *lines);
	void (*conclude)(const struct pmu *pmu, struct strings *lines);
	const struct witness *witnesses;
	void (*test_places)(const struct pmu *pmu, const char *event, struct strings *places);
	bool (*is_refusal)(int err);
};

#endif /* FAMILY_FAMILY_H */
