/* SPDX-License-Identifier: GPL-2.0 */
/* From perf's event syntax to the numbers that perf_event_open() takes. */
#ifndef EVENT_H
#define EVENT_H

#include "pmu.h"

/* @config stands for config, config1 and config2; @scale is the .scale file's, or 1. */
struct event {
	const struct pmu *pmu;
	u64 config[3];
	double scale;
};

/*
 * Both return NULL, or what is wrong as a string to free.  @terms is what
 * stands between the slashes of @text.
 */
char *event_parse(struct event *event, const char *text);
char *event_build(struct event *event, const struct pmu *pmu, const char *terms);

#endif /* EVENT_H */
