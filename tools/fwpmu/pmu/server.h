/* SPDX-License-Identifier: GPL-2.0 */
/* What status, selftest and watch need to know of a PMU, beyond its family. */
#ifndef FWPMU_PMU_SERVER_H
#define FWPMU_PMU_SERVER_H

#include "lib/model/library.h"
#include "lib/pmu/family.h"
#include "lib/system/event.h"

/* One problem; all NULL if there is none */
struct advice {
	const char *cause;	/* a fixed word for scripts.  Documentation/fwpmu.md lists them */
	char *reason;		/* what is wrong */
	char *next;		/* the next step */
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
 * struct advisor - for status
 * @initcalls: what starts the in-tree driver where it is built in, with commas
 * @in_tree_module: its name where it can be a module
 * @lacks: why this machine cannot have the PMU, if that is so
 * @limits: what keeps a PMU that is there from counting all it could
 * @load_failed: for a load that failed with @err (0 if unknown), a better
 *	cause and next step than "load-failed".  Leaves the reason NULL
 */
struct advisor {
	const char *initcalls;
	const char *in_tree_module;
	struct advice (*lacks)(void);
	struct advice (*limits)(const struct pmu *pmu);
	struct advice (*load_failed)(int err);
};

/**
 * struct witness - what selftest holds against a PMU's counts; one span at a time
 * @name: a PMU that has nothing to count itself, or a device
 * @start: begin a span on a CPU, beside the PMU that counts.  Returns 0 or a negative errno
 * @finish: end it, likewise.  -EBADMSG if the data is not in the documented form
 * @count: what the event counted in that span; false if the witness left it out
 */
struct witness {
	const char *name;
	int (*start)(const struct pmu *pmu, int cpu);
	int (*finish)(void);
	bool (*count)(const struct event *event, u64 *value);
};

/**
 * struct tester - for selftest
 * @describe: add "Label: value" lines for a bug report.  @pmu may be NULL
 * @conclude: add a line for each thing that the driver has learnt of firmware
 * @places: add the terms, after a comma, of each place to test an event in
 * @witnesses: other interfaces to its counters; ends with a NULL name
 */
struct tester {
	void (*describe)(const struct pmu *pmu, struct strings *lines);
	void (*conclude)(const struct pmu *pmu, struct strings *lines);
	void (*places)(const struct pmu *pmu, const char *event, struct strings *places);
	const struct witness *witnesses;
};

/**
 * struct server - a PMU's part of this program.  Every member is optional.
 * @family: whose
 * @advisor: see there
 * @tester: likewise
 * @add_formulas: add the metrics that firmware defines.  Dies if the one @wanted is faulty
 */
struct server {
	const struct family *family;
	struct advisor advisor;
	struct tester tester;
	void (*add_formulas)(const struct pmu *pmu, struct library *library, const char *wanted);
};

/* A family without one gets one that is empty. */
const struct server *server_of(const struct family *family);

#endif /* FWPMU_PMU_SERVER_H */
