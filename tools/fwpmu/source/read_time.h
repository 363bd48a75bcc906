/* SPDX-License-Identifier: GPL-2.0 */
/* What a read costs, and so what firmware's calls do. */
#ifndef SOURCE_READ_TIME_H
#define SOURCE_READ_TIME_H

#include "system/event.h"

/* Read these as one group.  Returns "N counters in T us", and the calls, to free. */
char *read_time(const struct event *events, size_t count, int cpu);

#endif /* SOURCE_READ_TIME_H */
