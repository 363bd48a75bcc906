/* SPDX-License-Identifier: GPL-2.0 */
/* Events as text, with no PMU to ask. */
#ifndef SYSTEM_EVENT_TEXT_H
#define SYSTEM_EVENT_TEXT_H

#include "lib/base/list.h"

/* An event in perf's syntax, "pmu/NAME,term=1/" or "NAME", taken apart */
struct event_text {
	char *pmu;		/* NULL if it names none */
	struct strings terms;	/* the name is one of them; numbers are in decimal */
};

void event_text_parse(struct event_text *event, const char *text);
/* Remove the term "@name=VALUE".  Returns VALUE as a string to free, or NULL. */
char *event_text_take(struct event_text *event, const char *name);
/* What is left, as the name of a column: always spelled the same way */
char *event_text_column(struct event_text *event);
void event_text_free(struct event_text *event);

#define __autoevent __attribute__((__cleanup__(event_text_free)))

#endif /* SYSTEM_EVENT_TEXT_H */
