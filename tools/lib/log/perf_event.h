/* SPDX-License-Identifier: GPL-2.0 */
/* Which counter a row of perf is about. */
#ifndef LOG_PERF_EVENT_H
#define LOG_PERF_EVENT_H

#include "lib/log/ledger.h"
#include "lib/log/perf_row.h"

/* The PMU of a name that nobody owns */
#define UNKNOWN_PMU	"other"

/* Nothing but the letters that may follow an event */
bool perf_is_modifiers(const char *text);
/* The family of processors that alone has this event, or NULL */
const struct family *perf_processor_of(const char *event);
/* @processor counts the events that all processors have, or is NULL.  NULL after a fault. */
struct account *perf_account(struct ledger *ledger, const struct perf_row *row,
			     const struct family *processor);

#endif /* LOG_PERF_EVENT_H */
