/* SPDX-License-Identifier: GPL-2.0 */
/* What a read costs, and so what firmware's calls do. */
#ifndef FWPMU_SELFTEST_READ_TIME_H
#define FWPMU_SELFTEST_READ_TIME_H

#include "lib/system/event.h"

/* Read these as one group.  Returns "N counters in T us", and the calls, to free. */
char *read_time(const struct event *events, size_t count, int cpu);

#endif /* FWPMU_SELFTEST_READ_TIME_H */
