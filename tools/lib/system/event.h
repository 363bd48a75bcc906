/* SPDX-License-Identifier: GPL-2.0 */
/* From perf's event syntax to the numbers that perf_event_open() takes. */
#ifndef SYSTEM_EVENT_H
#define SYSTEM_EVENT_H

#include "lib/system/pmu.h"

/* @config stands for config, config1 and config2; @scale is the .scale file's, or 1. */
struct event {
	const struct pmu *pmu;
	u64 config[3];
	double scale;
};

/*
 * Both return NULL, or what is wrong as a string to free.  @terms is what
 * stands between the slashes of @text.  @pmus ends with a NULL name.
 */
char *event_parse(struct event *event, const struct pmu *pmus, const char *text);
char *event_build(struct event *event, const struct pmu *pmu, const char *terms);
/* The name of one of the PMU's events as sysfs spells it, to free; or NULL. */
char *event_name(const struct pmu *pmu, const char *name);

/* The bits of one config word that a term fills */
struct field {
	unsigned int word;
	u64 mask;
};

/* To set a term in many events without asking sysfs again.  Returns the bits that did not fit. */
u64 event_put(struct event *event, const struct field *field, u64 value);
bool event_field(const struct pmu *pmu, const char *name, struct field *field);

#endif /* SYSTEM_EVENT_H */
